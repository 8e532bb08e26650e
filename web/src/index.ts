export { sceneFromBytes } from "./baked.js";
export { BlendSpace, type BlendSpaceConfig, type Gait, Tracker, type TrackerConfig } from "./blend.js";
export { Arm, type ArmConfig, Vignette, type VignetteConfig } from "./camera.js";
export { defaultCharacter } from "./character.js";
export { Client, type ClientOptions, type ClientStats, type ClientStatus } from "./client.js";
export type {
  Abilities,
  Ability,
  BoxCorners,
  ButtonName,
  CharacterConfig,
  CharacterSettings,
  CharacterValues,
  Cue,
  GravityFieldConfig,
  LadderConfig,
  Lifecycle,
  Limits,
  LookSettings,
  Movement,
  PickupConfig,
  PlatformConfig,
  Preset,
  SurfaceConfig,
  TriggerConfig,
  WaterConfig,
  Waypoint,
  WorldSettings,
} from "./config.js";
export type { LinkConditions, Socket } from "./connection.js";
export { GamepadControls, type GamepadOptions } from "./controls/gamepad.js";
export {
  DEFAULT_KEYS,
  type KeyBinding,
  type KeyBindings,
  KeyboardControls,
  type KeyboardOptions,
} from "./controls/keyboard.js";
export { TouchControls, type TouchOptions } from "./controls/touch.js";
export { XRControls, type XROptions, type XRSource } from "./controls/xr.js";
export { type Audience, Data, type Owner } from "./data.js";
export { AmbleError } from "./error.js";
export type { EventKind, WorldEvent, WorldListener } from "./events.js";
export { nearestHeading } from "./heading.js";
export { init, memoryUsage, type WasmSource } from "./init.js";
export { type Action, Button, type Device, type Input, type LocomotionEvent, type Sample } from "./input.js";
export { type BoxPart, type HeightsPart, Level, type LevelMesh, type LevelPart } from "./level.js";
export {
  type Aim,
  type Easing,
  type Hotspot,
  type InteractorState,
  type Mover,
  type Refusal,
  Slider,
  type SliderConfig,
  Stepper,
  type StepperConfig,
  Teleporter,
  type TeleporterConfig,
  Thumbstick,
  type ThumbstickConfig,
  Turner,
  type TurnerConfig,
} from "./locomotion.js";
export { Loop, type LoopOptions } from "./loop.js";
export type { Pose, PoseLike, Quat, QuatLike, Vec2, Vec2Like, Vec3, Vec3Like } from "./math.js";
export {
  Agent,
  type AgentStatus,
  NavMesh,
  type NavMeshOptions,
  type Pace,
  type PathMove,
  type PathPoint,
} from "./nav.js";
export type { Figure, Player } from "./player.js";
export type { Filter, Querier, QueryShape } from "./query.js";
export { Recorder, Replay } from "./recording.js";
export { Connection, type ConnectionOptions, Rig, type RigOptions } from "./rig.js";
export { RotatorFollower } from "./rotator/follower.js";
export { Rotator } from "./rotator/rotator.js";
export {
  packRotator,
  quantizeRotator,
  type RotatorFormat,
  readRotator,
  unpackRotator,
  writeRotator,
} from "./rotator/wire.js";
export type { Mark, MarkedScene, Spawn } from "./scene.js";
export { type Journal, Snapshot } from "./snapshot.js";
export { type CharacterState, Hit, type Outcome, type SentEvent, type Whereabouts } from "./wasm/calls.js";
export { type Character, type Pickup, type Platform, type SpawnConfig, World } from "./world.js";
