// Scenarios on disk, with the maps that they name.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { InputError, quote } from "../../../core/errors.js";
import type { InputFile } from "../../../core/inputs.js";
import { baseName, entriesOf, queriesIn, SCENARIO_ENDING } from "../formats/scenario.js";
import { type FileFormat, pathsIn, readBytes } from "../../../node/files.js";

/** Above the largest map in any format, and a scenario of some millions of queries. */
export const MAX_MEGABYTES = 256;

export const isScenario = (path: string): boolean => path.toLowerCase().endsWith(SCENARIO_ENDING);

export function fileAt(path: string, name: string = path): InputFile {
  return { name, bytes: readBytes(path, MAX_MEGABYTES) };
}

const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/**
 * A map's path often names folders on its author's machine, so the map is also looked up by name:
 * beside the scenario, and in a `maps/` folder that mirrors `scenarios/`.
 */
export function findMap(scenario: string, map: string): string | undefined {
  const [folder, name] = [resolve(dirname(scenario)), baseName(map)];
  const paths = [map, name, `maps/${name}`, `../${map}`, `../maps/${name}`];
  paths.push(`../../${map}`, `../../maps/${basename(folder)}/${name}`);
  return paths
    .map((path) => resolve(folder, path))
    .find((path) => existsSync(path) && isFile(path));
}

export function mapBeside(scenario: string, map: string): InputFile {
  const path = findMap(scenario, map);
  if (path) return fileAt(path, baseName(map));
  throw new InputError(
    `${scenario} needs the map ${quote(baseName(map))}: put it beside that file, or in ../maps`,
  );
}

/** The file itself or, anywhere in a folder, the map of this name whose path fits best. */
export function mapAt(source: string, map: string): InputFile {
  if (!existsSync(source) || isFile(source)) return fileAt(source);
  const all = pathsIn(source, ".map");
  const parts = map.split("/");
  for (let i = 0; i < parts.length; i++) {
    const ending = sep + parts.slice(i).join(sep);
    const found = all.filter((path) => resolve(path).endsWith(ending));
    if (found.length === 1) return fileAt(found[0]);
    if (found.length > 1)
      throw new InputError(`the map ${quote(map)} could be ${found[0]} or ${found[1]}`);
  }
  throw new InputError(`${source} has no map ${quote(baseName(map))}`);
}

/** The files that paths `a|b` name, each scenario followed by those of its maps that it can find. */
export function scenarioFiles(source: string): InputFile[] {
  const paths = source.split("|").flatMap((path) => pathsIn(path, SCENARIO_ENDING));
  return paths.flatMap((path) => {
    const file = fileAt(path, basename(path));
    if (!isScenario(path)) return [file];
    const maps = new Set<string>();
    for (const { map } of entriesOf(file)) maps.add(map);
    const found = [...maps].filter((map) => findMap(path, map));
    return [file, ...found.map((map) => mapBeside(path, map))];
  });
}

/** The experiment that a scenario file stands for: each query that can be run, once. */
function scenarioExperiment(path: string): Record<string, unknown> {
  const episodes = queriesIn(scenarioFiles(path)).length;
  return { game: "grid", options: { scenario: path }, episodes };
}

export const scenarioFormat: FileFormat = {
  ending: SCENARIO_ENDING,
  read: scenarioFiles,
  experiment: scenarioExperiment,
};
