import { Connection, init, Level, Loop, type Outcome, Rig, Slider, Teleporter, Turner } from "amble";
import { beforeAll, expect, test } from "vitest";
import { drive, FLOOR, FRAME, play, worldOf } from "./support/worlds.js";

beforeAll(() => init());

const near = (x: number, y: number, z: number) => ({
  x: expect.closeTo(x, 1),
  y: expect.closeTo(y, 1),
  z: expect.closeTo(z, 1),
});
const head = { position: [0, 1.6, 0] } as const;

test("a world says what each event did", () => {
  const hero = worldOf(FLOOR).spawn({ untrusted: true, limits: { locomotion: true } });
  const step = { translation: "relative", pose: { position: [0.3, 0, 0] } } as const;
  drive(hero, 1, { events: [step, { translation: "absolute", pose: { position: [9, 0, 0] } }, { action: "game3" }] });
  expect(hero.world.getOutcomes()).toMatchObject([
    { character: hero.id, event: { translation: "relative" }, moved: near(0.3, 0, 0), verdict: "accepted" },
    { moved: near(0, 0, 0), verdict: "disabled" },
    { event: { action: "game3" } },
  ]);
});

test("the look has a roll, and the body a pitch and a roll", () => {
  const hero = worldOf(FLOOR).spawn({ look: { freeze: ["x"] } });
  drive(hero, 10, { roll: 45, pitch: 20 });
  expect(hero.state).toMatchObject({ pitch: 0, roll: 45, look: { roll: 45 } });
  hero.setRotation(90, -45, 22.5);
  drive(hero, 10);
  expect(hero.state).toMatchObject({ yaw: 90, pitch: -45, roll: 22.5 });
  hero.respawn([3, 0, 4], 180);
  expect(hero.state).toMatchObject({ position: near(3, 0, 4), yaw: 180, pitch: 0, roll: 0, look: { yaw: -180 } });
});

test("a plain rig flies, turns about the head, and teleports on a level", () => {
  const rig = new Rig({ floor: { position: [0, 0, 5] }, terrain: new Level(FLOOR) });
  rig.track({ head: { position: [1, 1.6, 0] }, rightHand: { position: [1, 1, 0] } });
  new Turner(rig, { snap_degrees: 90 }).update("select", 1);
  rig.queueLocomotion({ translation: "velocity", pose: { position: [0, 5, 0] } });
  const outcomes: Outcome[] = [];
  rig.step(0.2, (outcome) => outcomes.push(structuredClone(outcome)));
  expect(outcomes).toMatchObject([{ moved: near(0, 1, 0) }, { event: { rotation: "relative" } }]);
  expect([rig.player.head.position, rig.playSpace.position]).toEqual([near(1, 2.6, 5), near(1, 1, 4)]);

  const teleporter = new Teleporter(rig);
  teleporter.update("select");
  teleporter.update("normal");
  rig.step(FRAME);
  expect(rig.player.feet).toEqual(near(1 + 9 * Math.sqrt(4 / 9.81), 0, 5));
});

test("a handler of one's own hears the broadcasters, with curves of one's own", () => {
  const heard: number[] = [];
  const connection = new Connection(({ pose, spin }) => heard.push(pose.position.z + spin.y));
  connection.place({ feet: [0, 0, 0], up: [0, 1, 0], head, leftHand: head, rightHand: head });
  const turner = new Turner(connection, { mode: "smooth", speed: 80, curve: (x) => x ** 3 });
  new Slider(connection, { dead_zone: 0, speed: 4, curve: Math.sqrt }).update([0, 0.25]);
  turner.update("select", 0.5);
  connection.tick();
  turner.configure({ curve: "linear" });
  connection.tick();
  expect(heard).toEqual([-10, -2, -40, -2].map((x) => expect.closeTo(x, 9)));
  expect(() => turner.configure({ curve: () => Number.NaN })).toThrow("curve");
});

test("a teleport check has the last word", () => {
  const loop = new Loop(worldOf(FLOOR).spawn());
  const teleporter = new Teleporter(loop);
  for (const [limit, refusal] of [
    [-3, "range"],
    [-9, undefined],
  ] as const) {
    teleporter.check = ({ target }) => (target.position.z < limit ? "range" : undefined);
    teleporter.update("select");
    expect(teleporter.refusal).toBe(refusal);
    teleporter.update("normal");
    play(loop, 2);
    expect(loop.eyes.position.z < -3).toBe(!refusal);
  }
});
