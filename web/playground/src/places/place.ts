import type { CharacterConfig, Player } from "amble";
import type { Object3D, Vector3 } from "three";

/** Where the visitor plays: the server's room, or alone in a level of their own. */
export interface Place {
  readonly player: Player;
  readonly scenery: Object3D;
  /** The IDs of everybody else. */
  readonly others: readonly number[];
  /** Runs once a frame, after the player has. */
  update(camera: Vector3, seconds: number): void;
  tune(changes: CharacterConfig): void;
  dispose(): void;
}
