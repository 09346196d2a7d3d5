import { InputError, within } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { byName } from "../core/values.js";
import { fileSettings } from "../core/settings.js";
import { expandSweep } from "./sweeps.js";

const MAX_STUDIES = 100;

/** The options of each study. For an option that names files, `a|b` is a list and no sweep. */
export function sweptOptions(
  { options: schemas }: Game,
  given: Record<string, unknown>,
): Record<string, unknown>[] {
  let studies: Record<string, unknown>[] = [{}];
  for (const [name, written] of Object.entries(
    byName("option", Object.entries(given), Object.keys(schemas)),
  )) {
    const values = fileSettings.has(schemas[name])
      ? [written]
      : within(name, () => expandSweep(written));
    if (studies.length * values.length > MAX_STUDIES) {
      throw new InputError(`a sweep of options has at most ${MAX_STUDIES} studies`);
    }
    studies = studies.flatMap((rest) => values.map((value) => ({ ...rest, [name]: value })));
  }
  return studies;
}
