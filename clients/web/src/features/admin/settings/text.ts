// The words of the lab's settings.
import { defineText } from "../../../language/language";

export const useText = defineText({
  en: {
    lead: "These hold for the whole lab, from the moment you save them.",
    notice: "Notice",
    noticeLead: "Shown to all users at the top of every page, until you clear it.",
    message: "Text of the notice",
    post: "Post",
    clear: "Clear",
    posted: "The notice is up.",
    cleared: "The notice is down.",
    names: "Names on the cluster",
    namesLead: "Admins always see them, and researchers always see their own.",
    showNames: "Researchers see who holds each GPU",
    limits: "Limits",
    limitsLead: "Lowering one leaves what exists as it is.",
    limitNames: {
      max_volume_size: "Largest Volume",
      storage_per_user: "Storage per user",
      max_instance_gpus: "Most GPUs in an Instance",
    },
    storageHint: "Unless you set a user's own.",
    gpusHint: "More than this needs a Job.",
  },
  ko: {
    lead: "저장하는 즉시 연구실 전체에 적용됩니다.",
    notice: "공지",
    noticeLead: "내릴 때까지 모든 사용자의 페이지 상단에 표시됩니다.",
    message: "공지 내용",
    post: "게시",
    clear: "내리기",
    posted: "공지를 게시했습니다.",
    cleared: "공지를 내렸습니다.",
    names: "클러스터의 이름 표시",
    namesLead: "관리자에게는 항상 보이고, 연구원에게도 본인 이름은 항상 보입니다.",
    showNames: "각 GPU를 누가 쓰고 있는지 연구원에게 표시",
    limits: "한도",
    limitsLead: "한도를 낮춰도 이미 만들어진 것은 그대로 유지됩니다.",
    limitNames: {
      max_volume_size: "볼륨 최대 크기",
      storage_per_user: "사용자별 저장 공간",
      max_instance_gpus: "인스턴스당 최대 GPU 수",
    },
    storageHint: "사용자별로 따로 정할 수도 있습니다.",
    gpusHint: "더 필요하면 작업으로 실행해야 합니다.",
  },
});
