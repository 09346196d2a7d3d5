/** A mistake in what the caller passed, as opposed to a fault in playout. Its message is one line. */
export class InputError extends Error {
  override name = "InputError";
}

export function refuse(problem: string): never {
  throw new InputError(problem);
}

/** A caller's value as it is quoted in a message: short, and on one line. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = ["string", "object"].includes(typeof value) ? JSON.stringify(value) : String(value);
  } catch {
    text = "an object that is not plain data";
  }
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Users' text with its control characters written out, so that it cannot steer a terminal. */
export function printable(text: string): string {
  const escape = (character: string): string =>
    `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, escape);
}

/** Levenshtein's. A library for it would not fit in `playout/play`. */
function distance(typed: unknown, name: string): number {
  let row = [...Array(name.length + 1).keys()];
  for (const letter of String(typed).trim().toLowerCase().slice(0, 100)) {
    let left = Infinity;
    row = row.map((above, i) => {
      const swap = i ? row[i - 1] + +(letter !== name[i - 1].toLowerCase()) : Infinity;
      return (left = Math.min(left + 1, above + 1, swap));
    });
  }
  return row[name.length];
}

/** The name that `typed` is or may be a misspelling of. */
export function nearestName<Name extends string>(
  typed: unknown,
  names: readonly Name[],
): Name | undefined {
  if (names.includes(typed as Name)) return typed as Name;
  const nearest = names.toSorted((a, b) => distance(typed, a) - distance(typed, b)).at(0);
  return nearest && distance(typed, nearest) <= Math.ceil(nearest.length / 2) ? nearest : undefined;
}

/** Finds `typed` among `names` in any letter case, or throws with the nearest name. */
export function findName<Name extends string>(
  kind: string,
  typed: unknown,
  names: readonly Name[],
): Name {
  const nearest = nearestName(typed, names);
  if (nearest && distance(typed, nearest) === 0) return nearest;
  const unknown = `unknown ${kind} ${quote(typed)}`;
  if (names.length === 0) throw new InputError(`${unknown}: there are none to set`);
  const choices = `choose from ${names.join(", ")}`;
  throw new InputError(
    nearest ? `${unknown}: did you mean "${nearest}"? (${choices})` : `${unknown}: ${choices}`,
  );
}

/** Runs `action`, and says where in any complaint that it makes about its input. */
export function within<Result>(place: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
