import type { Material, Object3D } from "three";
import { AmbleError, mismatch, naming } from "../error.js";
import type { Level } from "../level.js";
import { Extras } from "./extras.js";
import { type ObjectMark, READERS } from "./marks.js";
import { Axes, Site } from "./site.js";
import { childrenOf, isSolid, Soup } from "./triangles.js";

/** What becomes of an object's triangles. Its descendants inherit it. */
interface Role {
  /** None drops them. */
  into?: { soup: Soup; axes: Axes };
  platform?: Site;
  layer: number;
  surface: string;
}

/** Deals objects out to the level and the marks, a generation at a time as Go does. */
export class Sorter {
  readonly still = { soup: new Soup(), axes: new Axes() };
  readonly #file: Axes;
  readonly #sites = new Map<Site, string>(); // with the name of its surface
  readonly #materials = new Map<object, Site>();

  constructor(root: Object3D, skip?: (object: Object3D) => boolean) {
    this.#file = new Axes(root.matrixWorld);
    const queue: [Object3D, Role][] = [[root, { into: this.still, layer: 0, surface: "" }]];
    for (const [object, inherited] of queue) {
      if (skip?.(object)) continue;
      const name: string = object.userData.name ?? object.name;
      const parts = primitivesOf(object);
      const role = naming(name, () => this.#cast(object, name, parts, { ...inherited }));
      for (const mesh of [object, ...parts.filter((part) => !skip?.(part))].filter(isSolid)) {
        role.into?.soup.add(mesh, role.into.axes.toOwn, role.layer, role.surface);
        for (const material of [mesh.material].flat()) naming(material.name, () => this.#castMaterial(mesh, material));
      }
      for (const child of childrenOf(object)) if (!parts.includes(child)) queue.push([child, role]);
    }
  }

  #cast(object: Object3D, name: string, parts: Object3D[], role: Role): Role {
    const { name: _, gltfExtensions: __, ...keys } = { ...parts[0]?.userData, ...object.userData };
    const extras = new Extras(keys);
    if (!extras.kind) return role;
    if (extras.kind === "ignore") return { ...role, into: undefined };
    const site = new Site(object, name, extras, this.#file, role.platform);
    if (extras.kind === "platform") role.platform = site;
    if (extras.kind === "surface") role.surface = name;
    if (["solid", "surface", "platform"].includes(extras.kind)) {
      role.into = role.platform ?? this.still;
      role.layer = extras.number("layer") ?? role.layer;
      role.surface = extras.text("surface") ?? role.surface;
      if (!Number.isInteger(role.layer) || role.layer < 0 || role.layer > 31)
        throw mismatch("layer", role.layer, "0 to 31");
    } else {
      role.into = site;
    }
    if (extras.kind === "solid") extras.finish();
    else this.#sites.set(site, role.surface);
    return role;
  }

  #castMaterial(object: Object3D, material: Material): void {
    if (this.#materials.has(material)) return;
    const extras = new Extras(material.userData);
    if (extras.kind && extras.kind !== "surface")
      throw new AmbleError("a material can only be a surface; put the property on an object");
    if (extras.kind) this.#materials.set(material, new Site(object, material.name, extras, this.#file));
  }

  marks(level: Level): ObjectMark[] {
    for (const site of this.#materials.values()) this.#sites.set(site, site.name);
    const marks = new Map<Site | undefined, ObjectMark>();
    const surfaces = new Map<string, string>();
    for (const [site, surface] of this.#sites) {
      const { name, object, extras, carrier } = site;
      const kind = extras.kind as ObjectMark["kind"];
      naming(name, () => {
        if (carrier && ["platform", "trigger", "gravity_field"].includes(kind)) {
          throw new AmbleError(
            `a ${kind} does not move with the platform ${JSON.stringify(carrier.name)} that it is under; take it out`,
          );
        }
        const under = marks.get(carrier);
        const thing = READERS[kind](site, { surface, walls: under?.kind === "platform" ? under.shape : level });
        if (thing.kind === "surface") {
          const keys = JSON.stringify(thing.config);
          if ((surfaces.get(thing.config.name) ?? keys) !== keys)
            throw new AmbleError(`an earlier mark gives the surface ${JSON.stringify(thing.config.name)} other keys`);
          surfaces.set(thing.config.name, keys);
        }
        const fixedTo = kind === "ladder" || kind === "water" ? under : undefined;
        marks.set(site, { ...thing, name, object, extras: extras.finish(), fixedTo });
      });
    }
    return [...marks.values()];
  }
}

/** GLTFLoader makes a node with several materials a group of meshes, and gives `userData.name` to nodes alone. */
function primitivesOf(object: Object3D): Object3D[] {
  const isNode = (candidate: Object3D) => "name" in candidate.userData;
  const parts = object.children.filter((child) => isSolid(child) && !isNode(child) && child.children.length === 0);
  const alike = parts.every((part) => part.userData.amble === parts[0].userData.amble);
  return object.type === "Group" && isNode(object) && parts.length > 1 && alike ? parts : [];
}
