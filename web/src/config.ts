// Settings have the keys, defaults and errors of scenario files and of Go's CharacterDef.Set.
// Lengths are metres, times seconds and angles degrees. A key that is left out keeps its value.

import type { PoseLike, QuatLike, Vec2Like, Vec3Like } from "./math.js";

export interface WorldSettings {
  /** Ticks per second. */
  rate?: number;
  /** Outside gravity fields; up is its opposite. */
  gravity?: Vec3Like;
}

/** How input turns into a direction to go and a way to face. */
export type Movement = "strafe" | "adventure" | "free_look" | "top_down" | "side_view" | "tank";

/** A character's settings, apart from its lists of abilities and presets. */
export interface CharacterSettings {
  movement?: Movement;

  radius?: number;
  /** At least two radii. */
  height?: number;
  crouch_height?: number;

  walk_speed?: number;
  run_speed?: number;
  crouch_speed?: number;
  /** On the ground, braking too. */
  acceleration?: number;
  air_acceleration?: number;
  max_fall_speed?: number;
  /** Of the body, per second. */
  turn_speed?: number;
  /** Of up, when gravity changes. */
  up_turn_speed?: number;

  jump_speed?: number;
  /** The share of the rise that is kept when the button is let go early. */
  jump_cut?: number;
  /** How long after walking off a ledge a jump still counts. */
  coyote_time?: number;
  /** How long before landing a press still counts. */
  jump_buffer?: number;
  air_jumps?: number;

  max_slope?: number;
  step_height?: number;
  /** How far down the ground may drop and still hold the character. */
  snap_distance?: number;

  /** 0 to 31. */
  layer?: number;
  /** Of triangles, triggers and characters. */
  ignore_layers?: readonly number[];
  /** Of characters that push and are pushed softly. */
  soft_layers?: readonly number[];
  /** Solid characters block each other. */
  solid?: boolean;
  /** Those whom it blocks can stand and ride on its head. */
  carries?: boolean;
  /** At which it moves out of another character. */
  push_speed?: number;
  /** Kilograms. Above 0, `World.forEachContact` tells what it presses on. */
  mass?: number;

  look?: LookSettings;
  /** Holds input to `limits`, as a server must for a client's. */
  untrusted?: boolean;
  /** Input moves only the look, as during a countdown. */
  frozen?: boolean;
  limits?: Limits;

  jump?: Lifecycle;
  crouch?: Lifecycle;
  run?: Lifecycle;
}

/** Changes to the listed abilities, by type. One that has a `name` of its own goes by that, which takes a cast. */
export type AbilityChanges = { [Type in keyof Abilities]?: Abilities[Type] & Lifecycle };

export type CharacterConfig = CharacterSettings &
  AbilityChanges & {
    /** In priority order, after the built-in jump, crouch and run. A list replaces the one before. */
    ability?: readonly Ability[];
    /** Its presets. Of the active ones the earliest wins, key by key. */
    state?: readonly Preset[];
  };

/** Every setting of a character, as amble returns them. It can be passed back as a config. */
export type CharacterValues = Filled<CharacterSettings> & { ability: Ability[]; state: Preset[] };

type Filled<T> = {
  -readonly [Key in keyof T]-?: Vec3Like extends T[Key]
    ? [x: number, y: number, z: number]
    : NonNullable<T[Key]> extends readonly (infer Item)[]
      ? Item[]
      : NonNullable<T[Key]> extends object
        ? Filled<NonNullable<T[Key]>>
        : T[Key];
};

/** Some settings under a name, such as "swimming", that override the character's own while it is active. */
export type Preset = CharacterSettings &
  AbilityChanges & {
    name: string;
    /** Presets that switch this one off while they are active. */
    blocked_by?: readonly string[];
  };

export interface LookSettings {
  /** The eyes from the feet, when standing and untracked. */
  offset?: Vec3Like;
  min_pitch?: number;
  max_pitch?: number;
  ignore_input?: boolean;
  /** Body axes that the look does not turn... */
  freeze?: readonly ("x" | "y" | "z")[];
  /** ...and the pitch, yaw and roll that they are held at. */
  freeze_euler?: Vec3Like;
  /** A tracked head is measured from eye level, not from the floor. */
  eye_level?: boolean;
}

/** What the input of an untrusted character can do. */
export interface Limits {
  /** Grants a headset: a tracked head and hands. */
  tracking?: boolean;
  /** Grants steps, slides and turn events. */
  locomotion?: boolean;
  /** 0 allows no teleport. */
  teleport_range?: number;
  teleport_cooldown?: number;
  /** How far above the eyes the arc to a target may go. */
  teleport_rise?: number;
  /** Allows head teleports too. */
  seats?: boolean;
  /** Of relative translation in one tick. */
  step?: number;
  slide_speed?: number;
  head_speed?: number;
  /** From the body's axis to the head. */
  lean?: number;
  eye_height?: number;
}

/** What starts or stops an ability. */
export type Cue =
  | "manual"
  | "automatic"
  | "button_down"
  | "button_up"
  | "button_toggle"
  | "button_held"
  | "double_press"
  | "long_press";

export type ButtonName = "jump" | "crouch" | "run" | `game${number}`;

/** When an ability starts and stops. */
export interface Lifecycle {
  /** Unique in a character; its type if left out. */
  name?: string;
  enabled?: boolean;
  start?: Cue;
  stop?: Cue;
  /** What the cues listen to: names joined by "+". */
  button?: "" | ButtonName | `${ButtonName}+${string}`;
  /** The most between two presses of a double press; the least of a long one. */
  press_time?: number;
  /** Of the abilities that are not concurrent one runs at a time. */
  concurrent?: boolean;
  /** Abilities that cannot start while this one is active. */
  blocks?: readonly string[];
  /** Abilities that it stops when it starts. */
  interrupts?: readonly string[];
  /** After which it stops; 0 for never. */
  duration?: number;
  /** From a stop to the next start. */
  cooldown?: number;
  /** A preset that is active for as long as the ability is. */
  state?: string;
}

/**
 * The settings of each type of ability. Add those of your own wasm:
 *
 *     declare module "amble" {
 *       interface Abilities { glide: { fall_speed?: number } }
 *     }
 */
export interface Abilities {
  /** Snaps the way that the body faces to a grid of headings. */
  restrict_rotation: {
    /** Degrees between headings. */
    restriction?: number;
    /** One of the headings. */
    offset?: number;
    relative_to_look?: boolean;
    look_offset?: number;
    /** Turn to the heading at `turn_speed`, not at once. */
    smoothing?: boolean;
    /** Above 0, ease to it: half of the way in so many seconds. */
    half_life?: number;
  };
  /** Keeps the feet in a box. Infinite bounds leave a side open; equal ones make a plane or a lane. */
  restrict_position: { min?: Vec3Like; max?: Vec3Like; origin?: Vec3Like; euler?: Vec3Like };
  /** Turns the body to its target. */
  rotate_towards: { turn_speed?: number };
  /** A burst in one direction, for `duration`. */
  dash: {
    speed?: number;
    exit_speed?: number;
    /** Right and forward of the body. */
    direction?: Vec2Like;
    follow_move?: boolean;
    air_dashes?: number;
    hover?: boolean;
  };
  /** Goes up and down ladders. A jump pushes off at `push_speed`, for `push_time`. */
  climb: { speed?: number; push_speed?: number; push_time?: number };
  /** Moves along the look in deep water. `draft` is the depth afloat, as a share of the eyes' height. */
  swim: { speed?: number; acceleration?: number; rise_speed?: number; draft?: number };
  /** Pulls up on to a ledge that is at most `reach` above the feet. */
  mantle: { reach?: number; speed?: number };
  /** Coasts when a runner crouches. */
  slide: { friction?: number; steering?: number; max_speed?: number };
  /** Moves along the look, free of gravity. */
  fly: { speed?: number; acceleration?: number; collide?: boolean };
  /** Holds its `state` for its `duration`, as a boost does. */
  effect: object;
  /** Turns gravity toward the ground underfoot. */
  align_to_ground: { reach?: number; max_angle?: number; half_life?: number; strength?: number };
  /** Moves and turns the body as a clip does. */
  root_motion: {
    track?: { duration?: number; loop?: boolean; positions?: readonly Vec3Like[]; yaws?: readonly number[] };
    rate?: number;
    scale?: number;
    position?: boolean;
    rotation?: boolean;
  };
}

export type Ability = { [Type in keyof Abilities]: { type: Type } & Abilities[Type] & Lifecycle }[keyof Abilities];

export type BoxCorners = readonly [min: Vec3Like, max: Vec3Like];

/** A sphere if `radius` is above 0, and otherwise a box. */
export interface Volume {
  box?: BoxCorners;
  /** Turns the box about its middle. */
  rotation?: QuatLike;
  center?: Vec3Like;
  radius?: number;
}

export interface TriggerConfig extends Volume {
  name?: string;
  layer?: number;
}

/** Claims are settled in order of ID, so of two who reach it together exactly one gets it. */
export interface PickupConfig extends TriggerConfig {
  /** To press while touching it. */
  button?: Lifecycle["button"];
  /** Only an ability claims it. */
  manual?: boolean;
  /** Seconds from a claim until it can be claimed again; 0 for never. */
  respawn?: number;
  /** A pad: it is never used up, and each who comes into it gets it. */
  shared?: boolean;
  /** Of the winner's, which is started or renewed. */
  ability?: string;
  /** Becomes the winner's velocity. */
  launch?: Vec3Like;
  /** The ID of one that sets off along its path. */
  platform?: number;
}

/** A stop on a platform's path, from where the platform would be without one. */
export interface Waypoint {
  offset?: Vec3Like;
  /** Degrees to the right about the platform's `axis`, through its `pivot`. */
  turn?: number;
  /** Seconds to get here from the stop before; for the first, from the last. */
  time: number;
  ease?: "in_out" | "linear" | "in" | "out";
  /** It stays here until `startPath` or a pickup sends it on. */
  wait?: boolean;
  /** Seconds before it leaves, after any wait. */
  pause?: number;
}

export interface GravityFieldConfig extends Volume {
  /** m/s²; 0 is weightless, and below 0 pushes. */
  strength?: number;
  /** Of the pull; toward `center` if left out. */
  direction?: Vec3Like;
  /** Where fields overlap, the highest holds. */
  priority?: number;
}

/** It has no collision of its own. */
export interface LadderConfig {
  /** The ends of the line that the rungs are on. */
  bottom: Vec3Like;
  top: Vec3Like;
  /** The heading of someone who faces it. */
  yaw?: number;
  width?: number;
  /** The ID of a platform that it is fixed to. The rest is then in the axes of that one's shape. */
  platform?: number;
}

export interface WaterConfig extends Volume {
  /** The velocity of its current. */
  flow?: Vec3Like;
  /** The ID of a platform that it is fixed to. The rest is then in the axes of that one's shape. */
  platform?: number;
}

/** How the triangles with a surface name behave. */
export interface SurfaceConfig {
  name: string;
  /** Multiplies acceleration and braking. */
  traction?: number;
  /** Multiplies the wanted speed. */
  speed?: number;
  /** Of a conveyor. */
  velocity?: Vec3Like;
  /** In place of the character's. */
  max_slope?: number;
  /** Stops only a character that comes down on it from above. */
  one_way?: boolean;
}

/** A platform's motions add up, and start on the tick that it is added. */
export interface PlatformConfig {
  /** Where its shape starts. */
  pose?: Partial<PoseLike>;
  velocity?: Vec3Like;
  /** Adds swing * sin(2 pi t / period). */
  swing?: Vec3Like;
  period?: number;
  /** Degrees per second, to the right about `axis` through `pivot`. */
  spin?: number;
  axis?: Vec3Like;
  /** In the world, at the start. */
  pivot?: Vec3Like;
}
