// The exact answer over every valid map.

import { sharedEngine } from "../kernel/engine.js";
import type { TaskRunner } from "../../../core/game.js";
import type { Progress } from "../../../core/types.js";
import { ASTAR } from "../agents/built-in.js";
import { brokenRule, CELLS, formatMap, JACK } from "./map.js";

export interface Census {
  maps: number;
  wins: number;
  losses: { startsInZone: number; blocked: number };
  /** Won maps, by their moves. */
  lengths: Record<number, number>;
  /** Every map that needs the most moves. */
  hardest: string[];
}

type Dangers = [davy: number, kraken: number, rock: number];

interface Part {
  lengths: number[];
  startsInZone: number;
  blocked: number;
  /** The placements under which some map has the part's greatest length. */
  hardest: Dangers[];
}

const PLACES = CELLS.filter((cell) => cell !== JACK);

function countWithDavy(davy: number): Part {
  const part: Part = { lengths: [], startsInZone: 0, blocked: 0, hardest: [] };
  const others = PLACES.filter((cell) => cell !== davy);
  for (const kraken of others) {
    for (const rock of others) {
      const { lengths, blocked, startsInZone } = sharedEngine().countMaps(davy, kraken, rock);
      part.blocked += blocked;
      part.startsInZone += startsInZone;
      let longest = lengths.length - 1;
      while (longest > 0 && lengths[longest] === 0) longest--;
      if (longest >= part.lengths.length) part.hardest = [];
      for (let i = 0; i <= longest; i++) part.lengths[i] = (part.lengths[i] ?? 0) + lengths[i];
      if (longest === part.lengths.length - 1) part.hardest.push([davy, kraken, rock]);
    }
  }
  return part;
}

export const tasks = { countWithDavy };

function mapsOfLength([davy, kraken, rock]: Dangers, moves: number): string[] {
  return CELLS.flatMap((chest) => CELLS.map((tortuga) => ({ davy, kraken, rock, chest, tortuga })))
    .filter((map) => !brokenRule(map))
    .filter((map) => sharedEngine().load(map).solve(ASTAR).path.length === moves + 1)
    .map(formatMap);
}

export async function takeCensus(
  runner: TaskRunner<typeof tasks>,
  onProgress: (progress: Progress) => void,
): Promise<Census> {
  let done = 0;
  const parts = await Promise.all(
    PLACES.map(async (davy) => {
      const part = await runner.run("countWithDavy", davy);
      onProgress({ done: ++done, total: PLACES.length });
      return part;
    }),
  );
  const sum = (term: (part: Part) => number): number =>
    parts.reduce((all, part) => all + term(part), 0);
  const longest = Math.max(...parts.map(({ lengths }) => lengths.length - 1));
  const counts = Array.from({ length: longest }, (_, i) =>
    sum(({ lengths }) => lengths[i + 1] ?? 0),
  );
  const wins = counts.reduce((all, count) => all + count);
  const [startsInZone, blocked] = [sum((part) => part.startsInZone), sum((part) => part.blocked)];
  return {
    maps: wins + startsInZone + blocked,
    wins,
    losses: { startsInZone, blocked },
    lengths: Object.fromEntries(counts.map((count, i) => [i + 1, count])),
    hardest: parts
      .filter(({ lengths }) => lengths.length - 1 === longest)
      .flatMap(({ hardest }) => hardest.flatMap((dangers) => mapsOfLength(dangers, longest))),
  };
}
