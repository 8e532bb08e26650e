import { defineConfig, type Plugin } from "vite";

/** The page loads its own wasm, so the package's would only double the size of the binary. */
const withoutStockWasm: Plugin = {
  name: "without-stock-wasm",
  generateBundle(_, bundle) {
    for (const file of Object.keys(bundle)) if (file.endsWith(".wasm")) delete bundle[file];
  },
};

export default defineConfig({
  base: "./",
  plugins: [withoutStockWasm],
  build: {
    // Go can embed only what is under a package's own folder.
    outDir: "../../cmd/amble/internal/playground/dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200, // kB, most of it three.js
  },
});
