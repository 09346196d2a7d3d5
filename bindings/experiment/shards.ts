// Cuts an experiment into shards: shards that are stored already, and shards still to play.

import type { LabelledAgent, Range, Setup } from "../game/game.js";
import type { ShardSizer } from "./shard-size.js";

export interface PlannedShard extends Range {
  agents: LabelledAgent[];
  /** The stored range that begins with this shard, if there is one. */
  stored?: Range;
}

interface Cursor {
  agent: LabelledAgent;
  next: number;
  /** The stored ranges from `next` on, the nearest last. */
  ahead: Range[];
}

/**
 * Covers every episode of every agent exactly once, the earliest episodes first, so that agents
 * can be compared as the shards arrive. `storedRanges` are sorted by their start.
 */
export function* planShards(
  setup: Setup,
  sizer: ShardSizer,
  storedRanges: (agent: LabelledAgent) => Range[],
): Generator<PlannedShard> {
  const cursors = setup.agents.map((agent): Cursor => ({
    agent,
    next: 0,
    ahead: storedRanges(agent).toReversed(),
  }));
  const storedAt = ({ next, ahead }: Cursor): Range | undefined =>
    ahead.at(-1)?.start === next ? ahead.at(-1) : undefined;

  for (;;) {
    const start = Math.min(...cursors.map(({ next }) => next));
    if (start >= setup.episodes) return;
    const due = cursors.filter(({ next }) => next === start);
    const first = due.find(storedAt) ?? due[0];
    const stored = storedAt(first);
    const group = setup.game.clock && !stored ? due : [first];
    const agents = group.map(({ agent }) => agent);
    const gapEnd = Math.min(
      start + sizer.shardLength(agents),
      ...group.map(({ ahead }) => ahead.at(-1)?.start ?? Infinity),
    );
    const end = Math.min(stored?.end ?? gapEnd, setup.episodes);
    for (const cursor of group) {
      cursor.next = end;
      while ((cursor.ahead.at(-1)?.start ?? Infinity) < end) cursor.ahead.pop();
    }
    yield { agents, start, end, stored };
  }
}
