import {
  BackSide,
  Color,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  ShaderMaterial,
  type Vector3,
} from "three";

export const HORIZON = new Color("#fbe9dc");

/** A gradient with a glow round the sun, on a ball that is always centred on the camera. */
export function makeSky(toSun: Vector3, radius: number): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: {
      zenith: { value: new Color("#4f8fe6") },
      middle: { value: new Color("#a5d2f7") },
      horizon: { value: HORIZON },
      nadir: { value: new Color("#aebff0") },
      toSun: { value: toSun },
    },
    vertexShader: `
      varying vec3 ray;
      void main() {
        ray = position;
        gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0);
      }`,
    fragmentShader: `
      uniform vec3 zenith, middle, horizon, nadir, toSun;
      varying vec3 ray;
      void main() {
        vec3 way = normalize(ray);
        vec3 color = mix(horizon, middle, smoothstep(-0.04, 0.2, way.y));
        color = mix(color, zenith, smoothstep(0.1, 0.75, way.y));
        color = mix(color, nadir, smoothstep(0.03, 0.55, -way.y));
        float facing = max(dot(way, toSun), 0.0);
        color += vec3(1.0, 0.85, 0.6) * (0.3 * pow(facing, 24.0) + smoothstep(0.9988, 0.9994, facing));
        gl_FragColor = vec4(color, 1.0);
        #include <colorspace_fragment>
      }`,
  });
  const sky = new Mesh(new IcosahedronGeometry(radius, 3), material);
  sky.frustumCulled = false;
  sky.renderOrder = 1; // after all that is solid, so only the pixels that show are shaded
  return sky;
}

/** Heaps of puffs in a wide ring round the origin, most of them below it. */
export function makeClouds(): InstancedMesh {
  const [clouds, puffs] = [34, 6];
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  const material = new MeshLambertMaterial({ color: "#ffffff", emissive: "#b9b4cf", emissiveIntensity: 0.55 });
  const mesh = new InstancedMesh(new IcosahedronGeometry(1, 3), material, clouds * puffs);
  const between = (low: number, high: number) => MathUtils.lerp(low, high, MathUtils.seededRandom());
  const puff = new Object3D();
  MathUtils.seededRandom(7);
  for (let i = 0; i < clouds; i++) {
    const [bearing, distance, size] = [i * goldenAngle, between(90, 210), between(4, 8)];
    const height = i % 4 === 0 ? between(14, 42) : between(-42, -10);
    for (let j = 0; j < puffs; j++) {
      const along = j - (puffs - 1) / 2;
      const radius = size * between(0.85, 1.15) * (1.25 - 0.27 * Math.abs(along));
      puff.position.setFromCylindricalCoords(
        distance + between(-size, size) / 2,
        bearing + (0.8 * along * size) / distance,
        height + 0.45 * radius,
      );
      puff.scale.set(radius, 0.72 * radius, radius);
      puff.updateMatrix();
      mesh.setMatrixAt(i * puffs + j, puff.matrix);
    }
  }
  return mesh;
}
