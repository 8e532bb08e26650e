// A character on a floor, whose frames the tests step themselves.

import * as amble from "amble";
import * as iwer from "iwer";

await amble.init();
const world = new amble.World(
  new amble.Level({
    box: [
      [-50, -1, -50],
      [50, 0, 50],
    ],
  }),
);
const hero = world.spawn({ acceleration: Infinity });
const player = new amble.Loop(hero);
const view = document.querySelector("#view") as HTMLElement;

/** Plays some frames, and returns the state after them. */
function play(frames: number) {
  for (let i = 0; i < frames; i++) player.frame(1 / 60);
  return structuredClone(hero.state);
}

const game = { amble, iwer, hero, player, view, play };
Object.assign(window, { game });

export type Game = typeof game;
