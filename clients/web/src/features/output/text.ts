// The words around a Job's output.
import { defineText } from "../../language/language";
import { LIMITS } from "./terminal/screen";

const number = (count: number) => count.toLocaleString("en");
const MAX_LINES = number(LIMITS.lines);
const MAX_SIZE = `${LIMITS.bytes / 1e6} MB`;

export const useText = defineText({
  en: {
    output: "Output",
    linesLabel: "Lines of output",
    lines: (count: number) => `${number(count)} ${count === 1 ? "line" : "lines"}`,
    live: "Live",
    loading: (percent: number) => `Loading ${percent}%`,
    reconnecting: "Reconnecting…",
    follow: "Follow",
    download: "Download the output",
    search: "Search the output",
    place: (place: number, total: number) => `${number(place)} of ${number(total)}`,
    noMatch: "No matches",
    previous: "Previous match",
    next: "Next match",
    waiting: "Waiting for the Job to start",
    waitingHint: "Its output will appear here as it is written.",
    quiet: "No output yet",
    quietHint: "What the Job prints will appear here.",
    none: "No output",
    noneHint: "This Job ended without printing anything.",
    incomplete: "The end of this output is missing: it was lost with its node, or was beyond the limit on its size.",
    shortened: (held: number) =>
      `Only the last ${number(held)} lines are shown and searched: this page holds about ${MAX_LINES} lines or ${MAX_SIZE}.`,
    renumbered: "Lines are numbered from the first one loaded.",
    downloadAll: "Download all of it",
    failed: "The output cannot be read",
    signedOut: "You are signed out. Sign in again to read on.",
    gone: "This Job was deleted, and its output with it.",
    refused: "Ocean refused to send this output. Try again, or ask an admin.",
    tryAgain: "Try again",
  },
  ko: {
    output: "출력",
    linesLabel: "출력 내용",
    lines: (count) => `${number(count)}줄`,
    live: "실시간",
    loading: (percent) => `불러오는 중 ${percent}%`,
    reconnecting: "다시 연결하는 중…",
    follow: "따라가기",
    download: "출력 다운로드",
    search: "출력 검색",
    place: (place, total) => `${number(place)} / ${number(total)}`,
    noMatch: "결과 없음",
    previous: "이전 결과",
    next: "다음 결과",
    waiting: "작업이 시작되기를 기다리는 중",
    waitingHint: "출력이 생기는 대로 여기에 표시됩니다.",
    quiet: "아직 출력이 없습니다",
    quietHint: "작업이 출력하는 내용이 여기에 표시됩니다.",
    none: "출력 없음",
    noneHint: "이 작업은 아무것도 출력하지 않고 끝났습니다.",
    incomplete: "출력의 끝부분이 없습니다. 노드와 함께 사라졌거나 크기 한도를 넘었습니다.",
    shortened: (held) =>
      `마지막 ${number(held)}줄만 표시하고 검색합니다. 이 페이지에는 약 ${MAX_LINES}줄 또는 ${MAX_SIZE}까지 담을 수 있습니다.`,
    renumbered: "줄 번호는 처음 불러온 줄부터 셉니다.",
    downloadAll: "전체 다운로드",
    failed: "출력을 읽을 수 없습니다",
    signedOut: "로그아웃되었습니다. 계속 보려면 다시 로그인하세요.",
    gone: "이 작업은 출력과 함께 삭제되었습니다.",
    refused: "Ocean이 출력 전송을 거부했습니다. 다시 시도하거나 관리자에게 문의하세요.",
    tryAgain: "다시 시도",
  },
});
