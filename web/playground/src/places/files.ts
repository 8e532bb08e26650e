import type { Object3D } from "three";
import { readGLTF } from "./gltf.js";
import { readOBJ } from "./obj.js";

const MAX_MEGABYTES = 500;
const LEVEL = /\.(glb|gltf|obj)$/i;

/** Returns the level among files that came together. The rest may be its buffers and textures. */
export function mainFile(files: readonly File[]): File {
  return files.find(({ name }) => LEVEL.test(name)) ?? files[0];
}

/** An error's message says what is wrong with the level. */
export async function readLevel(files: readonly File[]): Promise<{ name: string; scenery: Object3D }> {
  const file = mainFile(files);
  const { name } = file;
  if (!LEVEL.test(name)) throw new Error("it is not a .glb, .gltf or .obj file");
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  }
  return { name, scenery: /\.obj$/i.test(name) ? readOBJ(await file.text()) : await readGLTF(file, files) };
}
