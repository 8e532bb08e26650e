import { AmbleError } from "./error.js";
import * as calls from "./wasm/calls.js";
import { Engine } from "./wasm/engine.js";
import type { Exports } from "./wasm/memory.js";
import { wasiImports } from "./wasm/wasi.js";

/** A wasm module, or where to get it. In Node, a string is a path unless it starts with a scheme. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let current: Engine | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the wasm module. Wait for it before using anything else.
 *
 * Without a source it loads the package's own module, unless one is loaded already. With a source,
 * such as a build that has your own abilities, what is made from then on lives in that module.
 */
export function init(source?: WasmSource): Promise<void> {
  if (source === undefined && loading) return loading;
  const before = loading;
  loading = start(source ?? new URL("./amble.wasm", import.meta.url)).catch((error) => {
    loading = before;
    throw error;
  });
  return loading;
}

async function start(source: WasmSource): Promise<void> {
  const module = await compile(source).catch((cause: Error) => {
    const place = typeof source === "string" || source instanceof URL ? ` from ${source}` : "";
    const advice = place.includes("/.vite/deps/") ? '; pass init() what "amble/amble.wasm?url" exports' : "";
    throw new AmbleError(`cannot load the wasm${place}: ${cause.message}${advice}`, { cause });
  });
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "amble_call")) {
    throw new AmbleError("the wasm is not amble's: its main package must import github.com/amble/amble/bridge");
  }
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "_initialize")) {
    throw new AmbleError("the wasm is a program, not a library: build it with -buildmode=c-shared");
  }
  const instance = await WebAssembly.instantiate(
    module,
    wasiImports(module, () => exports.memory),
  );
  const exports = instance.exports as unknown as Exports;
  current = new Engine(exports, calls.DIGEST);
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await read(source));
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok) throw new Error(`the server answered ${source.status}`);
  const canStream = source.headers.get("Content-Type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(source) : WebAssembly.compile(await source.arrayBuffer());
}

function read(place: string | URL): Promise<Response | BufferSource> {
  // Not an import, which bundlers would try to follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!files || /^(https?|data|blob):/.test(String(place))) return fetch(place);
  return files.readFile(String(place).startsWith("file:") ? new URL(place) : place);
}

/** @internal */
export function engine(): Engine {
  if (!current) throw new AmbleError("amble is not loaded: await init() first");
  return current;
}

/** Returns the size of wasm's memory, which is reused but never shrinks, and how many objects are in it. */
export function memoryUsage(): { bytes: number; objects: number } {
  return { objects: calls.countObjects(engine()), bytes: engine().memory.bytes.length };
}
