// A map together with the files that it refers to: tilesets, templates and the project's classes.

import { InputError, within } from "../../../../core/errors.js";
import { findTile, flattened, listed, type MapObject, shapesOf, TILE_BITS } from "./map.js";
import type { Owner, Property, TiledMap, Tileset } from "./map.js";
import { classOf } from "./marks.js";
import { parseFile, withTileList } from "./parse.js";

/** Gives a file's text, or undefined if there is no such file. */
export type ReadFile = (path: string) => string | undefined | Promise<string | undefined>;

interface Template {
  object?: MapObject;
  tileset?: Tileset;
}

interface Class {
  name: string;
  useAs?: string[];
  members?: (Property & { propertyType?: string })[];
  /** The same, in a file of object types. */
  properties?: Property[];
}

export const PROJECT_FILE = /\.tiled-project$/i;

/** The tiles that templates show get IDs from here on, far above a map's own. */
const FIRST_TEMPLATE_TILE = 0x0f000000;
const MAX_CLASS_DEPTH = 8;

/** The path of a file that `from` refers to. */
function beside(from: string, path: unknown): string {
  const written = String(path).replaceAll("\\", "/");
  if (/^(\/|\w*:)/.test(written)) return written;
  return from.replace(/[^/\\]*(\?.*)?$/, "") + written;
}

/** Reads and parses each file once. */
function opener(read: ReadFile): <Content>(path: string) => Promise<Content | undefined> {
  const files = new Map<string, unknown>();
  return async (path) => {
    if (!files.has(path)) {
      const text = await read(path);
      files.set(path, text === undefined ? text : within(path, () => parseFile(String(text))));
    }
    return files.get(path) as never;
  };
}

type Open = ReturnType<typeof opener>;

/** A missing file leaves its name in place. `readTiled` then complains if it needs that file. */
async function embedded(tileset: Tileset, from: string, open: Open): Promise<Tileset> {
  if (!tileset.source) return tileset;
  const path = beside(from, tileset.source);
  const content = await open<Tileset>(path);
  if (!content) return tileset;
  const isTileset = content.type ? content.type === "tileset" : !("layers" in content);
  if (!isTileset) throw new InputError(`${path} is not a tileset`);
  return { ...withTileList(content), firstgid: tileset.firstgid };
}

async function detachTemplates(map: TiledMap, from: string, open: Open): Promise<void> {
  const tilesets = map.tilesets!;
  const detached = new Map<string, MapObject | undefined>();
  async function objectIn(path: string): Promise<MapObject | undefined> {
    const template = await open<Template>(path);
    if (!template) return undefined;
    const { object, tileset } = template;
    if (!object) throw new InputError(`${path} is not a template`);
    if (!object.gid || !tileset) return object;
    // The template numbers its tile by a tileset of its own.
    const [tile, own] = findTile(
      { ...map, tilesets: [await embedded(tileset, path, open)] },
      object.gid,
    );
    const firstgid = FIRST_TEMPLATE_TILE + tilesets.length;
    tilesets.push({ ...own, firstgid, tiles: [{ ...tile, id: 0 }] });
    return { ...object, gid: ((object.gid & ~TILE_BITS) | firstgid) >>> 0 };
  }
  for (const object of flattened(map.layers).flatMap(({ objects }) => listed(objects))) {
    if (!object.template) continue;
    const path = beside(from, object.template);
    if (!detached.has(path)) detached.set(path, await objectIn(path));
    const template = detached.get(path);
    if (!template) continue;
    const properties = [...listed(object.properties), ...listed(template.properties)];
    const type = classOf(object) || classOf(template);
    // An instance that changes the shape names the new one.
    const { polygon, polyline } =
      object.ellipse || object.polygon || object.polyline ? object : template;
    Object.assign(object, {
      ...template,
      ...object,
      polygon,
      polyline,
      properties,
      type,
      template: undefined,
    });
  }
}

async function classesIn(project: string, open: Open): Promise<Class[]> {
  const file = await open<
    Class[] | { propertyTypes?: Class[]; objectTypesFile?: string; folders?: [] }
  >(project);
  if (!file) throw new InputError(`the project file ${project} was not found`);
  if (Array.isArray(file)) return listed(file);
  const { propertyTypes, objectTypesFile, folders } = file;
  if (!propertyTypes && !folders) throw new InputError(`${project} is not a Tiled project`);
  const older = objectTypesFile && (await open(beside(project, objectTypesFile)));
  const more = Array.isArray(older) ? older : (older as typeof file)?.propertyTypes;
  return [...listed(propertyTypes), ...listed(more)];
}

/** Gives everything in the map the properties of its class, as `defaults`. */
function applyClasses(map: TiledMap, classes: Class[]): void {
  function membersOf(name: unknown, uses: string[], depth = 0): Property[] {
    const fits = ({ useAs }: Class): boolean => !useAs || uses.some((use) => useAs.includes?.(use));
    const found = classes.find((each) => each.name === name && fits(each));
    return (depth < MAX_CLASS_DEPTH ? listed(found?.members ?? found?.properties) : []).flatMap(
      (member: Property & { propertyType?: string }) => [
        member,
        ...membersOf(member.propertyType, ["property"], depth + 1),
      ],
    );
  }
  function apply(owner: Owner, name: string | undefined, use: string): void {
    // A property of a class stores only the members that differ from that class.
    const nested = listed(owner.properties).flatMap((each) =>
      membersOf(each.propertytype, ["property"]),
    );
    owner.defaults = [...nested, ...membersOf(name, [use])];
  }
  for (const layer of flattened(map.layers)) {
    apply(layer, layer.class, "layer");
    for (const object of listed(layer.objects)) apply(object, classOf(object), "object");
  }
  for (const tileset of map.tilesets!) {
    apply(tileset, tileset.class, "tileset");
    for (const tile of listed(tileset.tiles)) {
      apply(tile, classOf(tile), "tile");
      for (const shape of shapesOf(tile)) apply(shape, classOf(shape), "object");
    }
  }
}

/** Fills in what the parsed map at `path` keeps in other files. */
export async function loadMap(
  map: TiledMap,
  path: string,
  read: ReadFile,
  project?: string,
): Promise<TiledMap> {
  const open = opener(read);
  map.tilesets = await Promise.all(map.tilesets!.map((tileset) => embedded(tileset, path, open)));
  await detachTemplates(map, path, open);
  if (project) applyClasses(map, await classesIn(project, open));
  return map;
}
