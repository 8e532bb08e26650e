import {
  type Abilities,
  type CharacterSettings,
  defaultCharacter,
  init,
  type Lifecycle,
  type Limits,
  type LookSettings,
} from "amble";
import { beforeAll, expect, test } from "vitest";
import { FLOOR, worldOf } from "./support/worlds.js";

beforeAll(() => init());

/** The compiler checks that the keys are all of the type's, and the test that they are all of Go's. */
function keysOf<T>() {
  return <const Keys extends string>(
    keys: Keys & (Words<Keys> extends keyof T ? (keyof T extends Words<Keys> ? Keys : never) : never),
  ) => keys.split(" ").sort();
}

type Words<Text> = Text extends `${infer First} ${infer Rest}` ? First | Words<Rest> : Text;

const sortedKeys = (table: object) => Object.keys(table).sort();

const LIFECYCLE = keysOf<Lifecycle>()(
  "name enabled start stop button press_time concurrent blocks interrupts duration cooldown state",
);

test("the types have the keys that Go has", () => {
  const { ability: _, state: __, ...settings } = defaultCharacter();
  expect(sortedKeys(settings)).toEqual(
    keysOf<CharacterSettings>()(
      "movement radius height crouch_height walk_speed run_speed crouch_speed acceleration air_acceleration max_fall_speed turn_speed up_turn_speed jump_speed jump_cut coyote_time jump_buffer air_jumps max_slope step_height snap_distance layer ignore_layers soft_layers solid carries push_speed mass look frozen untrusted limits jump crouch run",
    ),
  );
  expect(sortedKeys(settings.look)).toEqual(
    keysOf<LookSettings>()("offset min_pitch max_pitch ignore_input freeze freeze_euler eye_level"),
  );
  expect(sortedKeys(settings.limits)).toEqual(
    keysOf<Limits>()(
      "tracking locomotion teleport_range teleport_cooldown teleport_rise seats step slide_speed head_speed lean eye_height",
    ),
  );
  expect(sortedKeys(settings.jump)).toEqual(LIFECYCLE);
});

test.each([
  [
    "restrict_rotation",
    keysOf<Abilities["restrict_rotation"]>()("restriction offset relative_to_look look_offset smoothing half_life"),
  ],
  ["restrict_position", keysOf<Abilities["restrict_position"]>()("min max origin euler")],
  ["rotate_towards", keysOf<Abilities["rotate_towards"]>()("turn_speed")],
  ["dash", keysOf<Abilities["dash"]>()("speed exit_speed direction follow_move air_dashes hover")],
  ["climb", keysOf<Abilities["climb"]>()("speed push_speed push_time")],
  ["swim", keysOf<Abilities["swim"]>()("speed acceleration rise_speed draft")],
  ["mantle", keysOf<Abilities["mantle"]>()("reach speed")],
  ["slide", keysOf<Abilities["slide"]>()("friction steering max_speed")],
  ["fly", keysOf<Abilities["fly"]>()("speed acceleration collide")],
  ["align_to_ground", keysOf<Abilities["align_to_ground"]>()("reach max_angle half_life strength")],
  ["root_motion", keysOf<Abilities["root_motion"]>()("track rate scale position rotation")],
] as const)("the type of %s has the keys that Go has", (type, keys) => {
  const track = {
    duration: 1,
    positions: [
      [0, 0, 0],
      [0, 0, -1],
    ],
    yaws: [0, 0],
  } as const;
  const hero = worldOf(FLOOR).spawn({ ability: [type === "root_motion" ? { type, track } : { type }] });
  expect(sortedKeys(hero.getConfig().ability[0])).toEqual([...keys, ...LIFECYCLE, "type"].sort());
});

test("settings come back as they went in, and change one by one", () => {
  const world = worldOf(FLOOR);
  const hero = world.spawn({
    walk_speed: 2.5,
    run_speed: undefined,
    look: { offset: { x: 0, y: 1.5, z: -0.1 }, min_pitch: -70 },
    ability: [{ type: "restrict_position", min: [-Infinity, -3e9, 0] }],
    state: [{ name: "ünter Wasser", jump: { enabled: false } }],
  });
  hero.configure({ air_jumps: 2, restrict_position: { max: [9, 9, 9] } });
  const config = hero.getConfig();
  expect(config).toMatchObject({
    walk_speed: 2.5,
    run_speed: defaultCharacter().run_speed,
    air_jumps: 2,
    look: { offset: [0, 1.5, -0.1], min_pitch: -70 },
    ability: [{ min: [-Infinity, -3e9, 0], max: [9, 9, 9] }],
    state: [{ name: "ünter Wasser", jump: { enabled: false } }],
  });
  expect(world.spawn(config).getConfig()).toEqual(config);
});

test("the compiler and Go both refuse a mistake", () => {
  const world = worldOf(FLOOR);
  // @ts-expect-error
  expect(() => world.spawn({ walk_sped: 3 })).toThrow("walk_sped: unknown key; did you mean walk_speed?");
  // @ts-expect-error
  expect(() => world.spawn({ movement: "fly" })).toThrow(/^movement: is "fly"; want one of strafe, /);
  // @ts-expect-error
  expect(() => world.spawn({ ability: [{ type: "dash", restriction: 1 }] })).toThrow(
    "ability[0].restriction: unknown key",
  );
});
