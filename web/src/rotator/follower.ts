import { Rotator, round } from "./rotator.js";

/** Turns toward a goal at a limited rate. It keeps fractions of a unit, so a slow turn still arrives on time. */
export class RotatorFollower {
  readonly #carry = { pitch: 0, yaw: 0, roll: 0 };

  constructor(public current = new Rotator()) {}

  /** Turns each angle the short way, at its own units a second, and reports whether it has arrived. */
  toward(goal: Rotator, rate: Rotator, seconds: number): boolean {
    const gap = goal.sub(this.current).normalize();
    const approach = (axis: "pitch" | "yaw" | "roll") => {
      if (rate[axis] === 0 || !(seconds > 0)) return 0;
      const reach = Math.min(Math.abs(rate[axis]) * seconds, Rotator.TURN);
      const travel = this.#carry[axis] + Math.min(Math.max(gap[axis] - this.#carry[axis], -reach), reach);
      const step = round(travel);
      this.#carry[axis] = step === gap[axis] ? 0 : travel - step;
      return step;
    };
    this.current = this.current.add(new Rotator(approach("pitch"), approach("yaw"), approach("roll")));
    return this.current.equals(goal);
  }
}
