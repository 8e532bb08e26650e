import {
  nearestHeading,
  packRotator,
  quantizeRotator,
  Rotator,
  RotatorFollower,
  readRotator,
  unpackRotator,
  writeRotator,
} from "amble";
import { beforeAll, expect, test } from "vitest";
import { run, WEB } from "./support/programs.js";

type GoVec = { X: number; Y: number; Z: number; W?: number };
interface Case {
  share: number;
  rotators: string[];
  wires: string[];
  text: string;
  quat: Required<GoVec>;
  axes: [GoVec, GoVec, GoVec];
  rotated: GoVec;
  grid: [number, number, number];
  heading: number;
}

const vec = ({ X, Y, Z }: GoVec) => ({ x: X, y: Y, z: Z });
const close = (v: object) => Object.fromEntries(Object.entries(v).map(([key, x]) => [key, expect.closeTo(x, 12)]));

let cases: Case[];
beforeAll(async () => {
  cases = JSON.parse(await run(WEB, "go", ["run", "./test/go/angles"]));
});

test("rotators come out as in Go", () => {
  for (const { share, rotators, text, quat, axes, rotated } of cases) {
    const [a, b] = rotators.map(Rotator.parse);
    const follower = new RotatorFollower(a);
    for (let i = 0; i < 5; i++) follower.toward(b, new Rotator(7, -9000, 90000), 0.1);
    const [forward, right, up] = axes.map(vec);
    const made = [
      [a, b, a.add(b), a.sub(b), a.scale(share), a.div(share), a.normalize(), a.lerp(b, share), a.smoothLerp(b, share)],
      [follower.current, Rotator.fromQuat({ ...vec(quat), w: quat.W }), Rotator.fromDirection(forward)],
      [Rotator.fromAxes(forward, right, up), unpackRotator(packRotator(a)), unpackRotator(packRotator(a), true)],
      quantizeRotator(a, "byte_round"),
    ].flat();
    expect(made.map((rotator) => rotator.toFullString())).toEqual(rotators);
    expect([`${a}`, a.equals(Rotator.parse(text)), a.equals(a.add(new Rotator(0, 1)))]).toEqual([text, true, false]);
    expect(a.toQuat()).toEqual(close({ ...vec(quat), w: quat.W }));
    expect(a.rotate({ x: 1, y: 2, z: 3 })).toEqual(close(vec(rotated)));
    expect(a.unrotate(vec(rotated))).toEqual(close({ x: 1, y: 2, z: 3 }));
  }
});

test("their own conversions come back to the same direction", () => {
  for (const { rotators } of cases) {
    const a = Rotator.parse(rotators[0]);
    const { forward, right, up } = a.axes();
    expect(Rotator.fromAxes(forward, right, up).toFullString()).toBe(rotators[12]);
    expect(Rotator.fromDirection(a.toDirection()).toFullString()).toBe(rotators[11]);
  }
});

test("wire forms have Go's bits", () => {
  for (const { rotators, wires } of cases) {
    for (const [i, format] of (["short", "byte_round", "byte_floor"] as const).entries()) {
      const [data, rotator] = [Buffer.alloc(8), Rotator.parse(rotators[0])];
      const next = writeRotator(data, 5, rotator, format);
      expect(data.toString("hex")).toBe(wires[i]);
      expect(readRotator(data, 5, format)).toEqual({ rotator: quantizeRotator(rotator, format), next });
    }
  }
});

test("headings are snapped as in Go", () => {
  for (const { grid, heading } of cases) expect(nearestHeading(...grid)).toBe(heading);
});

test("bad text and short data are refused", () => {
  for (const text of ["1,2", "1,2,x", "1,2,3.5", "1,2,2147483648", "1,,3"]) {
    expect(() => Rotator.parse(text)).toThrow("three whole angles");
  }
  expect(() => readRotator(new Uint8Array([1]), 0, "short")).toThrow("no whole rotator");
  expect(() => writeRotator(new Uint8Array(2), 0, new Rotator(1), "short")).toThrow("no whole rotator");
});
