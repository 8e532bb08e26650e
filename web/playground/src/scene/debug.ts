import type { Character, Figure, Hit, Vec3 } from "amble";
import { applyPose } from "amble/three";
import {
  BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from "three";

/** What is within this many metres of the capsule counts as a contact. */
const CONTACT_REACH = 0.03;
const MAX_CONTACTS = 12;
/** The velocity's arrow reaches to where the character will be in this many seconds. */
const VELOCITY_SECONDS = 0.3;
const ON_TOP = { depthTest: false, transparent: true, toneMapped: false, fog: false };

/** The capsule, its contacts, the ground's normal and the velocity, drawn over everything. */
export class DebugView extends Group {
  readonly #capsule = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: "#1b2150", ...ON_TOP }));
  readonly #normal = new Arrow("#00a854");
  readonly #velocity = new Arrow("#2563ff");
  readonly #contacts = Array.from({ length: MAX_CONTACTS }, () => new Arrow("#ff2d6f"));
  readonly #hits: Hit[] = [];
  readonly #probe = { a: new Vector3(), b: new Vector3(), radius: 0 };
  #drawn = { radius: 0, height: 0 };

  constructor() {
    super();
    this.visible = false;
    this.add(this.#capsule, this.#normal, this.#velocity, ...this.#contacts);
  }

  get contactCount(): number {
    return this.#hits.length;
  }

  update(character: Character, figure: Readonly<Figure>): void {
    const { state, capsule } = character;
    this.#resize(capsule.radius, figure.height);
    applyPose(this.#capsule, figure.body);
    this.#normal.point(figure.body.position, state.ground.normal, 1.2);
    this.#velocity.point(figure.body.position, state.velocity, VELOCITY_SECONDS);

    this.#probe.a.copy(capsule.a);
    this.#probe.b.copy(capsule.b);
    this.#probe.radius = capsule.radius + CONTACT_REACH;
    const hits = character.world.overlap(this.#probe, undefined, this.#hits);
    for (let i = 0; i < MAX_CONTACTS; i++) {
      if (i < hits.length) this.#contacts[i].point(hits[i].point, hits[i].normal, 0.45);
      else this.#contacts[i].visible = false;
    }
  }

  #resize(radius: number, height: number): void {
    if (radius === this.#drawn.radius && height === this.#drawn.height) return;
    this.#drawn = { radius, height };
    this.#capsule.geometry.dispose();
    this.#capsule.geometry = capsuleOutline(radius, height);
  }
}

/** Two rings, and four outlines from pole to pole and back. */
function capsuleOutline(radius: number, height: number): BufferGeometry {
  const pieces = 48;
  const points: Vector3[] = [];
  const loop = (place: (sin: number, cos: number) => Vector3) => {
    for (let i = 0; i < 2 * pieces; i++) {
      const angle = (2 * Math.PI * (Math.ceil(i / 2) + 0.5)) / pieces;
      points.push(place(radius * Math.sin(angle), radius * Math.cos(angle)));
    }
  };
  for (const y of [radius, height - radius]) loop((sin, cos) => new Vector3(sin, y, cos));
  for (const turn of [0, 0.25, 0.5, 0.75]) {
    loop((sin, cos) =>
      new Vector3(sin, cos + (cos > 0 ? height - radius : radius), 0).applyAxisAngle(
        Object3D.DEFAULT_UP,
        turn * Math.PI,
      ),
    );
  }
  return new BufferGeometry().setFromPoints(points);
}

const SHORTEST_ARROW = 0.05;

class Arrow extends Group {
  readonly #shaft: Mesh;
  readonly #tip: Mesh;
  readonly #way = new Vector3();

  constructor(color: string) {
    super();
    const material = new MeshBasicMaterial({ color, ...ON_TOP });
    this.#shaft = new Mesh(new CylinderGeometry(0.018, 0.018, 1, 6).translate(0, 0.5, 0), material);
    this.#tip = new Mesh(new ConeGeometry(0.06, 0.16, 10), material);
    this.add(this.#shaft, this.#tip, new Mesh(new SphereGeometry(0.05, 10, 6), material));
  }

  point(from: Vec3, vector: Vec3, scale: number): void {
    const length = this.#way.copy(vector).length() * scale;
    this.visible = length > SHORTEST_ARROW;
    if (!this.visible) return;
    this.position.copy(from);
    this.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, this.#way.normalize());
    this.#shaft.scale.y = this.#tip.position.y = length;
  }
}
