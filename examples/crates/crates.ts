// The coupling of the two engines: Rapier owns the crates, and amble sees each as a platform.

import RAPIER from "@dimforge/rapier3d-compat";
import { type Character, Level, type Platform, type Vec3 } from "amble";

const DENSITY = 60; // kg/m³
const HAND_HEIGHT = 1.3; // metres above the feet

export interface Crate {
  half: Vec3;
  body: RAPIER.RigidBody;
  platform: Platform;
}

export class Crates {
  readonly #hero: Character;
  readonly #mass: number;
  readonly #physics: RAPIER.World;
  readonly #byPlatform = new Map<number, Crate>();

  /** The hero needs a `mass`, and its level a floor at y = 0. */
  constructor(hero: Character) {
    const { gravity, rate } = hero.world.getSettings();
    this.#hero = hero;
    this.#mass = hero.getConfig().mass;
    this.#physics = new RAPIER.World(new RAPIER.Vector3(...gravity));
    this.#physics.timestep = 1 / rate;
    this.#physics.createCollider(RAPIER.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  }

  add(position: Vec3, half: Vec3): Crate {
    const { x, y, z } = position;
    const body = this.#physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z));
    this.#physics.createCollider(RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setDensity(DENSITY), body);
    const shape = new Level({ box: [[-half.x, -half.y, -half.z], half] });
    const crate = { half, body, platform: this.#hero.world.addPlatform(shape, { pose: { position } }) };
    this.#byPlatform.set(crate.platform.id, crate);
    return crate;
  }

  /** Call before each of amble's steps: it answers the last one's contacts, and hands the new poses over. */
  step(): void {
    this.#hero.world.forEachContact(({ other, ground, point, impulse }) => {
      const body = this.#byPlatform.get(other)?.body;
      if (!body) return;
      // The impulse is what a fixed crate would take. One that gives way takes its share of it.
      const share = body.mass() / (body.mass() + this.#mass);
      const taken = { x: impulse.x * share, y: impulse.y * share, z: impulse.z * share };
      body.applyImpulseAtPoint(taken, ground ? point : this.#handsOn(body, point), true);
    });
    this.#physics.step();
    for (const { body, platform } of this.#byPlatform.values()) {
      if (!body.isSleeping()) platform.moveTo({ position: body.translation(), rotation: body.rotation() });
    }
  }

  /** A capsule touches a side all the way up, so a tall crate is pushed where hands would push it, and a low one at its middle. */
  #handsOn(body: RAPIER.RigidBody, point: Vec3): Vec3 {
    const hands = { ...point, y: this.#hero.state.position.y + HAND_HEIGHT };
    const nearest = body.collider(0).projectPoint(hands, true)?.point;
    return nearest && Math.abs(nearest.y - hands.y) < 0.1 ? nearest : { ...point, y: body.translation().y };
  }
}
