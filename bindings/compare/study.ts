// The report on a compared file.

import { method } from "../report/method.js";
import { distribution, inDetail, LEADING_AGENTS, losses, pairs } from "../report/sections.js";
import { standings, standingsChart } from "../report/sections.js";
import type { Study } from "../report/study.js";
import type { League } from "../stats/types.js";
import { crossTableNote, ratingsChart } from "../tournament/study.js";
import type { Compared } from "./compare.js";
import { comparedTable } from "./table.js";

export function comparedStudy(source: string, compared: Compared, command: string): Study {
  const { description, measure, summary, findings, paired = false, warnings } = compared;
  const reading = {
    title: "How the file was read",
    blocks: warnings.map((warning) => `Note: ${warning}.`),
  };
  const common = {
    title: source,
    description,
    verdict: summary.verdict,
    command,
  };
  if (!findings) {
    const league = summary as League;
    return {
      ...common,
      chart: ratingsChart(summary, league.ratings.slice(0, LEADING_AGENTS)),
      sections: [
        { title: "Ratings", blocks: [comparedTable(compared), crossTableNote(league)] },
        reading,
      ],
      method: `The ratings are fitted as in a tournament. If the sides were uneven, a winner must also lead once moving first is allowed for. Made with playout ${PLAYOUT_VERSION}.`,
    };
  }
  const [detail, omitted] = inDetail(findings);
  const figures = [reading, losses(summary), omitted, distribution(detail, measure)];
  return {
    ...common,
    chart: measure.better && standingsChart(summary, measure, LEADING_AGENTS).at(0),
    sections: measure.better
      ? [standings(summary, measure), ...figures, pairs(detail.summary, [measure], paired)]
      : figures,
    method: `Each ${measure.unit ?? "episode"} is taken to be independent of the others. ${method(summary, [measure], paired)}`,
  };
}
