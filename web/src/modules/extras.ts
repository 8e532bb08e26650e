/** The package's larger module, for `init`. It adds heroes and recordings. */
export const EXTRAS_WASM: URL = /* @__PURE__ */ new URL("./amble-extras.wasm", import.meta.url);
