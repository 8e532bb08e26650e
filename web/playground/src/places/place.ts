import type { CharacterConfig, Player } from "amble";
import type { Object3D, Vector3 } from "three";

/** Where the visitor plays: the server's room, or alone in the page. */
export interface Place {
  readonly player: Player;
  readonly scenery: Object3D;
  /** The IDs of everybody else. */
  readonly others: readonly number[];
  /** Simulates a frame. */
  advance(seconds: number): void;
  /** Draws one. */
  update(camera: Vector3, seconds: number): void;
  tune(changes: CharacterConfig): void;
  dispose(): void;
}
