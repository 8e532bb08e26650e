import { BoxGeometry } from "three";

type Boxes = { translation: number[]; scale: number[] }[];

/** Returns a .gltf of boxes, each a cube of one metre that is scaled and then moved. `extra` replaces parts of it. */
export function boxesGLTF(boxes: Boxes, uri?: string, extra: object = {}): { json: string; binary: Buffer } {
  const { array, count } = new BoxGeometry().toNonIndexed().attributes.position;
  const binary = Buffer.from(array.buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: boxes.map((_, i) => i) }],
    nodes: boxes.map((box) => ({ mesh: 0, ...box })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count, min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length, uri }],
    ...extra,
  });
  return { json, binary };
}

export function boxesGLB(boxes: Boxes, extra: object = {}): Buffer {
  const { json, binary } = boxesGLTF(boxes, undefined, extra);
  const chunks = Buffer.concat([
    chunk("JSON", Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)))),
    chunk("BIN\0", binary),
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

/** Returns a .glb of one large triangle at a height of 30, which only Draco's decoder can read. */
export function dracoGLB(): Buffer {
  const packed =
    "RFJBQ08CAgEAAAABAwEAAQIBAwAJAwAABAIEAAEEAgQAAgIBAQABAQACAwFAAQDIAAAAAAABAAAAAAEBAAIDAUABAAABAAAAAAEAAAAAAQEBAW5Z" +
    "NVUF/6tVBQQ7m52AAAAAAP8AAAAAAAAAAAAAAAAAAAAAAIA/AQ==";
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  return boxesGLB([], {
    extensionsUsed: Object.keys(extensions),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, matrix: [40, 0, 0, 0, 0, 0, -40, 0, 0, 1, 0, 0, 0, 30, 0, 1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
    accessors: [{ componentType: 5126, type: "VEC3", count: 3, min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 121 }],
    buffers: [{ byteLength: 121, uri: `data:application/octet-stream;base64,${packed}` }],
  });
}

function chunk(kind: string, data: Buffer): Buffer {
  return Buffer.concat([word(data.length), Buffer.from(kind), data]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}
