import type { Character, Figure, LinkConditions } from "amble";
import { Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { Controls, type View } from "./controls.js";
import type { Course } from "./course.js";
import type { Options } from "./options.js";
import { DroppedLevel } from "./places/dropped.js";
import type { Place } from "./places/place.js";
import { Room } from "./places/room.js";
import type { Blob } from "./scene/blob.js";
import { Director, type Shot } from "./scene/camera.js";
import { Cast } from "./scene/cast.js";
import { DebugView } from "./scene/debug.js";
import { Compass, LandingSpot } from "./scene/marks.js";
import type { Stage } from "./scene/stage.js";
import { Headset } from "./scene/vr.js";
import { defaultTuning, type Tuning, toConfig } from "./tuning.js";

/** The simulation is told how long a frame really was, but animation skips over a stall. */
const LONGEST_ANIMATION_STEP = 0.25;
/** A camera that is nearer than this to the eyes, in metres, is inside the blob. */
const INSIDE_BLOB = 0.8;

/** Ties a place to the scene and the controls. All movement comes from the amble package. */
export class Game {
  readonly controls: Controls;
  readonly headset: Headset;
  readonly cast: Cast;
  readonly debug = new DebugView();
  readonly link: LinkConditions = { delay: 0, jitter: 0, loss: 0 };
  tuning: Tuning;
  place: Place | undefined;
  shot: Shot = "third";

  readonly #director: Director;
  readonly #landingSpot = new LandingSpot();
  readonly #compass = new Compass();
  readonly #viewpoint = new Vector3();
  /** Counts requests to go somewhere, so that a slow one cannot overtake a later one. */
  #journeys = 0;

  constructor(
    readonly stage: Stage,
    readonly course: Course,
    model: GLTF,
    readonly options: Options,
  ) {
    this.controls = new Controls(stage.renderer.domElement);
    this.headset = new Headset(stage);
    this.cast = new Cast(model);
    this.tuning = defaultTuning(course);
    this.#director = new Director(stage.camera);
    stage.scene.add(this.cast, this.debug, this.#landingSpot, this.#compass);
  }

  get room(): Room | undefined {
    return this.place instanceof Room ? this.place : undefined;
  }

  get dropped(): DroppedLevel | undefined {
    return this.place instanceof DroppedLevel ? this.place : undefined;
  }

  get character(): Character | undefined {
    return this.place?.player.character;
  }

  get blob(): Blob | undefined {
    return this.place && this.cast.blobs.get(this.place.player.id);
  }

  async join(): Promise<void> {
    await this.#go(Room.join(this.options, this.course, this.controls.devices));
    this.applyLink();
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
  open(file: File): Promise<DroppedLevel | undefined> {
    return this.#go(DroppedLevel.open(file, this.course, this.controls.devices));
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
    const { place } = this;
    if (!place) return;
    place.player.frame(seconds);
    const [character, figure] = [this.character, place.player.figure()];
    if (!character || !figure) return;
    this.#draw(place, character, figure, Math.min(seconds, LONGEST_ANIMATION_STEP));
    this.stage.render(figure.body.position);
  }

  #draw(place: Place, character: Character, figure: Readonly<Figure>, seconds: number): void {
    const { player } = place;
    this.shot = this.room && character.presetActive("side_view") ? "side" : this.controls.view;
    if (!this.headset.worn) this.#director.update(this.shot, player, figure, seconds);
    this.headset.update(player, seconds);
    this.stage.camera.getWorldPosition(this.#viewpoint);

    place.update(this.#viewpoint, seconds);
    this.cast.update(player, place.others, seconds);
    const { blob } = this;
    if (blob) blob.visible = !this.headset.worn && this.#viewpoint.distanceTo(figure.eyes.position) > INSIDE_BLOB;
    this.#landingSpot.update(character, figure);
    this.#compass.update(player, character, figure);
    this.#compass.visible = this.shot !== "side";
    if (this.debug.visible) this.debug.update(character, figure);
  }

  /** If the journey fails, the visitor stays where they are. */
  async #go<Next extends Place>(journey: Promise<Next>): Promise<Next | undefined> {
    const number = ++this.#journeys;
    const next = await journey;
    if (number !== this.#journeys) {
      next.dispose();
      return undefined;
    }
    this.leave();
    this.headset.attach(next.player, this.course.roamer);
    this.place = next;
    this.stage.scene.add(next.scenery);
    this.retune();
    return next;
  }
}
