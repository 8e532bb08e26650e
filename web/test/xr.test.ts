import { init, Loop, XRControls } from "amble";
import { beforeAll, expect, test } from "vitest";
import { FLOOR, play, worldOf } from "./support/worlds.js";

beforeAll(() => init());

interface Source {
  handedness: XRHandedness;
  targetRayMode: string;
  /** Here it is the height of the hand, and null while tracking is lost. */
  targetRaySpace: number | null;
  gamepad?: { axes: number[]; buttons: { pressed: boolean }[] };
}

const source = (handedness: XRHandedness, more: Partial<Source> = {}): Source => ({
  handedness,
  targetRayMode: "tracked-pointer",
  targetRaySpace: 1,
  ...more,
});
const controller = (handedness: XRHandedness, axes: number[], pressed = -1) =>
  source(handedness, { gamepad: { axes, buttons: [0, 1, 2].map((i) => ({ pressed: i === pressed })) } });

/** As much of WebXR as the controls read. */
function headset(...inputSources: Source[]) {
  const poseAt = (y: number | null) =>
    y === null ? null : { transform: { position: { x: 0, y, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } } };
  const session = Object.assign(new EventTarget(), { inputSources, visibilityState: "visible" });
  const frame = { session, getViewerPose: () => poseAt(1.6), getPose: poseAt };
  const space = new EventTarget();
  const hero = worldOf(FLOOR).spawn();
  const loop = new Loop(hero);
  const controls = new XRControls(loop, { getFrame: () => frame, getReferenceSpace: () => space });
  loop.devices.push(controls);
  play(loop, 2);
  const fire = (inputSource: Source, ...types: string[]) => {
    for (const type of types) session.dispatchEvent(Object.assign(new Event(type), { inputSource }));
  };
  return { hero, loop, controls, session, fire };
}

test.each([
  ["none", ["select", "selectend"], -4],
  ["left", ["select", "selectend"], -4],
  ["right", ["selectend"], 0],
] as const)("a transient pinch of hand %s that ends in %j", (handedness, ending, z) => {
  const { hero, loop, controls, session, fire } = headset();
  const pinch = source(handedness, { targetRayMode: "transient-pointer" });
  session.inputSources.push(pinch);
  fire(pinch, "selectstart");
  play(loop, 3);
  expect(controls.teleporter.arcLength).toBeGreaterThan(2);
  fire(pinch, ...ending);
  session.inputSources.pop();
  play(loop, 3);
  expect([hero.state.position.z, controls.teleporter.arcLength]).toEqual([expect.closeTo(z, 0), 0]);
});

test("touchpads move, turn and press", () => {
  const { hero, loop } = headset(controller("left", [0, -1]), controller("right", [1, 0], 2));
  play(loop, 10);
  expect(hero.state).toMatchObject({ frameYaw: expect.closeTo(45), grounded: false });
  expect(hero.state.position.x).toBeGreaterThan(0.3);
});

test("a pose that is lost is not a stick that is let go", () => {
  const right = controller("right", [0, 0, 1, 0]);
  const { hero, loop } = headset(right);
  for (const height of [null, 1]) {
    right.targetRaySpace = height;
    play(loop, 3);
  }
  expect(hero.state.frameYaw).toBeCloseTo(45);
});

test("a source without handedness leaves the right hand alone", () => {
  const gaze = source("none", { targetRayMode: "gaze", targetRaySpace: 1.6 });
  for (const order of [1, -1]) {
    const sources = [controller("right", [0, 0, 1, 0]), gaze];
    const { hero, loop } = headset(...(order > 0 ? sources : sources.reverse()));
    expect([hero.state.frameYaw, loop.figure()?.rightHand.position.y]).toEqual([
      expect.closeTo(45),
      expect.closeTo(1, 1),
    ]);
  }
});

test("the system's menu cancels a teleport", () => {
  const right = controller("right", [0, 0, 0, -1]);
  const { hero, loop, session } = headset(right);
  session.visibilityState = "visible-blurred";
  right.gamepad?.axes.fill(0);
  play(loop, 3);
  session.visibilityState = "visible";
  play(loop, 3);
  expect(hero.state.position.z).toBeCloseTo(0);
});
