const SUCCESS = 0;
const BAD_FILE = 8;
const NOT_SUPPORTED = 58;
const WALL_CLOCK = 0;
const NANOSECONDS_PER_MILLISECOND = 1e6;
const MAX_RANDOM_BYTES = 65536;

/** The little of WASI that Go's runtime needs: a clock, random bytes and somewhere to print. */
export function wasiImports(module: WebAssembly.Module, memory: () => WebAssembly.Memory): WebAssembly.Imports {
  const view = () => new DataView(memory().buffer);
  const decoder = new TextDecoder();
  let unfinishedLine = "";

  function nothingThere(count: number, bytes: number): number {
    view().setUint32(count, 0, true);
    view().setUint32(bytes, 0, true);
    return SUCCESS;
  }

  const calls: Record<string, (...numbers: number[]) => number> = {
    args_sizes_get: nothingThere,
    environ_sizes_get: nothingThere,
    args_get: () => SUCCESS,
    environ_get: () => SUCCESS,
    sched_yield: () => SUCCESS,
    clock_time_get(clock, _precision, result) {
      // Go takes a monotonic clock that reads 0 for a broken one.
      const milliseconds = clock === WALL_CLOCK ? Date.now() : performance.now() + 1;
      view().setBigUint64(result, BigInt(Math.round(milliseconds * NANOSECONDS_PER_MILLISECOND)), true);
      return SUCCESS;
    },
    // A page cannot sleep. Go checks its timers again and comes back if it must.
    poll_oneoff(_subscriptions, _events, _count, happened) {
      view().setUint32(happened, 0, true);
      return SUCCESS;
    },
    random_get(at, length) {
      for (let done = 0; done < length; done += MAX_RANDOM_BYTES) {
        crypto.getRandomValues(new Uint8Array(memory().buffer, at + done, Math.min(length - done, MAX_RANDOM_BYTES)));
      }
      return SUCCESS;
    },
    fd_write(_file, pieces, count, written) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const [at, length] = new Uint32Array(memory().buffer, pieces + 8 * i, 2);
        unfinishedLine += decoder.decode(new Uint8Array(memory().buffer, at, length), { stream: true });
        total += length;
      }
      const lines = unfinishedLine.split("\n");
      unfinishedLine = lines.pop() ?? "";
      for (const line of lines) console.log("%s", line);
      view().setUint32(written, total, true);
      return SUCCESS;
    },
    proc_exit(status) {
      throw new Error(`Go exited with status ${status}`);
    },
    // Package os, which a game's abilities may import, lists the open folders until it hears this.
    fd_prestat_get: () => BAD_FILE,
  };

  const offered: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) {
    const call = calls[name] ?? (() => NOT_SUPPORTED);
    // An address above 2 GiB arrives negative.
    offered[name] = (...numbers: number[]) => call(...numbers.map((n) => (n < 0 ? n >>> 0 : n)));
  }
  return { wasi_snapshot_preview1: offered };
}
