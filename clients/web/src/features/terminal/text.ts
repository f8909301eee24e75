// The words around an Instance's terminal.
import { defineText } from "../../language/language";

export const useText = defineText({
  en: {
    terminal: "Terminal",
    input: "Terminal input",
    states: {
      connecting: "Connecting…",
      open: "Connected",
      ended: "The shell ended.",
      lost: "The connection is lost.",
    },
    reconnect: "Reconnect",
    close: "Close the terminal",
    hint: "Shift+Esc leaves the terminal. The shell ends when you leave this page, so run long work in tmux.",
    forScreenReader: "For a screen reader",
  },
  ko: {
    terminal: "터미널",
    input: "터미널 입력",
    states: { connecting: "연결 중…", open: "연결됨", ended: "셸이 종료되었습니다.", lost: "연결이 끊겼습니다." },
    reconnect: "다시 연결",
    close: "터미널 닫기",
    hint: "Shift+Esc를 누르면 터미널에서 나옵니다. 이 페이지를 떠나면 셸이 종료되니 오래 걸리는 일은 tmux에서 실행하세요.",
    forScreenReader: "화면 낭독기 모드",
  },
});
