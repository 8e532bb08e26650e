import { Button, init, Level, Snapshot, World, type WorldEvent } from "amble";
import { beforeAll, describe, expect, test } from "vitest";
import { drive, FLOOR, WALL, worldOf } from "./support/worlds.js";

beforeAll(() => init());

describe("a character", () => {
  test("walks at its speed, the way that it looks", () => {
    const hero = worldOf(FLOOR).spawn({ walk_speed: 3, acceleration: Infinity });
    drive(hero, 60, { move: [0, 1], yaw: 90 });
    expect(hero.state.position.x).toBeCloseTo(3, 1);
    expect(hero.state).toMatchObject({ grounded: true, yaw: 90, look: { yaw: 90 }, ground: { surface: "grass" } });
  });

  test("is stopped by a wall unless it ignores the layer", () => {
    const world = worldOf(FLOOR, WALL);
    const [solid, ghost] = [world.spawn(), world.spawn({ ignore_layers: [3] })];
    drive(solid, 120, { move: { x: 0, y: 1 } });
    drive(ghost, 120, { move: { x: 0, y: 1 } });
    expect(solid.state.position.z).toBeCloseTo(-4.7, 1);
    expect(ghost.state.position.z).toBeLessThan(-7);
  });

  test("keeps its look when an input names none, and drops a stale one", () => {
    const hero = worldOf(FLOOR).spawn({ yaw: 45 });
    drive(hero, 2);
    expect(hero.state.yaw).toBe(45);
    hero.forceLook(180);
    drive(hero, 30, { yaw: 10, lookVersion: 1 });
    expect(hero.state).toMatchObject({ yaw: 180, look: { version: 2 } });
  });

  test("takes locomotion events and tracking", () => {
    const hero = worldOf(FLOOR).spawn();
    const tracking = { head: { position: [0, 1.6, 0] } } as const;
    drive(hero, 1, { tracking, events: [{ translation: "absolute", pose: { position: [4, 0, 2] } }] });
    expect(hero.state).toMatchObject({ tracked: true, position: { x: expect.closeTo(4), z: expect.closeTo(2) } });
  });

  test("has abilities and states", () => {
    const hero = worldOf(FLOOR).spawn({
      ability: [
        { type: "dash", speed: 20 },
        { type: "restrict_rotation", enabled: false },
      ],
      state: [{ name: "wading", walk_speed: 1, restrict_rotation: { enabled: true, restriction: 90 } }],
    });
    drive(hero, 2, { pressed: Button.game(0) });
    expect(hero.abilityActive("dash")).toBe(true);
    expect(hero.state.velocity.z).toBeCloseTo(-20);
    expect(hero.stopAbility("dash")).toBe(true);

    hero.setPreset("wading", true);
    drive(hero, 60, { move: [0, 1], yaw: 80 });
    expect(hero.presetActive("wading")).toBe(true);
    expect(Math.hypot(hero.state.velocity.x, hero.state.velocity.z)).toBeCloseTo(1);
    expect(hero.state.yaw).toBe(90);
  });

  test("turns to a target, and goes by another look", () => {
    const world = worldOf(FLOOR);
    const guard = world.spawn({ ability: [{ type: "rotate_towards" }] });
    guard.setTarget(world.spawn({ position: [5, 0, 0] }));
    drive(guard, 60);
    expect(guard.state.yaw).toBeCloseTo(90);
    guard.setTarget([0, 0, 5]);
    drive(guard, 60);
    expect(guard.state.yaw).toBeCloseTo(180);

    const snapped = world.spawn({ ability: [{ type: "restrict_rotation", restriction: 90, relative_to_look: true }] });
    snapped.setLookSource(20);
    drive(snapped, 5);
    expect(snapped.state.yaw).toBeCloseTo(20);
  });
});

describe("a world", () => {
  test("tells listeners what happened, until they stop listening", () => {
    const world = worldOf(FLOOR);
    const door = world.addTrigger({
      name: "tür 🚪",
      box: [
        [-1, 0, -3],
        [1, 2, -2],
      ],
    });
    const hero = world.spawn();
    const heard: WorldEvent[] = [];
    const stop = world.on("any", (event) => heard.push({ ...event }));
    drive(hero, 35, { move: [0, 1] });
    stop();
    drive(hero, 60, { move: [0, 1] });
    expect(heard.filter(({ other }) => other === door)).toMatchObject([
      { kind: "enter", name: "tür 🚪", character: hero.id, replayed: false },
    ]);
  });

  test("lets a listener give commands and step", () => {
    const world = worldOf(FLOOR);
    const fallers = [100, 200].map((x) => world.spawn({ position: [x, 0, 0] }));
    world.on("out_of_bounds", (event) => {
      world.character(event.character)?.teleport([0, 0, 0]);
      world.step();
    });
    for (let i = 0; i < 180; i++) world.step();
    expect(fallers.map(({ state }) => state.grounded)).toEqual([true, true]);
  });

  test("carries riders on platforms", () => {
    const world = worldOf();
    const deck = world.addPlatform(
      new Level({
        box: [
          [-2, -1, -2],
          [2, 0, 2],
        ],
      }),
      { velocity: [2, 0, 0] },
    );
    const hero = world.spawn();
    drive(hero, 60);
    expect(deck.pose.position.x).toBeCloseTo(2);
    expect(hero.state).toMatchObject({ position: { x: expect.closeTo(2, 1) }, ground: { platform: deck.id } });

    deck.moveTo({ position: [2, 0.1, 0] });
    drive(hero, 1);
    expect(hero.state.position.y).toBeCloseTo(0.1, 1);
    deck.enabled = false;
    drive(hero, 30);
    expect([deck.enabled, hero.state.grounded]).toEqual([false, false]);
    expect(world.getPlatforms()).toEqual([deck]);
    expect(deck.getShape().triangleCount).toBe(12);
  });

  test("removes a platform by itself or by its ID", () => {
    const world = worldOf(FLOOR);
    const [first, second, third] = [1, 2, 3].map(() => world.addPlatform(world.getLevel()));
    world.remove(first);
    world.remove(third.id);
    expect(world.getPlatforms().map(({ id }) => id)).toEqual([second.id]);
  });

  test("packs its characters for a crowd", () => {
    const world = worldOf(FLOOR);
    const [gone, walker] = [world.spawn(), world.spawn({ position: [1, 0, 2], yaw: 30 })];
    expect(world.packCharacters()).toHaveLength(12);
    world.remove(gone);
    const flier = world.spawn({ position: [3, 4, 5] });
    expect([...world.packCharacters()]).toEqual([
      walker.id,
      1,
      walker.state.position.y,
      2,
      30,
      1,
      flier.id,
      3,
      4,
      5,
      0,
      0,
    ]);
  });

  test("has gravity fields until they are removed", () => {
    const world = new World(new Level([]), { gravity: [0, -5, 0] });
    const field = world.addGravityField({ center: [0, 0, 0], radius: 10, strength: 7 });
    expect(world.gravityAt([3, 0, 0]).x).toBeCloseTo(-7);
    world.remove(field);
    expect({ ...world.gravityAt([3, 0, 0]) }).toEqual({ x: 0, y: -5, z: 0 });
    expect(world.getSettings()).toEqual({ rate: 60, gravity: [0, -5, 0] });
  });

  test("is put back by a snapshot, also from its bytes into another world", () => {
    const world = worldOf(FLOOR);
    const hero = world.spawn();
    drive(hero, 10, { move: [1, 0], held: Button.jump });
    const saved = world.save();
    drive(hero, 20, { move: [0, 1] });
    expect(saved.diff(world.save())).toMatch(/tick is 10 in one and 30/);

    const other = worldOf(FLOOR);
    other.restore(Snapshot.fromBytes(saved.toBytes()));
    expect([other.tick, saved.tick, saved.diff(other.save())]).toEqual([10, 10, undefined]);
    drive(other.getCharacters()[0], 20, { move: [0, 1] });
    expect(other.hash()).toBe(world.hash());
    expect(() => worldOf(WALL).restore(saved)).toThrow(/level/);
  });

  test("plays what a journal noted", () => {
    const [world, other] = [worldOf(FLOOR), worldOf(FLOOR)];
    const journal = world.newJournal();
    const hero = world.spawn();
    hero.impulse([1, 5, 0]);
    drive(hero, 30, { move: [1, 1] });
    other.play(journal.take());
    expect([other.tick, other.hash()]).toEqual([30, world.hash()]);
  });
});

test("a listener that throws costs no other its events", () => {
  const world = worldOf(FLOOR);
  const heard: number[] = [];
  world.on("teleport", () => {
    throw new Error("no speaker");
  });
  world.on("teleport", (event) => heard.push(event.character));
  const characters = [world.spawn(), world.spawn()];
  for (const character of characters) character.teleport([1, 0, 0]);
  expect(() => world.step()).toThrow("no speaker, and 1 more");
  expect(heard).toEqual(characters.map(({ id }) => id));
});
