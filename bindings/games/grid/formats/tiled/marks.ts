// What a map's properties, classes and names say about walls.

import { InputError, quote } from "../../../../core/errors.js";
import type { TiledOptions } from "../../types.js";
import { findTile, type Layer, listed, type MapObject, type Owner, shapesOf } from "./map.js";
import type { Property, Tile, TiledMap, Tileset } from "./map.js";

const COLLISION_LAYER = /^colli(sion|der)s?[ _-]?(layer|objects|shapes|\d*)$/i;
const WALL_OBJECTS = /^(wall|obstacle|solid)s?$/i;
/** A name that suggests walls. It makes none, but it is a reason to ask. */
const WALL_WORD =
  /colli[ds]|(wall|obstacle|solid|barrier|block(ed|ing|er)?|impassable)s?[ _\d]*(layer|objects|tiles)?$/i;

export const isNamed = (name: unknown, wanted: unknown): boolean =>
  String(name).toLowerCase() === String(wanted).toLowerCase();

type Entry = [name: string, value: unknown];

/** The members of a property that is itself of a class count as properties too. */
const entriesOf = (properties?: Property[] | object): Entry[] =>
  (Array.isArray(properties)
    ? listed(properties).map(({ name, value }): Entry => [name, value])
    : Object.entries(properties ?? {})
  ).flatMap((entry) => (entry[1] instanceof Object ? entriesOf(entry[1]) : [entry]));

export const classOf = (owner: Owner): string | undefined => owner.type || owner.class;

/** Undefined for text that is neither. */
function truthOf(value: unknown): boolean | undefined {
  const text = `${value}`.trim();
  if (/^(false|no|off)$/i.test(text) || Number(text) === 0) return false;
  return /^(true|yes|on)$/i.test(text) || Number.isFinite(Number(text)) || undefined;
}

function missing(kind: string, file: string): never {
  throw new InputError(`it needs the ${kind} ${quote(file)}, which is missing or was not loaded`);
}

/** A layer, a shape or an object, with the tile that it shows. A tile in a layer is an empty object. */
interface Subject {
  label: string;
  own: MapObject;
  tile?: Tile;
  tileset?: Tileset;
}

/** Its properties in Tiled's order of precedence, and then its tileset's. */
function propertiesOf({ own, tile, tileset }: Subject): Entry[] {
  const classed = tile && !classOf(own) ? tile : own;
  const name = classOf(classed);
  const lists = [own.properties, tile?.properties, classed.defaults, tileset?.properties];
  return [...lists, tileset?.defaults, name ? { class: name } : []].flatMap(entriesOf);
}

/** Whether something is marked as a wall (undefined if nothing says), and its collision shapes. */
export interface Mark {
  wall?: boolean;
  shapes: MapObject[];
}

export class Marks {
  /** Each is a property's name, and the value that makes a wall if one was given. */
  readonly #tests: string[][];
  /** With `collides`, collision shapes and the names of layers count too. */
  readonly #isDefault: boolean;

  constructor(
    readonly map: TiledMap,
    readonly options: TiledOptions,
  ) {
    const tests = String(options.property ?? "collides").split("|");
    this.#tests = tests.map((test) => test.split("="));
    this.#isDefault = tests.some((test) => isNamed(test, "collides"));
  }

  subject(object: MapObject): Subject {
    if (object.template) missing("template", object.template);
    const [tile, tileset] = object.gid ? findTile(this.map, object.gid) : [];
    if (tileset?.source) missing("tileset", tileset.source);
    const label = tile && !object.id ? `tile ${tile.id}` : `object ${object.id}`;
    return { label, own: object, tile, tileset };
  }

  value(subject: Subject, property: string): unknown {
    const { label, own, tile } = subject;
    const value = propertiesOf(subject).find(([name]) => isNamed(name, property))?.[1];
    // Objects often have a class that no project defines, such as "spawn", so only loadTiled asks.
    const classed = this.map.lacksProject && classOf(own) && !own.point ? own : tile;
    if (value !== undefined || !classed || classed.defaults || own.defaults) return value;
    const member = listed(classed.properties).find(({ type }) => type === "class");
    const unknown = classOf(classed) || member?.propertytype;
    if (!unknown || property === "class" || this.options.classes === false) return value;
    throw new InputError(
      `${label} has the class ${quote(unknown)}, which may set ${quote(property)}: give the .tiled-project file (--project), or set "classes" to false (--no-classes)`,
    );
  }

  #isWall(subject: Subject): boolean | undefined {
    let wall: boolean | undefined;
    for (const [property, wanted] of this.#tests) {
      const value = this.value(subject, property);
      if (value === undefined) continue;
      const truth = truthOf(value);
      if (wanted !== undefined) {
        if (isNamed(value, wanted) || isNamed(truth, wanted)) return true;
      } else if (truth === undefined) {
        throw new InputError(
          `${subject.label} has ${quote(`${property}=${value}`)}, not true or false`,
        );
      } else if ((wall = truth)) break;
    }
    return wall;
  }

  /** Stops at what has no mark that was asked for, but looks like a wall. */
  #refuseHints(subject: Subject): void {
    for (const [name, value] of this.#isDefault ? propertiesOf(subject) : []) {
      const isHint = /^(is_?)?(walk|pass)able$/i.test(name)
        ? truthOf(value) === false
        : WALL_WORD.test(name === "class" ? `${value}` : name) && truthOf(value) !== false;
      if (!isHint) continue;
      const property = [...this.#tests, [name, value]].map((test) => test.join("=")).join("|");
      throw new InputError(
        `${subject.label} may be a wall: if so, name the property ${quote(property)}; if not, set its "collides" to false`,
      );
    }
  }

  /** `isSolid` says that the object's layer is a layer of walls. */
  of(object: MapObject, isSolid: boolean): Mark {
    const subject = this.subject(object);
    const { label, tile } = subject;
    const shapes = (tile && this.#isDefault ? shapesOf(tile) : []).filter(
      (own) => !own.point && this.#isWall({ label, own: { defaults: [], ...own } }) !== false,
    );
    const unread = shapes.find(({ template }) => template);
    if (unread) missing("template", unread.template!);
    const own = this.#isWall({ label, own: { defaults: [], ...object } });
    const isArea = !object.point && !object.text;
    if (own === false && (isSolid || shapes.length)) return { wall: own, shapes: [] };
    if (isSolid) return { wall: own ?? isArea, shapes };
    // Shapes settle the matter, whatever an unknown class may say.
    if (shapes.length) subject.tile = { defaults: [], ...tile! };
    const wall = this.#isWall(subject);
    if (wall === false && shapes.length) {
      throw new InputError(
        `${label} has collision shapes, but "collides" is false: remove one of the two`,
      );
    }
    if (wall !== undefined || !isArea || shapes.length) return { wall, shapes };
    this.#refuseHints(subject);
    if (this.#isDefault && WALL_WORD.test(object.name ?? "")) {
      throw new InputError(`${label} is named ${quote(object.name)}: set its "collides"`);
    }
    return { shapes };
  }

  /** Whether everything in a layer is a wall. Undefined if nothing says. */
  ofLayer(layer: Layer): boolean | undefined {
    const { name, objects } = layer;
    const subject = { label: `the layer ${quote(name)}`, own: { ...layer, type: "" } };
    const isByName = COLLISION_LAYER.test(name) || (objects && WALL_OBJECTS.test(name));
    const wall = this.#isWall(subject) ?? ((this.#isDefault && isByName) || undefined);
    if (wall === undefined) this.#refuseHints(subject);
    return wall;
  }

  /** Whether a layer is named like a layer of walls, though it is not marked as one. */
  isDoubtful(layer: Layer): boolean {
    return this.#isDefault && WALL_WORD.test(layer.name) && this.ofLayer(layer) === undefined;
  }

  /** Whether any tile has one of the properties, even a tile that the map does not use. */
  get inTilesets(): boolean {
    return listed(this.map.tilesets)
      .flatMap(({ tiles }) => listed(tiles))
      .flatMap((own) => propertiesOf({ label: "", own }))
      .some(([name]) => this.#tests.some(([wanted, value]) => !value && isNamed(name, wanted)));
  }
}
