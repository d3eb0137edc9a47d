// One key press causes several events, which should share a request.

const SETTLE_MS = 40;

export function afterAPause(work: () => void): { schedule: () => void; dispose: () => void } {
  let timer: NodeJS.Timeout | undefined;
  return {
    schedule() {
      clearTimeout(timer);
      timer = setTimeout(work, SETTLE_MS);
    },
    dispose() {
      clearTimeout(timer);
    },
  };
}
