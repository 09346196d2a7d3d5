import leven from "leven";

/** A mistake in what the caller passed, as opposed to a fault in playout. Its message is one line. */
export class InputError extends Error {
  override name = "InputError";
}

/** A caller's value as it is quoted in a message: short, and on one line. */
export function quote(value: unknown): string {
  const text =
    typeof value === "string" || typeof value === "object" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Finds `typed` among `names` in any letter case, or throws with the nearest name. */
export function findName<Name extends string>(
  kind: string,
  typed: unknown,
  names: readonly Name[],
): Name {
  const wanted = String(typed).trim().toLowerCase().slice(0, 100);
  const distance = (name: Name): number => leven(wanted, name.toLowerCase());
  const nearest = names.toSorted((a, b) => distance(a) - distance(b)).at(0);
  const unknown = `unknown ${kind} ${quote(typed)}`;
  if (nearest === undefined) throw new InputError(`${unknown}: there are none to set`);
  if (distance(nearest) === 0) return nearest;
  const close = distance(nearest) <= Math.ceil(nearest.length / 2);
  const choices = `choose from ${names.join(", ")}`;
  throw new InputError(
    close ? `${unknown}: did you mean "${nearest}"? (${choices})` : `${unknown}: ${choices}`,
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
