import { run } from "../../dist/index.js";

/** Runs an experiment, and returns its result with each agent's rows as objects. */
export async function runWithRows(experiment, options) {
  const rows = {};
  const onRows = ({ agent, firstEpisode, columns }) => {
    Object.values(columns)[0].forEach((_, i) => {
      const cells = Object.entries(columns).map(([name, column]) => [name, column[i]]);
      (rows[agent] ??= []).push({ episode: firstEpisode + i, ...Object.fromEntries(cells) });
    });
  };
  const result = await run(experiment, { ...options, onRows });
  // In a league, the rows against different opponents arrive in no fixed order.
  for (const own of Object.values(rows))
    own.sort((a, b) => a.opponent?.localeCompare(b.opponent) ?? 0);
  return { ...result, rows };
}
