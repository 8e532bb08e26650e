import type { CharacterValues, Hit, Level, LevelMesh } from "amble";
import { MathUtils, Triangle, Vector3 } from "three";
import type { Point } from "../course.js";

/** The level is probed at this many points along each side. */
const COLUMNS = 25;
const MAX_FLOORS = 32;
/** Metres by which a probe starts clear of a surface. */
const CLEARANCE = 0.05;
/** Floors whose heights round to the same multiple of this many metres count as one. */
const STOREY = 2;
/** The least share of the largest storey that the main one has. */
const MAIN_SHARE = 0.2;
/** Metres within which the heights of an even floor lie. */
const EVEN = 0.2;
/** What should be clear to the sides, ahead, and behind for the camera. */
const ELBOWS: Point[] = [
  [-2, 0, 0],
  [2, 0, 0],
  [0, 0, -4],
  [0, 2, 6],
];

type Body = Pick<CharacterValues, "radius" | "height" | "max_slope">;

/** Returns a place to stand: on the main floor, with room around it, and near the middle. */
export function findSpawn(level: Level, body: Body): Vector3 {
  const mesh = level.toMesh();
  let spots = columns(level)
    .flatMap((top) => surfacesUnder(level, top))
    .filter((hit) => canStand(level, hit, body));
  if (spots.length === 0) throw new Error("it has no ground to stand on. Is it in metres, with +Y up?");
  // Triangles collide on both sides, so the inside of a block has a floor too, but that one faces down.
  spots = prefer(spots, (hit) => facesUp(mesh, hit.triangle));
  spots = mainStorey(spots);
  spots = prefer(spots, (hit) => hasElbowRoom(level, hit));
  spots = prefer(spots, (hit) => isInTheOpen(level, hit));
  return new Vector3().copy(spots[0].point);
}

function prefer(spots: Hit[], good: (hit: Hit) => boolean): Hit[] {
  const better = spots.filter(good);
  return better.length > 0 ? better : spots;
}

/** The lowest storey of some size. The largest may be the roof. */
function mainStorey(spots: Hit[]): Hit[] {
  const storeyOf = ({ point }: Hit) => Math.round(point.y / STOREY);
  const sizes = new Map<number, number>();
  for (const storey of spots.map(storeyOf)) sizes.set(storey, (sizes.get(storey) ?? 0) + 1);
  const largest = Math.max(...sizes.values());
  const main = Math.min(...[...sizes].filter(([, size]) => size >= MAIN_SHARE * largest).map(([storey]) => storey));
  return spots.filter((hit) => storeyOf(hit) === main);
}

function hasElbowRoom(level: Level, { point: { x, y, z } }: Hit): boolean {
  return ELBOWS.every((reach) => !level.raycast([x, y + 1, z], reach));
}

/** Reports whether the floor goes on to each side, with no drop and no kerb. */
function isInTheOpen(level: Level, { point: { x, y, z } }: Hit): boolean {
  return ELBOWS.every(([right, , back]) => {
    const floor = level.raycast([x + right, y + 1, z + back], [0, -2, 0]);
    return floor && Math.abs(floor.point.y - y) < EVEN;
  });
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

function facesUp({ vertices, indices }: Required<LevelMesh>, triangle: number): boolean {
  const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromArray(vertices, 3 * indices[3 * triangle + corner]));
  return Triangle.getNormal(a, b, c, new Vector3()).y > 0;
}
