// Cuts a range of episodes into shards: those that are stored already, and those still to play.

import type { LabelledAgent, Range } from "../core/game.js";
import type { ShardSizer } from "./shard-size.js";

export interface PlannedShard extends Range {
  agents: LabelledAgent[];
  /** The stored range that holds these episodes, if there is one. It may hold more. */
  stored?: Range;
}

interface Cursor {
  agent: LabelledAgent;
  next: number;
  /** The stored ranges that end after `next`, the nearest last. */
  ahead: Range[];
}

/**
 * Covers each episode of each agent exactly once, the earliest episodes first, so that agents can be
 * compared as the rows arrive. `storedRanges` are sorted by their start.
 */
export function* planShards(
  agents: LabelledAgent[],
  range: Range,
  sizer: ShardSizer,
  storedRanges: (agent: LabelledAgent) => Range[],
  threads: () => number,
): Generator<PlannedShard> {
  const cursors = agents.map((agent): Cursor => ({
    agent,
    next: range.start,
    ahead: storedRanges(agent)
      .filter(({ end }) => end > range.start)
      .reverse(),
  }));
  const storedAt = ({ next, ahead }: Cursor): Range | undefined =>
    (ahead.at(-1)?.start ?? Infinity) <= next ? ahead.at(-1) : undefined;

  for (;;) {
    const start = Math.min(...cursors.map(({ next }) => next));
    if (start >= range.end) return;
    const due = cursors.filter(({ next }) => next === start);
    const first = due.find(storedAt) ?? due[0];
    const stored = storedAt(first);
    const group = sizer.sharesShards && !stored ? due : [first];
    const grouped = group.map(({ agent }) => agent);
    const gapEnd = Math.min(
      start + sizer.shardLength(grouped, threads()),
      ...group.map(({ ahead }) => ahead.at(-1)?.start ?? Infinity),
    );
    const end = Math.min(stored?.end ?? gapEnd, range.end);
    for (const cursor of group) {
      cursor.next = end;
      while ((cursor.ahead.at(-1)?.end ?? Infinity) <= end) cursor.ahead.pop();
    }
    yield { agents: grouped, start, end, stored };
  }
}
