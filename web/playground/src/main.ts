import { init } from "amble";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { fetchCourse } from "./course.js";
import { Game } from "./game.js";
import { readOptions } from "./options.js";
import { loadBlobModel } from "./scene/blob.js";
import { Stage } from "./scene/stage.js";
import { complain, find } from "./ui/dom.js";
import { Hud } from "./ui/hud.js";

declare global {
  /** For the browser's console, and for tests. */
  var playground: Game;
}

async function start(): Promise<void> {
  const options = readOptions(location.search);
  const stage = new Stage(find<HTMLCanvasElement>("#stage"), options.cheap);
  const [course, blob, hero] = await Promise.all([
    fetchCourse(),
    loadBlobModel("blob.glb"),
    new GLTFLoader().loadAsync("hero.glb"),
    init("playground.wasm"),
  ]);
  const game = new Game(stage, course, { blob, hero }, options);
  const hud = new Hud(game);
  globalThis.playground = game;
  // Or the others would see a blob that waits for this page to reconnect.
  window.addEventListener("pagehide", () => game.leave());

  await game.join();

  // Not the time that the loop is given, whose clock may change on entering VR.
  let last = performance.now();
  stage.renderer.setAnimationLoop(() => {
    const now = performance.now();
    const seconds = (now - last) / 1000;
    last = now;
    game.frame(seconds);
    hud.update(seconds);
  });
}

start().catch(complain("The playground cannot start"));
