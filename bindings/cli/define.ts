// What the definitions of commands share.

type Action = (...parameters: never[]) => unknown;

/** A command's code is loaded when it runs, so that each starts quickly. */
export function lazily<Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) {
  return async (...parameters: unknown[]): Promise<void> => {
    await (await load())[name](...(parameters as never[]));
  };
}

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
