// Cuts long work into slices, so that the page can draw and answer between them.

const SLICE_MILLISECONDS = 8;
let sliceEnds = 0;

export function sliceIsSpent(): boolean {
  return performance.now() > sliceEnds;
}

/** By a message, as browsers hold back a timer that follows other timers. */
export async function nextSlice(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  sliceEnds = performance.now() + SLICE_MILLISECONDS;
}
