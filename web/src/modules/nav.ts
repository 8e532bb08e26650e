// The entry point "amble/nav".

/** The package's module that adds `NavMesh` and `Agent`, for `init`. */
export const NAV_WASM: URL = new URL("../amble-nav.wasm", import.meta.url);
