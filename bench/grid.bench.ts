// The grid, through its public interface. The first table is the headline.

import { FOLDER, readMaps } from "./grid/maps.js";
import { againstPopularPeers, againstStrongestPeer, preparing } from "./grid/queries.js";
import { awkwardGoals, flowFields, shortQueries } from "./grid/units.js";

const maps = readMaps();
if (maps.length > 0) {
  for (const table of [
    againstStrongestPeer,
    preparing,
    flowFields,
    awkwardGoals,
    againstPopularPeers,
  ]) {
    await table(maps);
  }
} else console.log(`SKIPPED: all that needs Moving AI scenarios in ${FOLDER} or MOVINGAI\n`);
await shortQueries();
