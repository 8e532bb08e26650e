import { type BoxPart, type Character, type Device, type Input, Level, type Player, type Sample, World } from "amble";

export const FLOOR: BoxPart = {
  box: [
    [-50, -1, -50],
    [50, 0, 50],
  ],
  surface: "grass",
};

/** Its near face is at z = -5, straight ahead of a character at the origin. */
export const WALL: BoxPart = {
  box: [
    [-50, 0, -6],
    [50, 4, -5],
  ],
  layer: 3,
  surface: "brick",
};

export const FRAME = 1 / 60;

export function worldOf(...parts: BoxPart[]): World {
  const level = new Level(parts);
  const world = new World(level);
  level.dispose();
  return world;
}

export function drive(character: Character, ticks: number, input: Input = {}): void {
  for (let i = 0; i < ticks; i++) {
    character.setInput(input);
    character.world.step();
  }
}

export function play(player: Player, frames: number, each?: () => void): void {
  for (let i = 0; i < frames; i++) {
    each?.();
    player.frame(FRAME);
  }
}

export function device(poll: (sample: Sample) => void): Device {
  return { poll };
}
