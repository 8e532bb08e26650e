import {
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Quaternion,
  ShapeUtils,
  Vector2,
  Vector3,
} from "three";

/**
 * Reads the faces of a Wavefront file, as a mesh for each material's name. three.js's loader would not do for a level: it
 * fills a concave face's hollows, and loses the faces of an object that also has a loose edge.
 */
export function readOBJ(text: string): Object3D {
  const vertices: Vector3[] = [];
  const corners = new Map<string, Vector3[]>();
  let [material, statement] = ["", ""];
  for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
    statement += line.replace(/#.*/, "").trimEnd();
    if (statement.endsWith("\\")) {
      statement = `${statement.slice(0, -1)} `;
      continue;
    }
    const [keyword, ...words] = statement.trim().split(/\s+/);
    statement = "";
    if (keyword === "usemtl") material = words.join(" ");
    if (keyword === "v") {
      const point = new Vector3(...[0, 1, 2].map((axis) => Number(words[axis])));
      if (!Number.isFinite(point.length())) throw new Error(`line ${i + 1}: a vertex needs three numbers`);
      vertices.push(point);
    }
    if (keyword !== "f") continue;
    const face = words.map((word) => {
      const index = Number(word.split("/")[0]);
      const vertex = vertices[index < 0 ? vertices.length + index : index - 1];
      if (!vertex) throw new Error(`line ${i + 1}: there is no vertex ${word.slice(0, 20)}`);
      return vertex;
    });
    if (face.length < 3) throw new Error(`line ${i + 1}: a face needs three vertices`);
    const list = corners.get(material) ?? [];
    corners.set(material, list);
    for (const corner of triangulate(face)) list.push(corner);
  }

  const group = new Group();
  for (const [name, points] of corners) {
    const geometry = new BufferGeometry().setFromPoints(points);
    geometry.computeVertexNormals();
    group.add(new Mesh(geometry, new MeshStandardMaterial({ name, side: DoubleSide })));
  }
  return group;
}

/** Returns three corners for each triangle, wound as the face is. */
function triangulate(face: Vector3[]): Vector3[] {
  if (face.length === 3) return face;
  const normal = new Vector3();
  for (const [i, corner] of face.entries()) normal.add(corner.clone().cross(face[(i + 1) % face.length]));
  const flatten = new Quaternion().setFromUnitVectors(normal.normalize(), new Vector3(0, 0, 1));
  const outline = face.map((corner) => new Vector2().copy(corner.clone().applyQuaternion(flatten)));
  return ShapeUtils.triangulateShape(outline, []).flatMap((triangle) => triangle.map((corner) => face[corner]));
}
