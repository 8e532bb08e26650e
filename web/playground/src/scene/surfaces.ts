import type { Level } from "amble";
import { geometryFromLevel } from "amble/three";
import {
  Color,
  Float32BufferAttribute,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { addPeephole } from "./peephole.js";

/** For each surface that the course names: its colour, and how strongly the metre grid shows on it. */
const SURFACES: Record<string, [color: string, grid: number] | undefined> = {
  lawn: ["#8ccca6", 1],
  rock: ["#b6a6d6", 0],
  stone: ["#f6eee2", 0.8],
  roof: ["#7f8fe0", 0.8],
  stairs: ["#6fa8ee", 0],
  pale_stairs: ["#a9cdf7", 0],
  slope: ["#48bfc0", 1],
  steep: ["#f0706a", 1],
  hoop: ["#a583e6", 0],
  pale_hoop: ["#e9defa", 0],
  lift: ["#ffc94d", 0.8],
  piston: ["#aab0cf", 1],
  dial: ["#f287ae", 0],
  pale_dial: ["#fdeef0", 0],
  lane: ["#7f8fe0", 1],
  trunk: ["#b8917c", 0],
  leaves: ["#55b994", 0],
  young_leaves: ["#7ccf8a", 0],
  sea: ["#55a8ec", 0],
  sand: ["#f7e3ae", 0],
  snow: ["#f6f9ff", 0],
  ice: ["#cdeeff", 1.6],
  belt: ["#454c78", 0],
};
const UNKNOWN: [string, number] = ["#cccccc", 1];

/** Draws the very triangles that are walked on, coloured by their surfaces. It disposes of the level. */
export function meshFromLevel(level: Level): Mesh {
  const geometry = geometryFromLevel(level);
  const { surfaces, surfaceNames } = level.toMesh();
  level.dispose();
  const [colors, grids]: number[][] = [[], []];
  for (let corner = 0; corner < geometry.attributes.position.count; corner++) {
    const [color, grid] = SURFACES[surfaceNames[surfaces[Math.floor(corner / 3)]]] ?? UNKNOWN;
    colors.push(...new Color(color).toArray());
    grids.push(grid);
  }
  geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  geometry.setAttribute("grid", new Float32BufferAttribute(grids, 1));
  const mesh = new Mesh(geometry, gridMaterial());
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** The grid is in the mesh's own axes, so it rides along with a platform. */
function gridMaterial(): Material {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => addGrid(shader, "attribute float grid;", "vec4(position, grid)");
  return material;
}

/** Gives the material of a level that stands still a grid in the world's axes. */
export function addWorldGrid(material: Material): void {
  material.onBeforeCompile = (shader) => addGrid(shader, "", "vec4((modelMatrix * vec4(position, 1.0)).xyz, 1.5)");
}

/** `spot` is GLSL for a vertex's place on the grid, and the grid's strength. */
function addGrid(shader: WebGLProgramParametersWithUniforms, declarations: string, spot: string): void {
  addPeephole(shader);
  shader.vertexShader = `${declarations} varying vec4 spot;\n${shader.vertexShader}`.replace(
    "#include <begin_vertex>",
    `$&\nspot = ${spot};`,
  );
  shader.fragmentShader = `varying vec4 spot;\n${shader.fragmentShader}`.replace(
    "#include <color_fragment>",
    `$&
    vec3 side = abs(normalize(cross(dFdx(spot.xyz), dFdy(spot.xyz))));
    vec2 tile = side.y > 0.52 ? spot.xz : side.x > side.z + 0.01 ? spot.zy : spot.xy;
    vec2 pixel = fwidth(tile) + 1e-5;
    vec2 toLine = abs(fract(tile + 0.5) - 0.5);
    vec2 lines = (1.0 - smoothstep(vec2(0.012), 0.012 + pixel, toLine)) * min(0.035 / pixel, 1.0);
    vec2 checks = clamp((abs(fract(tile / 4.0 - 0.25) - 0.5) - 0.25) * 8.0 / pixel, -1.0, 1.0);
    diffuseColor.rgb *= 1.0 + 0.045 * spot.w * checks.x * checks.y;
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0), 0.22 * spot.w * max(lines.x, lines.y));`,
  );
}
