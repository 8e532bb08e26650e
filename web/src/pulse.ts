/**
 * @internal Calls `beat` at an interval until the function that it returns is called. In a tab that has been hidden
 * for a while, Chrome runs a chain of timers once a minute, but a timer that a message has set once a second.
 */
export function startPulse(beat: () => void, seconds: number): () => void {
  const { port1, port2 } = new MessageChannel();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = () => {
    timer = setTimeout(() => {
      port2.postMessage(null);
      beat();
    }, 1000 * seconds);
  };
  port1.onmessage = wait;
  wait();
  return () => {
    clearTimeout(timer);
    port1.onmessage = null;
    port1.close();
  };
}
