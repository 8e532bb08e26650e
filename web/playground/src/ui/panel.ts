import type { ClientStats } from "amble";
import type { Game } from "../game.js";
import { toScenario } from "../scenario.js";
import { defaultTuning } from "../tuning.js";
import { BlendPlot } from "./blendplot.js";
import { complain, find, make, plural, say, setText } from "./dom.js";
import { Fields } from "./fields.js";

const SCENARIO_FILE = "playground.toml";
/** A window, not a tab, so that both are in sight. */
const SECOND_WINDOW = "noopener,width=900,height=600";
/** A slider that is being dragged takes effect once it has rested for this long. */
const SETTLE_MILLISECONDS = 120;

/** The panel behind the Tune button. */
export class Panel {
  readonly #game: Game;
  readonly #element = find("#panel");
  readonly #traffic = find("#traffic");
  readonly #plot = new BlendPlot();
  #settling = 0;

  constructor(game: Game) {
    this.#game = game;
    this.#showTuning();
    this.#showComfort();
    game.headset.onComfortChange = () => this.#showComfort();
    new Fields("#network-fields", game.link, () => game.applyLink())
      .slider("delay", { label: "Delay", unit: " ms", min: 0, max: 500, step: 10 }, 1000)
      .slider("jitter", { label: "Jitter", unit: " ms", min: 0, max: 100, step: 5 }, 1000)
      .slider("loss", { label: "Loss", unit: "%", min: 0, max: 40, step: 1 }, 100);
    find("#export").onclick = () => this.#export();
    find("#reset").onclick = () => {
      game.tuning = defaultTuning(game.course);
      this.#showTuning();
      this.#retune();
    };
    find("#second").onclick = () => window.open(location.href, "_blank", SECOND_WINDOW);
  }

  update(): void {
    const { blob } = this.#game;
    if (blob && !this.#element.hidden) this.#plot.draw(blob.tracker.dots, blob.weights);
  }

  showTraffic(stats: ClientStats | undefined): void {
    const traffic =
      stats &&
      `${Math.round(1000 * stats.roundTrip)} ms round trip, ${plural(stats.corrections, "correction")}. A change of tuning counts as one.`;
    setText(this.#traffic, traffic ?? "You are not in the room.");
  }

  #showTuning(): void {
    const { tuning, course } = this.#game;
    const retune = () => this.#retune();
    new Fields("#blend-fields", tuning, retune).slider(
      "damping",
      { label: "Damping", unit: " ms", min: 0, max: 300, step: 10 },
      1000,
    );
    new Fields("#grid-fields", tuning.grid, retune)
      .toggle("enabled", "Snap facing")
      .slider("restriction", { label: "Spacing", unit: "°", min: 15, max: 180, step: 15 })
      .slider("offset", { label: "Offset", unit: "°", min: 0, max: 90, step: 2.5 })
      .toggle("relative_to_look", "Follow the look")
      .toggle("smoothing", "Turn smoothly");
    new Fields("#movement-type", tuning, retune).choice("movement", "Third person", {
      adventure: "Face the move",
      strafe: "Face the look",
      free_look: "Keep facing",
      tank: "Steer like a tank",
    });
    const dials = new Fields("#movement-fields", tuning.dials, retune);
    for (const dial of course.dials) dials.slider(dial.key, dial);
  }

  #showComfort(): void {
    const { headset } = this.#game;
    new Fields("#comfort-fields", headset.comfort, () => headset.applyComfort())
      .choice("turn", "Turning", { snap_at_start: "Snap", smooth: "Smooth" })
      .slider("snapDegrees", { label: "Snap angle", unit: "°", min: 15, max: 90, step: 15 })
      .choice("move", "Left stick", { slide: "Slide", step: "Step", none: "Nothing" })
      .toggle("vignette", "Vignette");
  }

  #retune(): void {
    window.clearTimeout(this.#settling);
    this.#settling = window.setTimeout(() => {
      try {
        this.#game.retune();
      } catch (error) {
        complain("Cannot tune")(error);
      }
    }, SETTLE_MILLISECONDS);
  }

  #export(): void {
    const text = toScenario(this.#game.tuning, this.#game.course);
    make("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: SCENARIO_FILE }).click();
    say(`Play it with: amble run ${SCENARIO_FILE}`);
  }
}
