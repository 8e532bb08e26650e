import { type Character, type Figure, Hit, type Player } from "amble";
import { CircleGeometry, Group, MathUtils, Mesh, MeshBasicMaterial, Object3D, Vector3 } from "three";
import type { HeadingGrid } from "../tuning.js";

const DECAL = { transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 };
const LIFT = 0.02;
const MAX_DROP = 25;

/** A spot straight below a character in the air. The sun's shadow falls aside, so it is no help in landing. */
export class LandingSpot extends Mesh<CircleGeometry, MeshBasicMaterial> {
  readonly #hit = new Hit();
  readonly #way = new Vector3();

  constructor() {
    super(new CircleGeometry(0.42, 24).rotateX(-Math.PI / 2), new MeshBasicMaterial({ color: "#232946", ...DECAL }));
  }

  update({ world, state }: Character, { body }: Readonly<Figure>): void {
    const down = this.#way.copy(state.up).multiplyScalar(-MAX_DROP);
    const hit = state.grounded ? undefined : world.raycast(body.position, down, undefined, this.#hit);
    this.visible = hit !== undefined;
    if (!hit) return;
    this.position.copy(hit.point).addScaledVector(this.#way.copy(hit.normal), LIFT);
    this.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, this.#way);
    this.material.opacity = 0.3 * MathUtils.smoothstep(hit.distance, 0, 0.6);
  }
}

/** An arrowhead on the ground for each heading of the grid. */
export class Compass extends Group {
  readonly #arrowhead = new Mesh(
    new CircleGeometry(0.15, 3, Math.PI / 2).rotateX(-Math.PI / 2).translate(0, LIFT, -1.25),
    new MeshBasicMaterial({ color: "#232946", opacity: 0.65, ...DECAL }),
  );
  #followsLook = false;

  show({ enabled, restriction, offset, relative_to_look }: HeadingGrid): void {
    this.clear();
    this.#followsLook = relative_to_look;
    for (let turn = 0; enabled && turn < 360; turn += restriction) {
      this.add(this.#arrowhead.clone().rotateY(-MathUtils.degToRad(offset + turn)));
    }
  }

  update(player: Player, { state }: Character, { body, frame }: Readonly<Figure>): void {
    const heading = this.#followsLook ? player.look.yaw : -state.frameYaw;
    this.position.copy(body.position);
    this.quaternion.copy(frame.rotation);
    this.rotateY(-MathUtils.degToRad(heading));
  }
}
