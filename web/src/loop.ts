import { CharacterOf } from "./character.js";
import { AmbleError, mismatch } from "./error.js";
import type { Device, Sample } from "./input.js";
import { aFunction, checkOptions, type Rules, someDevices } from "./options.js";
import { Player } from "./player.js";
import * as calls from "./wasm/calls.js";
import type { Character, World } from "./world.js";

export interface LoopOptions {
  devices?: readonly Device[];
  /** Where the game's own work for each tick goes, such as other characters' input and moving platforms. */
  beforeStep?: () => void;
  afterStep?: () => void;
}

const RULES: Rules<LoopOptions> = { devices: someDevices, beforeStep: aFunction, afterStep: aFunction };

/** Runs a world for one player at any frame rate. Give the world commands at any time, but leave stepping to this. */
export class Loop extends Player {
  readonly world: World;
  beforeStep: LoopOptions["beforeStep"];
  afterStep: LoopOptions["afterStep"];

  constructor(character: Character, options: LoopOptions = {}) {
    const { devices = [], beforeStep, afterStep } = checkOptions("options", options, RULES);
    super("loop", calls.loopNew(checked(character).world.handle, character.id), devices);
    this.world = character.world;
    this.beforeStep = beforeStep;
    this.afterStep = afterStep;
  }

  /** Hands the controls to another character of the same world, as after a respawn. */
  control(character: Character): void {
    if (checked(character).world !== this.world) throw new AmbleError("character: is in another world");
    calls.loopControl(this.handle, character.id);
  }

  /** @internal */
  advance(seconds: number, sample: Sample): void {
    if (this.world.disposed) throw new AmbleError("the world has been disposed");
    const due = calls.loopFrame(this.handle, seconds, sample);
    // A listener may end the game, say on reaching the goal.
    for (let i = 0; i < due && !this.disposed && !this.world.disposed; i++) {
      this.beforeStep?.();
      if (this.disposed || this.world.disposed) break;
      calls.loopStep(this.handle);
      this.world.listeners.emit(calls.worldEvents, this.world.handle);
      this.afterStep?.();
    }
  }
}

function checked(character: Character): Character {
  if (!(character instanceof CharacterOf)) throw mismatch("character", character, "one from World.spawn");
  return character;
}
