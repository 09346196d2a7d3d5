// Scenarios on disk, with the maps that they name.

import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError, quote } from "../../../game/errors.js";
import type { InputFile } from "../../../game/inputs.js";
import { baseName, parseScenario, SCENARIO_ENDING } from "../formats/scenario.js";
import { type FileFormat, pathsIn, readBytes } from "../../../node/files.js";

/** The largest map is 16 MB, or twice that in UTF-16. */
export const MAX_MEGABYTES = 64;

export const isScenario = (path: string): boolean => path.toLowerCase().endsWith(SCENARIO_ENDING);

export function fileAt(path: string, name: string = path): InputFile {
  return { name, bytes: readBytes(path, MAX_MEGABYTES) };
}

/** The folders in a map's path are often its author's, so it is looked for by its name as well. */
export function findMap(scenario: string, map: string): string | undefined {
  return [map, baseName(map)].map((path) => resolve(dirname(scenario), path)).find(existsSync);
}

export function mapBeside(scenario: string, map: string): InputFile {
  const path = findMap(scenario, map);
  if (path) return fileAt(path, baseName(map));
  throw new InputError(
    `${scenario} needs the map ${quote(baseName(map))}: put it beside that file`,
  );
}

/** The files that paths `a|b` name, each scenario followed by those of its maps that it can find. */
export function scenarioFiles(source: string): InputFile[] {
  const paths = source.split("|").flatMap((path) => pathsIn(path, SCENARIO_ENDING));
  return paths.flatMap((path) => {
    const file = fileAt(path, basename(path));
    if (!isScenario(path)) return [file];
    const maps = [...new Set(parseScenario(file).map(({ map }) => map))];
    const found = maps.filter((map) => findMap(path, map));
    return [file, ...found.map((map) => mapBeside(path, map))];
  });
}

/** The experiment that a scenario file stands for: each of its queries once. */
function scenarioExperiment(path: string): Record<string, unknown> {
  const episodes = parseScenario(fileAt(path)).length;
  return { game: "grid", options: { scenario: path }, episodes };
}

export const scenarioFormat: FileFormat = {
  ending: SCENARIO_ENDING,
  read: scenarioFiles,
  experiment: scenarioExperiment,
};
