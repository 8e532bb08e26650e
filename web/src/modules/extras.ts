// The entry point "amble/extras". A bundler copies every wasm that an imported file names, used or not.

/** The package's larger module, for `init`. It adds heroes and recordings. */
export const EXTRAS_WASM: URL = new URL("../amble-extras.wasm", import.meta.url);
