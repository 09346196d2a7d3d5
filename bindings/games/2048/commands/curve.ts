// The learning curve as a page, in the report's style.

import { parseHTML } from "linkedom";
import { learningCurve, NETWORKS, thinned } from "../agents/training.js";
import type { Header } from "../formats/weights.js";
import { reportPage } from "../../../report/page.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { writeWhole } from "../../../node/files.js";

const MAX_POINTS = 1000;

export function writeCurve(path: string, header: Header): void {
  const { games, coherence, optimism, rate, seed } = header;
  const curve = learningCurve(header);
  const points = thinned(curve, MAX_POINTS).map(({ games: x, meanScore: value }) => ({
    series: "training",
    x,
    value,
    interval: null,
  }));
  const network = String(header.tuples) === String(NETWORKS.small) ? "small" : "large";
  const title = "Learning curve";
  const page = reportPage(parseHTML("<html></html>").document, [
    {
      title: "2048 training",
      description: `The ${network} network after ${plural(games, "game")}`,
      verdict: `Its last training games averaged ${formatNumber(Math.round(curve.at(-1)!.meanScore))}.`,
      sections: [
        { title, blocks: [{ kind: "curves", title, xAxis: "games", yAxis: "mean score", points }] },
      ],
      command: `playout 2048 train --network ${network}${coherence ? " --coherence" : ""} --optimism ${optimism} --rate ${rate} --seed ${seed} --games ${games}`,
      method:
        "Each point is the mean of 1,000 training games, played with no search while the network was learning.",
    },
  ]);
  writeWhole(path, page);
}
