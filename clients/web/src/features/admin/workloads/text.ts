// The words of everyone's workloads.
import { counted } from "../../../language/formats";
import { defineText } from "../../../language/language";

export const useText = defineText({
  en: {
    lead: "Everyone's Instances, Jobs and Volumes.",
    views: "Kind of workload",
    instances: "Instances",
    jobs: "Jobs",
    volumes: "Volumes",
    resources: "Resources",
    node: "Node",
    size: "Size",
    notEnded: "Not ended",
    stop: "Stop",
    stopOne: (name: string) => `Stop ${name}?`,
    stopMany: {
      instances: (count: number) => `Stop ${count} Instances?`,
      jobs: (count: number) => `Stop ${count} Jobs?`,
    },
    stopLead: {
      instances: "GPUs are freed and Volumes stay. Files outside the Volumes are lost.",
      jobs: "A stopped Job is cancelled, and its GPUs are freed. Output and Volumes stay.",
    },
    owners: (names: string[]) => `${names.length === 1 ? "Owner" : "Owners"}: ${names.join(", ")}`,
    reason: "Reason",
    reasonHint: "The owner sees it, with your name.",
    stopped: (count: number) => `Stopped ${counted(count, "workload")}.`,
    empty: {
      instances: "Nobody has an Instance",
      jobs: "Nobody has run a Job",
      volumes: "Nobody has a Volume",
    },
    emptyHint: "They appear here as researchers make them.",
  },
  ko: {
    lead: "모든 사용자의 인스턴스, 작업, 볼륨입니다.",
    views: "워크로드 종류",
    instances: "인스턴스",
    jobs: "작업",
    volumes: "볼륨",
    resources: "자원",
    node: "노드",
    size: "크기",
    notEnded: "끝나지 않음",
    stop: "중지",
    stopOne: (name) => `${name} 중지`,
    stopMany: {
      instances: (count) => `인스턴스 ${count}개 중지`,
      jobs: (count) => `작업 ${count}개 중지`,
    },
    stopLead: {
      instances: "GPU는 반환되고 볼륨은 남습니다. 볼륨 밖의 파일은 사라집니다.",
      jobs: "작업이 취소되고 GPU가 반환됩니다. 출력과 볼륨은 남습니다.",
    },
    owners: (names) => `소유자: ${names.join(", ")}`,
    reason: "사유",
    reasonHint: "관리자 이름과 함께 소유자에게 표시됩니다.",
    stopped: (count) => `워크로드 ${count}개를 중지했습니다.`,
    empty: {
      instances: "인스턴스가 없습니다",
      jobs: "실행된 작업이 없습니다",
      volumes: "볼륨이 없습니다",
    },
    emptyHint: "연구원이 만들면 바로 여기에 표시됩니다.",
  },
});
