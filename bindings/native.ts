// playout/native: playout/play, with searches that call compiled rules without leaving WASM. That is
// too large for playout/play in a page. In Node, playout/play is this.

import { searchLinked } from "./agents/search/linked.js";
import { Match as SmallMatch } from "./rules/match.js";
import type { CompiledGame } from "./rules/rules.js";

export * from "./play.js";

export class Match<State = unknown, Move = unknown, View = State> extends SmallMatch<
  State,
  Move,
  View
> {
  protected static override link: CompiledGame["link"] = searchLinked;
}
