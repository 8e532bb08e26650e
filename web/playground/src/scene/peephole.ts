import { type Figure, Hit, type World } from "amble";
import { type Camera, MathUtils, Vector3, Vector4, type WebGLProgramParametersWithUniforms } from "three";

/** Metres, as they look at the player's distance. */
const RADIUS = 3.2;
/** How fast it opens and shuts, per second. */
const RATE = 12;
/** Shares of the player's height. It opens when any of these is hidden. */
const WATCHED = [0.25, 0.9];

/** In the camera's axes: the player's feet, with the hole's radius as w, and its up. */
const uniforms = { peepFeet: { value: new Vector4() }, peepUp: { value: new Vector3() } };

/** Lets a material be cut by the `Peephole`. */
export function addPeephole(shader: WebGLProgramParametersWithUniforms): void {
  Object.assign(shader.uniforms, uniforms);
  shader.vertexShader = `varying vec3 peepAt;\n${shader.vertexShader}`.replace(
    "#include <project_vertex>",
    "$&\npeepAt = mvPosition.xyz;",
  );
  shader.fragmentShader =
    `varying vec3 peepAt; uniform vec4 peepFeet; uniform vec3 peepUp;\n${shader.fragmentShader}`.replace(
      "#include <clipping_planes_fragment>",
      `$&
    vec3 peepChest = peepFeet.xyz + 0.8 * peepUp;
    if (peepFeet.w > 0.01 && peepAt.z > peepChest.z && dot(peepAt - peepFeet.xyz, peepUp) > 0.5) {
      float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
      if (distance(peepAt.xy * peepChest.z / peepAt.z, peepChest.xy) < peepFeet.w * (1.0 - 0.3 * grain)) discard;
    }`,
    );
}

/** A hole in whatever hides the player from a distant camera, which so need not swoop in for each tree. */
export class Peephole {
  readonly #point = new Vector3();
  readonly #sight = new Vector3();
  readonly #hit = new Hit();
  #radius = 0;

  update(wanted: boolean, camera: Camera, world: World, figure: Readonly<Figure>, seconds: number): void {
    const { body, frame, height } = figure;
    const up = uniforms.peepUp.value.set(0, 1, 0).applyQuaternion(frame.rotation);
    const hides = (share: number) => {
      const point = this.#point.copy(body.position).addScaledVector(up, share * height);
      return world.raycast(point, this.#sight.subVectors(camera.position, point), undefined, this.#hit);
    };
    this.#radius = MathUtils.damp(this.#radius, wanted && WATCHED.some(hides) ? RADIUS : 0, RATE, seconds);

    camera.updateMatrixWorld();
    up.transformDirection(camera.matrixWorldInverse);
    const { x, y, z } = this.#point.copy(body.position).applyMatrix4(camera.matrixWorldInverse);
    uniforms.peepFeet.value.set(x, y, z, this.#radius);
  }
}
