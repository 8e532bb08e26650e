import type { Abilities, BlendSpaceConfig, CharacterConfig, Movement } from "amble";
import type { Course } from "./course.js";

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
