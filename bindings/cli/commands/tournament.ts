import { join } from "node:path";
import { episodesSchema, experimentOf, shellWord } from "../../experiment/setup.js";
import { InputError } from "../../core/errors.js";
import { AGENT_ERROR, OPPONENT_ERROR } from "../../core/game.js";
import { check } from "../../core/settings.js";
import type { Progress, Rows } from "../../core/types.js";
import { printJson, textTable, warn, withProgress, wrap } from "../../node/output.js";
import { plural } from "../../stats/format.js";
import { readCollection } from "../../store/collection.js";
import { readManifest } from "../../store/manifest.js";
import { openRun } from "../../store/open.js";
import { Leads, pairingsOf } from "../../tournament/pairings.js";
import { standingsOf } from "../../tournament/old-standings.js";
import {
  CROSS_TABLE_NOTE,
  crossTable,
  describeTournament,
  wholeSetup,
} from "../../tournament/old-study.js";
import { folderNamed, readSetup } from "../experiment-source.js";
import { collect, type Job, type PlayFlags, playing } from "../playing.js";

const SECOND_LOOK =
  "if episodes were added because the tournament was undecided, the chance of a false winner is above 5%: a new one with another --seed would be fair";

async function storedJobs(root: string, flags: PlayFlags): Promise<Job[]> {
  const { kind, runs = [] } = readCollection(root) ?? {};
  if (kind !== "tournament") throw new InputError(`${root} holds no tournament`);
  if (flags.agent ?? flags.option ?? flags.seed ?? flags.onError ?? flags.out) {
    throw new InputError(
      `only --episodes can change here: for more, give the first command again with --out ${shellWord(root)}`,
    );
  }
  const jobs = [];
  for (const name of runs) {
    const { setup, folder } = await openRun(join(root, name));
    jobs.push({
      setup: {
        ...setup,
        episodes: check("episodes", episodesSchema, flags.episodes ?? setup.episodes),
      },
      folder,
    });
  }
  return jobs;
}

async function newJobs(source: string, flags: PlayFlags): Promise<Job[]> {
  const pairings = pairingsOf((await readSetup(source, flags))[0]);
  if (!flags.out) return pairings;
  const runs = pairings.map(({ name }) => name);
  return collect(
    flags.out,
    { kind: "tournament", runs },
    pairings.map(({ setup }) => setup),
    flags,
  );
}

export async function tournament(source: string, flags: PlayFlags): Promise<void> {
  const home = folderNamed(source);
  const root = home ?? flags.out;
  const before = root && readCollection(root) && readManifest(join(root, "0-vs-1"))?.episodes;
  const jobs = await (home ? storedJobs(home, flags) : newJobs(source, flags));
  const isExtended = before && jobs[0].setup.episodes > before;
  const pairings = jobs.map(({ setup }) => new Leads(setup));
  const warnings = isExtended ? [SECOND_LOOK] : [];
  const forfeits = new Map<string, number>();
  const total = jobs.reduce((sum, { setup }) => sum + setup.episodes, 0);

  await playing(jobs[0].setup, flags, root && `playout tournament ${shellWord(root)}`, (play) =>
    withProgress("episodes", async (onProgress) => {
      for (const [i, job] of jobs.entries()) {
        const earlier = pairings.reduce((sum, { count }) => sum + count, 0);
        const sides = {
          [AGENT_ERROR]: job.setup.agents[0],
          [OPPONENT_ERROR]: job.setup.opponents![0],
        };
        const onRows = (rows: Rows): void => {
          pairings[i].add(rows);
          for (const [column, { label }] of Object.entries(sides)) {
            const count = (rows.columns[column] as string[] | undefined)?.filter(Boolean).length;
            if (count) forfeits.set(label, (forfeits.get(label) ?? 0) + count);
          }
        };
        const progress = ({ done }: Progress): void => onProgress({ done: earlier + done, total });
        await play(job, {
          onRows,
          onProgress: progress,
          warn: (warning) => warnings.push(warning),
        });
      }
    }),
  );

  for (const [label, count] of forfeits)
    warnings.push(`${label} forfeited ${plural(count, "episode")} by its faults`);
  for (const warning of warnings) warn(warning);
  const [setup, standings] = [wholeSetup(pairings), standingsOf(pairings)];
  if (flags.json) return printJson({ experiment: experimentOf(setup), ...standings, warnings });
  const parts = [
    describeTournament(setup),
    textTable(crossTable(standings)),
    wrap(CROSS_TABLE_NOTE),
    wrap(standings.verdict),
  ];
  console.log(parts.join("\n\n"));
}
