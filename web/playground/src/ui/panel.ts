import type { Game } from "../game.js";
import { toScenario } from "../scenario.js";
import { DAMPING, defaultTuning, GRID_DIALS, MOVEMENTS, orderSpeeds, saveTuning } from "../tuning.js";
import { BlendPlot } from "./blendplot.js";
import { complain, find, make, plural, say, setText } from "./dom.js";
import { Fields } from "./fields.js";

const SCENARIO_FILE = "playground.toml";
/** A window, not a tab, so that both are in sight. */
const SECOND_WINDOW = "noopener,width=900,height=600";

const LINK_DIALS = [
  { key: "delay", label: "Delay", unit: " ms", min: 0, max: 500, step: 10, scale: 1000 },
  { key: "jitter", label: "Jitter", unit: " ms", min: 0, max: 100, step: 5, scale: 1000 },
  { key: "loss", label: "Loss", unit: "%", min: 0, max: 40, step: 1, scale: 100 },
] as const;

/** The panel behind the Tune button. */
export class Panel {
  readonly #game: Game;
  readonly #element = find("#panel");
  readonly #plot = new BlendPlot();
  /** By the element that each fills. */
  readonly #fields = new Map<string, { refresh(): void }>();

  constructor(game: Game) {
    this.#game = game;
    this.#addTuning();
    const network = this.#fill("#network-fields", game.link, () => game.applyLink());
    for (const dial of LINK_DIALS) network.slider(dial.key, dial, dial.scale);
    this.#fill("#comfort-fields", game.headset.comfort, () => game.headset.applyComfort())
      .choice("turn", "Turning", { snap_at_start: "Snap", smooth: "Smooth" })
      .slider("snapDegrees", { label: "Snap angle", unit: "°", min: 15, max: 90, step: 15 })
      .choice("move", "Left stick", { slide: "Slide", step: "Step", none: "Nothing" })
      .toggle("vignette", "Vignette");
    game.headset.onComfortChange = () => this.#refresh();
    find("#export").onclick = () => this.#export();
    find("#reset").onclick = () => this.#reset();
    find("#spoiled").onclick = () => this.#mendLink();
    find("#second").onclick = () => window.open(location.href, "_blank", SECOND_WINDOW);
  }

  update(): void {
    const { blob } = this.#game;
    if (blob && !this.#element.hidden) this.#plot.draw(blob.tracker.dots, blob.weights);
  }

  /** Puts a second slider for a dial, if there is one with that key, beside the hint that names it. */
  showInHint(key: string): void {
    const fields = this.#fill("#hint-fields", this.#game.tuning.dials);
    for (const dial of this.#game.course.dials) if (dial.key === key) fields.slider(key, dial);
  }

  showLink(): void {
    const { room, link } = this.#game;
    const stats = room?.player.stats;
    const traffic =
      stats &&
      `${Math.round(1000 * stats.roundTrip)} ms round trip. The server has adjusted this page's prediction ${plural(stats.corrections, "time")}, as it does for each change of tuning.`;
    setText(find("#traffic"), traffic ?? "You are not in the room.");

    const harms = LINK_DIALS.filter(({ key }) => link[key] > 0).map(
      ({ key, unit, scale }) => `${Math.round(scale * link[key])}${unit} ${key}`,
    );
    find("#spoiled").hidden = !room || harms.length === 0;
    setText(find("#spoiled"), `Link spoiled: ${harms.join(", ")} ✕`);
  }

  #addTuning(): void {
    const { tuning, course } = this.#game;
    this.#fill("#movement-type", tuning).choice("movement", "Third person", MOVEMENTS);
    const movement = this.#fill("#movement-fields", tuning.dials);
    for (const dial of course.dials) movement.slider(dial.key, dial);
    this.#fill("#blend-fields", tuning).slider("damping", DAMPING);
    const grid = this.#fill("#grid-fields", tuning.grid).toggle("enabled", "Snap facing");
    for (const dial of GRID_DIALS) grid.slider(dial.key, dial);
    grid.toggle("relative_to_look", "Follow the look").toggle("smoothing", "Turn smoothly");
  }

  #fill<Target>(selector: string, target: Target, changed = (key: string) => this.#retune(key)): Fields<Target> {
    const fields = new Fields(selector, target, changed);
    this.#fields.set(selector, fields);
    return fields;
  }

  #refresh(): void {
    for (const fields of this.#fields.values()) fields.refresh();
  }

  #retune(changed = ""): void {
    orderSpeeds(this.#game.tuning, changed);
    saveTuning(this.#game.tuning);
    this.#refresh();
    try {
      this.#game.retune();
    } catch (error) {
      complain("Cannot tune")(error);
    }
  }

  /** In place, since the fields hold on to the parts. */
  #reset(): void {
    const { tuning, course } = this.#game;
    const { dials, grid, ...rest } = defaultTuning(course);
    Object.assign(tuning, rest);
    Object.assign(tuning.dials, dials);
    Object.assign(tuning.grid, grid);
    this.#retune();
    this.#mendLink();
  }

  #mendLink(): void {
    for (const { key } of LINK_DIALS) this.#game.link[key] = 0;
    this.#game.applyLink();
    this.#refresh();
  }

  #export(): void {
    const text = toScenario(this.#game.tuning, this.#game.course);
    make("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: SCENARIO_FILE }).click();
    say(`Play it with: amble run ${SCENARIO_FILE}`);
  }
}
