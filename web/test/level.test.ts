import { Hit, init, Level, World } from "amble";
import { applyPose, geometryFromLevel, levelFromObject, platformFromObject } from "amble/three";
import * as THREE from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { drive, FLOOR, WALL, worldOf } from "./support/worlds.js";

beforeAll(() => init());

const topAt = (level: Level | World, x: number, z: number) => level.raycast([x, 50, z], [0, -100, 0]);

test("a skinned mesh collides where its bones put it, wherever they and it are", () => {
  const geometry = new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  geometry.setAttribute("skinIndex", new THREE.Uint8BufferAttribute(new Uint8Array(16), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(Array(4).fill([1, 0, 0, 0]).flat(), 4));
  const [mesh, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
  const scene = new THREE.Scene().add(mesh, new THREE.Group().add(bone));
  mesh.bind(new THREE.Skeleton([bone]));
  mesh.position.set(9, 9, 9);
  for (const object of [scene, mesh]) {
    bone.position.y += 2;
    expect(topAt(levelFromObject(object), 0, 0)?.point.y).toBeCloseTo(bone.position.y);
  }
});

describe("a level", () => {
  const vertices = [0, 1, 0, 4, 1, 0, 0, 1, 4];

  test("is the same from any kind of array, from its mesh and from its bytes", () => {
    const plain = new Level({ vertices });
    expect(new Level({ vertices: Float32Array.from(vertices), indices: Uint16Array.of(0, 1, 2) }).hash()).toBe(
      plain.hash(),
    );

    const level = new Level([FLOOR, WALL, { vertices, layers: [7], surfaces: [1], surfaceNames: ["", "ice"] }]);
    for (const copy of [new Level(level.toMesh()), Level.fromBytes(level.toBytes())]) {
      expect([copy.hash(), copy.triangleCount]).toEqual([level.hash(), 25]);
      expect(topAt(copy, 1, 1)).toMatchObject({ surface: "ice", layer: 7, triangle: 24, distance: 49 });
    }
    expect(level.hash()).not.toBe(plain.hash());
  });

  test("takes terrain as 16-bit heights or as any numbers", () => {
    const terrain = {
      columns: 3,
      origin: [10, 1, 0],
      holes: [0, 1],
      surfaces: [1, 0],
      surfaceNames: ["", "mud"],
    } as const;
    const whole = new Level([
      FLOOR,
      { ...terrain, heights: Uint16Array.of(0, 65535, 0, 0, 65535, 0), size: [4, 6, 2] },
    ]);
    const any = new Level([FLOOR, { ...terrain, heights: [0, 2, 0, 0, 2, 0], size: [4, 3, 2] }]);
    expect(any.hash()).toBe(whole.hash());
    expect(topAt(whole, 11, 0.5)).toMatchObject({ surface: "mud", distance: expect.closeTo(46) });
    expect(topAt(whole, 13, 0.5)?.distance).toBeCloseTo(50);
    expect(whole.toMesh().indices.length).toBe(3 * 14);
    expect(() => new Level({ heights: [0, 0, 0], columns: 2, size: [1, 1, 1] })).toThrow("3 heights in 2 columns");
  });

  test("answers casts and overlaps, into the caller's objects", () => {
    const level = new Level([FLOOR, WALL]);
    const hit = new Hit();
    expect(level.cast({ a: [0, 1, 0], radius: 0.5 }, [0, 0, -9], {}, hit)).toBe(hit);
    expect(hit).toMatchObject({ distance: expect.closeTo(4.5), normal: { z: expect.closeTo(1) }, surface: "brick" });
    expect(level.raycast([0, 1, 0], [0, 0, -9], { ignore_layers: [3] })).toBeUndefined();

    const hits = [hit, new Hit(), new Hit()];
    level.overlap({ a: [9, 0.25, 0], b: [9, 2, 0], radius: 0.5 }, {}, hits);
    expect(hits).toMatchObject([{ distance: expect.closeTo(-0.25), surface: "grass" }]);
    expect(hits[0]).toBe(hit);
  });

  test("in a world, has characters too if asked", () => {
    const world = worldOf(FLOOR);
    const hero = world.spawn();
    expect(topAt(world, 0, 0)?.id).toBe(0);
    expect(world.raycast([0, 9, 0], [0, -20, 0], { characters: true })).toMatchObject({ id: hero.id, triangle: -1 });
    expect(world.overlap(hero.capsule, { characters: true, ignore: hero.id })).toEqual([]);
  });
});

describe("three.js", () => {
  const cube = (name = "") => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ name }));

  test("objects count where they stand, under moved and mirrored parents, seen or not", () => {
    const [scene, parent, child, decor] = [new THREE.Scene(), new THREE.Group(), cube("stone"), cube()];
    parent.position.set(10, 0, 0);
    parent.scale.set(-2, 4, 2);
    child.position.x = 1;
    child.visible = false;
    scene.add(parent.add(child), decor, new THREE.AxesHelper(), new THREE.PointLight());

    const level = levelFromObject(scene, { skip: (object) => object === decor, layer: () => 5 });
    expect(level.triangleCount).toBe(12);
    expect(topAt(level, 8, 0)).toMatchObject({ point: { y: 2 }, surface: "stone", layer: 5 });
    expect(levelFromObject(child).bounds).toEqual(level.bounds);
    expect(geometryFromLevel(level).getAttribute("normal").count).toBe(36);
  });

  test("each instance counts", () => {
    const { geometry, material } = cube();
    const instanced = new THREE.InstancedMesh(geometry, material, 2);
    instanced.setMatrixAt(1, new THREE.Matrix4().makeTranslation(5, 1, 0));
    const batched = new THREE.BatchedMesh(4, 100, 100, material);
    batched.addGeometry(new THREE.BoxGeometry(9, 9, 9));
    const shape = batched.addGeometry(geometry);
    const [gone, , moved] = [0, 1, 2].map(() => batched.addInstance(shape));
    batched.setMatrixAt(moved, new THREE.Matrix4().makeTranslation(5, 1, 0)).deleteInstance(gone);

    for (const level of [levelFromObject(instanced), levelFromObject(batched)]) {
      expect([level.triangleCount, topAt(level, 0, 0)?.point.y, topAt(level, 5, 0)?.point.y]).toEqual([24, 0.5, 1.5]);
    }
  });

  test("a BatchedMesh that cannot be read is an error", () => {
    const batched = new THREE.BatchedMesh(1, 100, 100);
    batched.addInstance(batched.addGeometry(new THREE.BoxGeometry()));
    const scene = new THREE.Scene().add(cube(), batched);
    batched.getGeometryIdAt = () => {
      throw new Error("out of ink");
    };
    expect(() => levelFromObject(scene)).toThrow("out of ink");
    Object.assign(batched, { getGeometryRangeAt: undefined });
    expect(() => levelFromObject(scene)).toThrow("needs three.js r169 or later");
  });

  test("only the finest level of an LOD counts", () => {
    const lod = new THREE.LOD().addLevel(new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3)), 50).addLevel(cube(), 0);
    expect(topAt(levelFromObject(lod), 0, 0)?.point.y).toBe(0.5);
  });

  test("groups, draw ranges, morphs and packed attributes are read as they are drawn", () => {
    const names = ["east", "west", "top", "bottom", "south", "north"];
    const die = new THREE.Mesh(
      new THREE.BoxGeometry(),
      names.map((name) => new THREE.MeshBasicMaterial({ name })),
    );
    die.geometry.setDrawRange(6, 12);
    expect([levelFromObject(die).triangleCount, topAt(levelFromObject(die), 0.1, 0)?.surface]).toEqual([4, "top"]);

    const full = 32767;
    const packed = new THREE.InterleavedBuffer(Int16Array.of(0, 0, 0, 9, full, 0, 0, 9, 0, 0, full, 9), 4);
    const geometry = new THREE.BufferGeometry().setAttribute(
      "position",
      new THREE.InterleavedBufferAttribute(packed, 3, 0, true),
    );
    geometry.morphAttributes.position = [new THREE.Float32BufferAttribute([0, 2, 0, 1, 2, 0, 0, 2, 1], 3)];
    const morphed = new THREE.Mesh(geometry);
    morphed.morphTargetInfluences = [0.5];
    expect(levelFromObject(morphed).bounds).toEqual({ min: { x: 0, y: 1, z: 0 }, max: { x: 1, y: 1, z: 1 } });
  });

  test("a platform starts where its object stands, and spins about it", () => {
    const deck = cube();
    deck.position.set(10, 3, 0);
    deck.scale.set(4, 1, 4);
    const world = new World(new Level([]), { gravity: new THREE.Vector3(0, -10, 0) });
    const platform = platformFromObject(world, deck, { spin: 90, velocity: { x: 0, y: 1, z: 0 } });
    const rider = world.spawn({ position: new THREE.Vector3(11, 3.5, 0) });
    drive(rider, 60);
    applyPose(deck, platform.pose);
    expect(deck.position.distanceTo({ x: 10, y: 4, z: 0 })).toBeCloseTo(0);
    expect(deck.localToWorld(new THREE.Vector3(0.25, 0.5, 0)).distanceTo(rider.state.position)).toBeCloseTo(0, 1);
  });

  test("what has no triangles is refused", () => {
    expect(() => levelFromObject(new THREE.Group())).toThrow("no triangles");
    expect(() => levelFromObject({ scene: cube() } as never)).toThrow("such as gltf.scene");
  });
});
