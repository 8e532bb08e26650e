import {
  Agent,
  type Character,
  type CharacterConfig,
  type Loop,
  NavMesh,
  type Vec3,
  type Vec3Like,
  type World,
} from "amble";
import { MathUtils } from "three";
import { History } from "./history.js";
import { CrowdView } from "./view.js";

const COUNT = 1000;
/** The layer of players is 0, so members make way for the visitor and for each other. */
const MEMBER = {
  movement: "adventure",
  radius: 0.22,
  height: 0.7,
  crouch_height: 0.7,
  walk_speed: 2.4,
  jump_speed: 6,
  layer: 2,
  soft_layers: [0, 2],
} as const satisfies CharacterConfig;

/** Metres from home within which they roam. */
const RANGE = 38;
/** Metres to the next goal, at most. With goals all over the island, most would queue at its few narrows. */
const ERRAND = 18;
/** The most that they fall at first, in metres. */
const DROP = 5;
/** A machine that needs more milliseconds than this for a frame's ticks gets slow motion, not a page that hangs. */
const FRAME_BUDGET = 25;
/** So that no tick has to find a thousand paths. */
const GOALS_PER_TICK = 10;
const NEAR_ENOUGH = { within: 1 };
/** The weight of the latest tick in the times that are shown. */
const SMOOTHING = 0.03;

/** A thousand characters, each of whom walks to one random place after another. */
export class Crowd {
  readonly count = COUNT;
  readonly view = new CrowdView(COUNT, MEMBER);
  readonly history: History;
  /** For each tick, of late: the world's step, and finding the members' input. */
  readonly milliseconds = { step: 0, steering: 0 };
  /** How many goals have been reached. */
  arrivals = 0;

  readonly #world: World;
  readonly #mesh: NavMesh;
  readonly #rate: number;
  readonly #members: { character: Character; agent: Agent; sent: boolean }[];
  #stepBegan = 0;

  constructor(loop: Loop, home: Vec3Like) {
    const { world } = loop;
    this.#world = world;
    this.#rate = world.getSettings().rate;
    this.#mesh = mapAround(world, home);
    const places = Array.from({ length: COUNT }, () => this.#mesh.random(home, RANGE)).filter((place) => !!place);
    if (places.length < COUNT) {
      this.#mesh.dispose();
      throw new Error("there is no ground for them at the start");
    }
    this.#members = places.map((place) => {
      const character = world.spawn({ ...MEMBER, position: above(world, place), yaw: 360 * Math.random() });
      return { character, agent: new Agent(this.#mesh, character), sent: false };
    });
    this.history = new History(world);
    loop.beforeStep = () => this.#steer();
    loop.afterStep = () => {
      this.#time("step", this.#stepBegan);
      this.history.record();
    };
  }

  /** The most seconds that one frame should simulate. */
  get longestFrame(): number {
    const { step, steering } = this.milliseconds;
    return Math.max(1, FRAME_BUDGET / (step + steering || FRAME_BUDGET)) / this.#rate;
  }

  draw(): void {
    this.view.update(this.#world, this.#members[0].character.id);
  }

  dispose(): void {
    for (const { agent } of this.#members) agent.dispose();
    this.#mesh.dispose();
    this.history.dispose();
    this.view.dispose();
  }

  #steer(): void {
    const began = performance.now();
    let goals = GOALS_PER_TICK;
    for (const member of this.#members) {
      const status = member.agent.steer();
      if (status === "moving") continue;
      if (member.sent && status === "arrived") this.arrivals++;
      member.sent = goals > 0 && member.character.state.grounded;
      if (!member.sent) continue;
      const goal = this.#mesh.random(member.character.state.position, ERRAND);
      // One that has strayed off the map, as by riding a lift, tries again later.
      if (goal) member.agent.goTo(goal, NEAR_ENOUGH);
      member.sent = goal !== undefined;
      if (goal) goals--;
    }
    this.#stepBegan = this.#time("steering", began);
  }

  #time(part: keyof Crowd["milliseconds"], began: number): number {
    const [now, before] = [performance.now(), this.milliseconds[part]];
    this.milliseconds[part] = before === 0 ? now - began : MathUtils.lerp(before, now - began, SMOOTHING);
    return now;
  }
}

/** Only so much is mapped, so a level of any size takes about as long. */
function mapAround(world: World, home: Vec3Like): NavMesh {
  const scout = world.spawn({ ...MEMBER, position: home });
  const { x, y, z } = scout.state.position;
  const corner = (reach: number) => ({ x: x + reach, y: y + reach, z: z + reach });
  try {
    return new NavMesh(scout, { cell: MEMBER.radius, bounds: [corner(-RANGE), corner(RANGE)] });
  } finally {
    world.remove(scout);
  }
}

/** Returns a point over a place, and under any ceiling. */
function above(world: World, { x, y, z }: Vec3): Vec3 {
  const height = DROP * Math.random();
  const ceiling = world.raycast([x, y + MEMBER.height, z], [0, height, 0]);
  return { x, y: y + (ceiling ? 0 : height), z };
}
