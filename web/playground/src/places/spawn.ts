import type { CharacterValues, Hit, Level, Mesh } from "amble";
import { MathUtils, Triangle, Vector3 } from "three";

/** The level is probed at this many points along each side. */
const COLUMNS = 25;
const MAX_FLOORS = 32;
/** Metres by which a probe starts clear of a surface. */
const CLEARANCE = 0.05;

type Body = Pick<CharacterValues, "radius" | "height" | "max_slope">;

/** Returns a place to stand: on the lowest floor, as near to the middle of the level as there is one. */
export function findSpawn(level: Level, body: Body): Vector3 {
  const mesh = level.toMesh();
  let anySide: Hit | undefined;
  for (const column of columns(level)) {
    const floors = surfacesUnder(level, column).filter((hit) => canStand(level, hit, body));
    // Triangles collide on both sides, so the inside of a block has a floor too, but that one faces down.
    const floor = floors.findLast((hit) => facesUp(mesh, hit.triangle));
    if (floor) return new Vector3().copy(floor.point);
    anySide ??= floors[0];
  }
  if (!anySide) throw new Error("it has no ground to stand on. Is it in metres, with +Y up?");
  return new Vector3().copy(anySide.point);
}

/** Points above the level, from its middle outward. */
function columns({ bounds: { min, max } }: Level): Vector3[] {
  const share = (i: number) => ((Math.floor(i) % COLUMNS) + 0.5) / COLUMNS;
  const points = Array.from(
    { length: COLUMNS ** 2 },
    (_, i) =>
      new Vector3(MathUtils.lerp(min.x, max.x, share(i)), max.y + 1, MathUtils.lerp(min.z, max.z, share(i / COLUMNS))),
  );
  const middle = points[Math.floor(points.length / 2)];
  return points.sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle));
}

function surfacesUnder(level: Level, top: Vector3): Hit[] {
  const hits: Hit[] = [];
  for (const from = top.clone(); hits.length < MAX_FLOORS; ) {
    const hit = level.raycast(from, [0, level.bounds.min.y - top.y - 1, 0]);
    if (!hit) break;
    hits.push(hit);
    from.y = hit.point.y - CLEARANCE;
  }
  return hits;
}

function canStand(level: Level, { point: { x, y, z }, normal }: Hit, { radius, height, max_slope }: Body): boolean {
  if (normal.y < Math.cos(MathUtils.degToRad(max_slope))) return false;
  const low = y + radius / normal.y + CLEARANCE;
  return level.overlap({ a: [x, low, z], b: [x, low + height - 2 * radius, z], radius }).length === 0;
}

function facesUp({ vertices, indices }: Required<Mesh>, triangle: number): boolean {
  const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromArray(vertices, 3 * indices[3 * triangle + corner]));
  return Triangle.getNormal(a, b, c, new Vector3()).y > 0;
}
