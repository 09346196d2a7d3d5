import type { Section } from "../../../core/view/sections.js";
import type { Findings } from "../../../stats/findings.js";

export function sections({ summary, frequencies }: Findings): Section[] {
  const counts = summary.agents.map(
    ({ agent }) => new Map(frequencies(agent, "highestTile").counts()),
  );
  const tiles = [...new Set(counts.flatMap((map) => [...map.keys()]))].toSorted((a, b) => a - b);
  return [
    {
      title: "Highest tile",
      blocks: [
        "The share of each agent's games, in per cent, that ended with this as the highest tile.",
        {
          kind: "shares",
          title: "Highest tile",
          axis: "highest tile",
          categories: tiles.map(String),
          rows: summary.agents.map(({ agent, episodes }, i) => ({
            label: agent,
            shares: tiles.map((tile) => (counts[i].get(tile) ?? 0) / episodes),
          })),
        },
      ],
    },
  ];
}
