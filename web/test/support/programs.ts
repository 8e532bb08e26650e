import { execFile } from "node:child_process";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { inject } from "vitest";

export const WEB = join(import.meta.dirname, "../..");

/** Runs a program to its end and returns what it printed. */
export async function run(folder: string, program: string, args: string[], env: object = {}): Promise<string> {
  const options = { cwd: folder, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}${error.stdout ?? ""}`);
  });
  return stdout;
}

/** Returns a new folder, which is removed after the tests. */
export function scratchFolder(): Promise<string> {
  return mkdtemp(join(inject("scratch"), "test-"));
}

/** Builds one of the programs in test/go, and returns its path. */
export async function buildGo(name: string, flags: string[] = [], env: object = {}): Promise<string> {
  const path = join(await scratchFolder(), name);
  await run(WEB, "go", ["build", ...flags, "-o", path, `./test/go/${name}`], env);
  return path;
}
