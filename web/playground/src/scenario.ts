import type { Course } from "./course.js";
import { BLEND, type Tuning } from "./tuning.js";

/** Returns a scenario file with the tuning, and a short walk that shows it off. */
export function toScenario(tuning: Tuning, { settings, roamer }: Course): string {
  const { radius, up_turn_speed } = roamer;
  const at = (seconds: number) => Math.round(seconds * settings.rate) + 1;
  return [
    "# Tuned in the amble playground. Play it with: amble run FILE --plot walk.png",
    keys({ ...settings, ticks: 6 * settings.rate }),
    '# For a level of your own, replace the box with: file = "level.glb"',
    entry("[[level]]", {
      box: [
        [-100, -1, -100],
        [100, 0, 100],
      ],
    }),
    entry("[[character]]", { name: "blob", movement: tuning.movement, radius, up_turn_speed, ...tuning.dials }),
    entry("[[character.ability]]", { type: "restrict_rotation", ...tuning.grid }),
    entry("[character.blend]", { ...BLEND, damping: tuning.damping }),
    entry("[[character.script]]", { tick: at(0), move: [0, 1] }),
    entry("[[character.script]]", { tick: at(1), action: "jump" }),
    entry("[[character.script]]", { tick: at(2), move: [0.8, 0.6] }),
    entry("[[character.script]]", { tick: at(3), move: [0, -1], action: "run" }),
    entry("[[character.script]]", { tick: at(5), move: [0, 0] }),
  ].join("\n");
}

function entry(header: string, values: object): string {
  return `${header}\n${keys(values)}`;
}

/** Finite numbers, booleans, plain words and lists of those are spelled alike in JSON and TOML. */
function keys(values: object): string {
  return Object.entries(values)
    .map(([key, value]) => `${key} = ${JSON.stringify(value).replaceAll(",", ", ")}\n`)
    .join("");
}
