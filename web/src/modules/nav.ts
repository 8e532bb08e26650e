/** The package's module that adds `NavMesh` and `Agent`, for `init`. */
export const NAV_WASM: URL = /* @__PURE__ */ new URL("./amble-nav.wasm", import.meta.url);
