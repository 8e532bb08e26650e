import type { Character, Figure, LinkConditions } from "amble";
import { Vector3 } from "three";
import { Controls, type View } from "./controls.js";
import type { Course } from "./course.js";
import type { Options } from "./options.js";
import { DroppedLevel } from "./places/dropped.js";
import type { Place } from "./places/place.js";
import { Room } from "./places/room.js";
import { Sandbox } from "./places/sandbox.js";
import { Solo } from "./places/solo.js";
import type { Blob } from "./scene/blob.js";
import { Director, type Shot } from "./scene/camera.js";
import { Cast, type Models } from "./scene/cast.js";
import { DebugView } from "./scene/debug.js";
import { Compass, LandingSpot } from "./scene/marks.js";
import { Peephole } from "./scene/peephole.js";
import type { Stage } from "./scene/stage.js";
import { Headset } from "./scene/vr.js";
import { loadTuning, type Tuning, toConfig } from "./tuning.js";

/** The simulation is told how long a frame really was, but animation skips over a stall. */
const LONGEST_ANIMATION_STEP = 0.25;
/** A camera that is nearer than this to the eyes, in metres, is inside the blob. */
const INSIDE_BLOB = 0.8;
const RETRY_SECONDS = 2;

/** Ties a place to the scene and the controls. All movement comes from the amble package. */
export class Game {
  readonly controls: Controls;
  readonly headset: Headset;
  readonly cast: Cast;
  readonly debug = new DebugView();
  readonly link: LinkConditions = { delay: 0, jitter: 0, loss: 0 };
  readonly tuning: Tuning;
  place: Place | undefined;
  shot: Shot = "third";

  readonly #director: Director;
  readonly #landingSpot = new LandingSpot();
  readonly #compass = new Compass();
  readonly #peephole = new Peephole();
  readonly #viewpoint = new Vector3();
  /** Counts requests to go somewhere, so that a slow one cannot overtake a later one. */
  #journeys = 0;
  #underWay = 0;
  #joinError: Error | undefined;
  #sinceJoin = 0;

  constructor(
    readonly stage: Stage,
    readonly course: Course,
    models: Models,
    readonly options: Options,
  ) {
    this.controls = new Controls(stage.renderer.domElement);
    this.headset = new Headset(stage);
    this.cast = new Cast(models);
    this.tuning = loadTuning(course);
    this.#director = new Director(stage.camera);
    stage.scene.add(this.cast, this.debug, this.#landingSpot, this.#compass);
  }

  get room(): Room | undefined {
    return this.place instanceof Room ? this.place : undefined;
  }

  get solo(): Solo | undefined {
    return this.place instanceof Solo ? this.place : undefined;
  }

  get onIsland(): boolean {
    return this.place !== undefined && !(this.place instanceof DroppedLevel);
  }

  get character(): Character | undefined {
    return this.place?.player.character;
  }

  get blob(): Blob | undefined {
    return this.place && this.cast.blobs.get(this.place.player.id);
  }

  /** Why the visitor is not in the room, if they want to be. */
  get trouble(): Error | undefined {
    return this.#joinError ?? this.room?.player.error;
  }

  /** Goes to the room. If that fails, `trouble` says why, and it is tried again. */
  async join(): Promise<void> {
    const journey = this.#journeys + 1;
    try {
      await this.#go(Room.join(this.options, this.course, this.controls.devices));
      this.applyLink();
    } catch (error) {
      if (journey === this.#journeys) this.#joinError = error as Error;
    }
    this.#sinceJoin = 0;
  }

  /** Puts `link` into effect. */
  applyLink(): void {
    if (this.room) Object.assign(this.room.player.link, this.link);
  }

  leave(): void {
    this.headset.detach();
    this.cast.dismissAll();
    this.place?.dispose();
    this.place = undefined;
  }

  /** Resolves to nothing if the visitor has gone elsewhere in the meantime. */
  open(files: readonly File[]): Promise<DroppedLevel | undefined> {
    return this.#go(DroppedLevel.open(files, this.course, this.controls.devices));
  }

  /** Drops in a crowd. The room is everybody's, so on the island that takes a copy of it. */
  async summon(): Promise<void> {
    const { room, course, controls, options } = this;
    if (room) await this.#go(Promise.resolve(new Sandbox(room.player, course, controls.devices, options.cheap)));
    this.solo?.summon();
  }

  setView(view: View): void {
    this.controls.view = view;
    this.place?.player.setLook(this.place.player.look.yaw, view === "first" ? 0 : this.course.pitch);
  }

  /** Puts `tuning` into effect. */
  retune(): void {
    this.cast.damping = this.tuning.damping;
    this.#compass.show(this.tuning.grid);
    this.place?.tune(toConfig(this.tuning));
  }

  frame(seconds: number): void {
    this.#keepJoining(seconds);
    const { place } = this;
    if (!place) return;
    place.advance(seconds);
    const [character, figure] = [this.character, place.player.figure()];
    if (!character || !figure) return;
    this.#draw(place, character, figure, Math.min(seconds, LONGEST_ANIMATION_STEP));
    this.stage.render(figure.body.position);
  }

  /** A client mends a lost connection by itself, but gives up on a server that has said goodbye. */
  #keepJoining(seconds: number): void {
    const shutOut = !this.place || this.#joinError || this.room?.player.status === "closed";
    this.#sinceJoin += seconds;
    if (shutOut && this.#underWay === 0 && this.#sinceJoin > RETRY_SECONDS) void this.join();
  }

  #draw(place: Place, character: Character, figure: Readonly<Figure>, seconds: number): void {
    const { player } = place;
    this.shot = this.onIsland && character.presetActive("side_view") ? "side" : this.controls.view;
    if (!this.headset.worn) this.#director.update(this.shot, player, figure, seconds);
    this.headset.update(player, seconds);
    const distant = !this.headset.worn && (this.shot === "top" || this.shot === "side");
    this.#peephole.update(distant, this.stage.camera, player.world, figure, seconds);
    this.stage.camera.getWorldPosition(this.#viewpoint);

    place.update(this.#viewpoint, seconds);
    this.cast.showsPlayer = !this.headset.worn && this.#viewpoint.distanceTo(figure.eyes.position) > INSIDE_BLOB;
    this.cast.update(player, place.others, seconds);
    this.#landingSpot.update(character, figure);
    this.#compass.update(player, character, figure);
    this.#compass.visible = this.shot !== "side";
    if (this.debug.visible) this.debug.update(character, figure);
  }

  /** If the journey fails, the visitor stays where they are. */
  async #go<Next extends Place>(journey: Promise<Next>): Promise<Next | undefined> {
    const number = ++this.#journeys;
    this.#underWay++;
    const next = await journey.finally(() => this.#underWay--);
    if (number !== this.#journeys) {
      next.dispose();
      return undefined;
    }
    this.leave();
    this.#joinError = undefined;
    this.headset.attach(next.player, this.course.roamer);
    this.place = next;
    this.stage.scene.add(next.scenery);
    this.retune();
    return next;
  }
}
