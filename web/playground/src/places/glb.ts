import { LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const MAX_MEGABYTES = 500;
const HEADER_BYTES = 12;
const MAGIC = 0x46546c67; // "glTF"

/** Reads the scene of a binary glTF file. An error's message says what is wrong with it. */
export async function readGLB(file: File): Promise<Object3D> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  const data = await file.arrayBuffer();
  const header = new DataView(data);
  if (data.byteLength < HEADER_BYTES || header.getUint32(0, true) !== MAGIC) {
    throw new Error("it is not a binary glTF (.glb) file");
  }
  const length = header.getUint32(8, true);
  if (data.byteLength < length) throw new Error(`it is cut short, at ${data.byteLength} of ${length} bytes`);

  const loader = new GLTFLoader(new LoadingManager().setURLModifier(onlyEmbedded)).setMeshoptDecoder(MeshoptDecoder);
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const { scene } = await loader
    .setDRACOLoader(draco)
    .parseAsync(data, "")
    .catch((cause: Error | { error: string }) => {
      throw new Error(explain("error" in cause ? cause.error : cause.message), { cause });
    })
    .finally(() => draco.dispose());
  if (!scene) throw new Error("it has no scene");
  return scene;
}

/** A file must not make the page fetch anything. What it names outside itself reads as empty. */
function onlyEmbedded(url: string): string {
  return /^(blob|data):/.test(url) ? url : "data:,";
}

function explain(message: string): string {
  if (message.includes("KTX2Loader")) return "it has KTX2 textures. Export it with PNG or JPEG ones";
  return `it is damaged, or needs other files (${message.replace("THREE.GLTFLoader: ", "")})`;
}
