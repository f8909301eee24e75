// The words of Home.
import { counted } from "../../language/formats";
import { defineText } from "../../language/language";

export const useText = defineText({
  en: {
    home: "Home",
    newInstance: "New Instance",
    newJob: "New Job",
    kinds: { instance: "Instance", job: "Job" },

    steps: "Three steps to your first Instance",
    done: "Done",
    key: ["Add an SSH key", "It opens all your Instances. Without one, each has a password.", "Add a key"],
    volume: ["Make a Volume", "Your code and results live there, and outlast every workload.", "Make a Volume"],
    instance: ["Start an Instance", "A machine of your own, with your Volume, over SSH.", "Start an Instance"],

    workloads: "My workloads",
    resources: "Resources",
    noWorkloads: "Nothing of yours is running",
    noWorkloadsHint: "Instances and Jobs show here as they wait and run.",
    allJobs: "All Jobs",
    someJobs: "More of your Jobs are waiting than fit here.",

    use: "My use",
    gpus: "GPUs",
    storage: "Storage",
    of: (used: string | number, total: string | number) => `${used} of ${total}`,
    grant: (gpus: number) => `Grant of ${counted(gpus, "GPU")}`,
    askForMore: "Request more GPUs",

    cluster: "Cluster",
    freeOf: (free: number, total: number) => `${free} of ${total} free`,
    noGpus: "No GPUs",
    noNodes: "Ocean knows of no node",
    noNodesHint: "Nothing can run until one is ready. Tell an admin.",
    room: (cpus: number, memory: string) => `${counted(cpus, "CPU")} and ${memory} free`,
    tiles: { free: "Free", mine: "Yours", held: "Held", foreign: "Used outside Ocean", off: "Not offered" },
    you: "You",
    someone: "Another user",
    holding: (gpus: number) => counted(gpus, "GPU"),
    since: (time: string) => `for ${time}`,
  },
  ko: {
    home: "홈",
    newInstance: "새 인스턴스",
    newJob: "새 작업",
    kinds: { instance: "인스턴스", job: "작업" },

    steps: "첫 인스턴스까지 세 단계",
    done: "완료",
    key: ["SSH 키 추가", "내 모든 인스턴스에 접속할 수 있습니다. 키가 없으면 비밀번호를 씁니다.", "키 추가"],
    volume: ["볼륨 만들기", "코드와 결과를 두는 곳으로, 워크로드가 끝나도 남습니다.", "볼륨 만들기"],
    instance: ["인스턴스 시작", "볼륨이 연결된 나만의 머신에 SSH로 접속합니다.", "인스턴스 시작"],

    workloads: "내 워크로드",
    resources: "자원",
    noWorkloads: "실행 중인 워크로드가 없습니다",
    noWorkloadsHint: "대기하거나 실행 중인 인스턴스와 작업이 여기에 표시됩니다.",
    allJobs: "모든 작업",
    someJobs: "여기에 표시된 것보다 많은 작업이 대기 중입니다.",

    use: "내 사용량",
    gpus: "GPU",
    storage: "저장 공간",
    of: (used, total) => `${used} / ${total}`,
    grant: (gpus) => `GPU ${gpus}개 할당`,
    askForMore: "GPU 더 요청하기",

    cluster: "클러스터",
    freeOf: (free, total) => `${total}개 중 ${free}개 사용 가능`,
    noGpus: "GPU 없음",
    noNodes: "등록된 노드가 없습니다",
    noNodesHint: "노드가 준비될 때까지 아무것도 실행할 수 없습니다. 관리자에게 알리세요.",
    room: (cpus, memory) => `CPU ${cpus}개, 메모리 ${memory} 남음`,
    tiles: { free: "사용 가능", mine: "내 GPU", held: "사용 중", foreign: "Ocean 밖에서 사용 중", off: "사용 불가" },
    you: "나",
    someone: "다른 사용자",
    holding: (gpus) => `GPU ${gpus}개`,
    since: (time) => `${time}째`,
  },
});
