import { defineConfig, type Plugin } from "vite";

/** The page loads its own wasm, and Draco's for glTF. The others would only double the size of the binary. */
const withoutStockWasm: Plugin = {
  name: "without-stock-wasm",
  generateBundle(_, bundle) {
    for (const [file, output] of Object.entries(bundle)) {
      const unused =
        output.type === "asset" &&
        /\.wasm$|draco_/.test(file) &&
        !output.originalFileNames.some((name) => name.includes("draco/gltf/"));
      if (unused) delete bundle[file];
    }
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
