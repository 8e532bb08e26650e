import { LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const HEADER_BYTES = 12;
const MAGIC = 0x46546c67; // "glTF"

/** Reads the scene of a .glb or .gltf file. What that names is looked for among `others`, and never fetched. */
export async function readGLTF(file: File, others: readonly File[]): Promise<Object3D> {
  const data = await file.arrayBuffer();
  if (/\.glb$/i.test(file.name)) checkHeader(data);

  const urls = new Map(others.map((other) => [fold(other.name), URL.createObjectURL(other)]));
  const missing = new Set<string>();
  const locate = (uri: string) => {
    if (/^(blob|data):/.test(uri)) return uri;
    const name = baseName(uri);
    if (!urls.has(fold(name))) missing.add(name);
    return urls.get(fold(name)) ?? "data:,";
  };

  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const { scene } = await new GLTFLoader(new LoadingManager().setURLModifier(locate))
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(draco)
    .parseAsync(data, "")
    .catch((cause: Error | { error: string }) => {
      throw new Error(explain("error" in cause ? cause.error : cause.message, [...missing]), { cause });
    })
    .finally(() => {
      draco.dispose();
      for (const url of urls.values()) URL.revokeObjectURL(url);
    });
  if (!scene) throw new Error("it has no scene");
  return scene;
}

function checkHeader(data: ArrayBuffer): void {
  const header = new DataView(data);
  if (data.byteLength < HEADER_BYTES || header.getUint32(0, true) !== MAGIC) {
    throw new Error("it is not a binary glTF (.glb) file");
  }
  const length = header.getUint32(8, true);
  if (data.byteLength < length) throw new Error(`it is cut short, at ${data.byteLength} of ${length} bytes`);
}

/** Dropped files have no folders. */
function baseName(uri: string): string {
  const name = uri.replace(/^.*[/\\]/, "");
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // some exporters leave a "%" as it is
  }
}

/** As the file systems of Windows and macOS compare names. */
function fold(name: string): string {
  return name.normalize().toLowerCase();
}

function explain(message: string, missing: string[]): string {
  if (message.includes("KTX2Loader")) return "it has KTX2 textures. Export it with PNG or JPEG ones";
  if (missing.length > 0) return `it needs other files. Drop it together with ${missing.slice(0, 3).join(", ")}`;
  return `it is damaged (${message.replace("THREE.GLTFLoader: ", "")})`;
}
