// A player among crates that Rapier simulates. Run it with: make crates

import RAPIER from "@dimforge/rapier3d-compat";
import { init, KeyboardControls, Loop, World } from "amble";
import { applyPose, levelFromObject } from "amble/three";
import * as THREE from "three";
import { Crates } from "./crates.js";

await Promise.all([init(), RAPIER.init()]);

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(60);
const scene = new THREE.Scene();
scene.background = new THREE.Color("lightskyblue");
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(3, 5, 4);

const painted = (shape: THREE.BufferGeometry, color: string) =>
  new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color }));
const floor = painted(new THREE.BoxGeometry(100, 2, 100).translate(0, -1, 0), "darkseagreen");
const figure = painted(new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0), "royalblue");
scene.add(floor, figure, sun, new THREE.HemisphereLight(), new THREE.GridHelper(100, 50).translateY(0.01));

const world = new World(levelFromObject(floor));
const hero = world.spawn({ mass: 80, movement: "adventure", ability: [{ type: "mantle" }] });
const crates = new Crates(hero);
const player = new Loop(hero, {
  devices: [new KeyboardControls(renderer.domElement)],
  beforeStep: () => crates.step(),
});

function addCrate(x: number, base: number, z: number, width: number, height: number) {
  const crate = crates.add({ x, y: base + height / 2, z }, { x: width / 2, y: height / 2, z: width / 2 });
  const mesh = painted(new THREE.BoxGeometry(width, height, width), "peru");
  mesh.add(new THREE.LineSegments(new THREE.EdgesGeometry(mesh.geometry), new THREE.LineBasicMaterial({ color: 0 })));
  scene.add(mesh);
  return { ...crate, mesh };
}

const yard = {
  loose: addCrate(0, 0, -3, 0.8, 0.8),
  pillar: addCrate(3, 0, -3, 0.6, 2.4),
  heavy: addCrate(-3, 0, -3, 2, 0.9),
  lower: addCrate(6, 0, -5, 1, 1),
  upper: addCrate(6, 1, -5, 0.8, 0.8),
};

function frame(seconds: number) {
  player.frame(seconds);
  const drawn = player.figure();
  if (drawn) applyPose(figure, drawn.body);
  for (const { mesh, platform } of Object.values(yard)) applyPose(mesh, player.platform(platform.id) ?? platform.pose);
  applyPose(camera, player.eyes);
  camera.translateX(1.2).translateY(0.8).translateZ(5);
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let last = performance.now();
renderer.setAnimationLoop((time) => {
  frame(Math.max(time - last, 0) / 1000);
  last = time;
  renderer.render(scene, camera);
});

// For the console, and for the test.
const game = { hero, yard, frame, renderer, scene, camera };
Object.assign(window, { game });
export type Game = typeof game;
