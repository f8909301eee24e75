// The names of the admin's pages, and the words that several of them use.
import { defineText } from "../../language/language";

export const useAdminText = defineText({
  en: {
    sections: "Admin pages",
    inbox: "Inbox",
    users: "Users",
    workloads: "Workloads",
    types: "Instance types",
    images: "Images",
    settings: "Settings",
    audit: "Audit log",
    approve: "Approve",
    reject: "Reject",
    note: "Note",
    noteHint: "They will see it.",
    approved: (name: string) => `Approved ${name}.`,
    saved: "Saved.",
    sizeHint: "Such as 512Mi or 100Gi.",
  },
  ko: {
    sections: "관리자 페이지",
    inbox: "요청함",
    users: "사용자",
    workloads: "워크로드",
    types: "인스턴스 유형",
    images: "이미지",
    settings: "설정",
    audit: "감사 로그",
    approve: "승인",
    reject: "거절",
    note: "메모",
    noteHint: "해당 사용자에게 표시됩니다.",
    approved: (name) => `${name} 님을 승인했습니다.`,
    saved: "저장했습니다.",
    sizeHint: "예: 512Mi, 100Gi",
  },
});
