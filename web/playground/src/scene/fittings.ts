import {
  Box3,
  BoxGeometry,
  DoubleSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Shape,
  ShapeGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Box, Course } from "../course.js";

/** Metres between the chevrons of a belt. */
const CHEVRON_SPACING = 1;
/** Points along +Z once it is laid flat. */
const CHEVRON = [
  [-0.8, 0.3],
  [0, 0],
  [0.8, 0.3],
  [0.8, 0.1],
  [0, -0.2],
  [-0.8, 0.1],
];
/** By which water stops short of its pool's walls, which it would flicker against. */
const WATER_INSET = 0.01;

/** What the course has that is not solid: water, a ladder's rungs, and the marks that show a belt run. */
export class Fittings extends Group {
  readonly #belts: { marks: Group; speed: number }[];
  #seconds = 0;

  constructor({ belts, pools, trim }: Course) {
    super();
    const water = new MeshBasicMaterial({
      color: "#3d9be9",
      transparent: true,
      opacity: 0.5,
      depthWrite: false,
      side: DoubleSide,
    });
    const wood = new MeshLambertMaterial({ color: "#d9600f" });
    this.#belts = belts.map(({ box, speed }) => ({ marks: chevrons(toBox3(box)), speed }));
    this.add(
      ...pools.map((box) => block(toBox3(box).expandByScalar(-WATER_INSET), water)),
      ...trim.map((box) => block(toBox3(box), wood)),
      ...this.#belts.map(({ marks }) => marks),
    );
  }

  update(seconds: number): void {
    this.#seconds += seconds;
    for (const { marks, speed } of this.#belts) marks.position.z = (speed * this.#seconds) % CHEVRON_SPACING;
  }
}

function toBox3(box: Box): Box3 {
  return new Box3().setFromArray(box.flat());
}

function block(box: Box3, material: Material): Mesh {
  const mesh = new Mesh(new BoxGeometry(...box.getSize(new Vector3())), material);
  box.getCenter(mesh.position);
  return mesh;
}

function chevrons({ min, max }: Box3): Group {
  const shape = new ShapeGeometry(new Shape(CHEVRON.map((corner) => new Vector2(...corner)))).rotateX(-Math.PI / 2);
  const paint = new MeshBasicMaterial({ color: "#ffc94d", polygonOffset: true, polygonOffsetFactor: -2 });
  const marks = new Group();
  for (let z = min.z + 0.3; z < max.z - CHEVRON_SPACING; z += CHEVRON_SPACING) {
    const mark = new Mesh(shape, paint);
    mark.position.set((min.x + max.x) / 2, max.y + 0.005, z);
    marks.add(mark);
  }
  return marks;
}
