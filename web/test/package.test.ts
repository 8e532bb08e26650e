import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Character } from "amble";
import type { Browser } from "playwright-core";
import { build, createServer, type InlineConfig, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { launchChromium } from "./support/browser.js";
import { run, scratchFolder, WEB } from "./support/programs.js";

/** In the page: the example's own variables. */
declare const example: { hero: Character; camera: { position: { y: number } } };

const LOOPBACK = { host: "127.0.0.1", port: 0 };

let project: string;
let config: InlineConfig;
let browser: Browser;

beforeAll(async () => {
  project = await scratchFolder();
  config = { root: project, configFile: false, logLevel: "error", server: LOOPBACK, preview: LOOPBACK };
  const manual = await readFile(join(WEB, "../docs/browser.md"), "utf8");
  const [, source] = manual.match(/```js\n(.*?)```/s) ?? [];
  await writeFile(join(project, "main.ts"), `${source}\nObject.assign(window, { example: { hero, camera } });\n`);
  await writeFile(join(project, "index.html"), '<!doctype html><script type="module" src="/main.ts"></script>');
  await writeFile(join(project, "package.json"), '{ "type": "module" }');

  const [{ filename }] = JSON.parse(await run(WEB, "npm", ["pack", "--json", "--pack-destination", project]));
  // The other tests have the newest three.js.
  const others = ["three", "@types/three"].map(
    (name) => `${name}@${manifest.peerDependencies.three.replace(">=", "")}`,
  );
  await run(project, "npm", ["install", "--prefer-offline", "--no-audit", `./${filename}`, ...others]);
  browser = await launchChromium();
});

afterAll(() => browser?.close());

async function climbTheStairs(url = ""): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  const crashed = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(url);
  await Promise.race([crashed, page.waitForFunction(() => "example" in window)]);
  await page.keyboard.down("KeyW");
  // Only the upper steps put the eyes this high.
  const onTheStairs = () => example.hero.state.grounded && example.camera.position.y > 2.8;
  await Promise.race([crashed, page.waitForFunction(onTheStairs)]);
  expect(await page.evaluate(() => example.hero.state.position.z)).toBeLessThan(-5);
  await page.close();
}

test("the manual's example runs under Vite's dev server", async () => {
  const server = await (await createServer(config)).listen();
  await climbTheStairs(server.resolvedUrls?.local[0]).finally(() => server.close());
});

test("the manual's example runs when built", async () => {
  await build(config);
  const modules = (await readdir(join(project, "dist/assets"))).filter((name) => name.endsWith(".wasm"));
  expect(modules, "without the modules that it does not import").toHaveLength(1);
  const server = await preview(config);
  await climbTheStairs(server.resolvedUrls?.local[0]).finally(() => server.close());
});

test("the manual's example and the package's types pass strict TypeScript", async () => {
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--types", ""];
  expect(await run(project, join(WEB, "node_modules/.bin/tsc"), [...options, "main.ts"])).toBe("");
});

test("the tutorial's page passes TypeScript, and a build has the larger module that a page imports", async () => {
  const [, source] = (await readFile(join(WEB, "../docs/tutorial.md"), "utf8")).match(/```js\n(.*?)```/s) ?? [];
  await writeFile(join(project, "tutorial.ts"), source);
  const options = ["--noEmit", "--noImplicitAny", "false", "--module", "nodenext", "--target", "es2022", "--types", ""];
  expect(await run(project, join(WEB, "node_modules/.bin/tsc"), [...options, "tutorial.ts"])).toBe("");

  const input = join(project, "nav.ts");
  await writeFile(input, 'import { NAV_WASM } from "amble/nav"; console.log(NAV_WASM);');
  await build({ ...config, build: { outDir: "nav", rolldownOptions: { input } } });
  expect(await readdir(join(project, "nav/assets"))).toContainEqual(expect.stringMatching(/^amble-nav.*wasm$/));
});

test("the package runs in Node, and reads a BatchedMesh of the oldest three.js", async () => {
  const script = `
    import { init } from "amble";
    import { levelFromObject } from "amble/three";
    import { BatchedMesh, BoxGeometry } from "three";
    await init();
    const batched = new BatchedMesh(4, 100, 100);
    const box = batched.addGeometry(new BoxGeometry());
    const [gone] = [0, 1, 2].map(() => batched.addInstance(box));
    console.log(levelFromObject(batched.deleteInstance(gone)).triangleCount + "");`;
  expect(await run(project, process.execPath, ["--input-type=module", "--eval", script])).toBe("24\n");
});
