import type { Abilities, BlendSpaceConfig, CharacterConfig, Movement } from "amble";
import type { Course, Dial } from "./course.js";

export type HeadingGrid = Required<Omit<Abilities["restrict_rotation"], "look_offset" | "half_life">> & {
  enabled: boolean;
};

/** What the panel changes. */
export interface Tuning {
  movement: Movement;
  /** By the key of each dial. */
  dials: Record<string, number>;
  grid: HeadingGrid;
  /** The half-life of the blend space's input, in seconds. */
  damping: number;
}

export const MOVEMENTS = {
  adventure: "Face the move",
  strafe: "Face the look",
  free_look: "Keep facing",
  tank: "Steer like a tank",
} as const;

export const GRID_DIALS = [
  { key: "restriction", label: "Spacing", unit: "°", min: 15, max: 180, step: 15 },
  { key: "offset", label: "Offset", unit: "°", min: 0, max: 90, step: 2.5 },
] as const satisfies Dial[];

export const DAMPING: Dial = { key: "damping", label: "Damping", unit: " s", min: 0, max: 0.3, step: 0.01 };

/** Slowest first. */
const SPEEDS = ["crouch_speed", "walk_speed", "run_speed"];

const STORAGE_KEY = "amble tuning";

/** The blob's poses, and where each stands in the blend space. */
export const POSES = [
  { clip: "rest", point: [0, 0] },
  { clip: "stretch", point: [0, 1] },
  { clip: "squash", point: [0, -1] },
  { clip: "twist_left", point: [-1, 0] },
  { clip: "twist_right", point: [1, 0] },
] as const;

export const BLEND: BlendSpaceConfig = { type: "cartesian", points: POSES.map(({ point }) => point) };

export function defaultTuning({ roamer, dials }: Course): Tuning {
  const settings: Record<string, unknown> = roamer;
  return {
    movement: roamer.movement,
    dials: Object.fromEntries(dials.map(({ key }) => [key, Number(settings[key])])),
    grid: { enabled: false, restriction: 45, offset: 0, relative_to_look: false, smoothing: false },
    damping: 0.06,
  };
}

export function toConfig({ movement, dials, grid }: Tuning): CharacterConfig {
  return { movement, ...dials, restrict_rotation: grid };
}

/** Takes the other speeds along with one that has passed them, so that running never slows the blob down. */
export function orderSpeeds({ dials }: Tuning, changed: string): void {
  const rank = SPEEDS.indexOf(changed);
  if (rank < 0) return;
  for (const [i, key] of SPEEDS.entries()) dials[key] = (i < rank ? Math.min : Math.max)(dials[key], dials[changed]);
}

export function saveTuning(tuning: Tuning): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(tuning));
  } catch {
    // A browser may forbid storage. The tuning then lasts as long as the page.
  }
}

/** Returns what was saved, as far as today's panel could have chosen it: the server accepts nothing else. */
export function loadTuning(course: Course): Tuning {
  const tuning = defaultTuning(course);
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    if (Object.hasOwn(MOVEMENTS, saved.movement)) tuning.movement = saved.movement;
    Object.assign(tuning, allowed(saved, [DAMPING]));
    Object.assign(tuning.dials, allowed(saved.dials, course.dials));
    Object.assign(tuning.grid, allowed(saved.grid, GRID_DIALS));
    for (const key of ["enabled", "relative_to_look", "smoothing"] as const)
      tuning.grid[key] = saved.grid?.[key] === true;
  } catch {
    // Forbidden or damaged storage leaves the defaults.
  }
  orderSpeeds(tuning, "walk_speed");
  return tuning;
}

function allowed(saved: Record<string, unknown> = {}, dials: readonly Dial[]): object {
  return Object.fromEntries(
    dials.flatMap(({ key, min, max, step }) => {
      const value = saved[key];
      const fits = typeof value === "number" && value >= min && value <= max;
      return fits && (!Number.isInteger(step) || Number.isInteger(value)) ? [[key, value]] : [];
    }),
  );
}
