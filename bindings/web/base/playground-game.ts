// All that the playground needs to know about a game, beyond what a run does.

import type { LabelledAgent, Setup } from "../../game/game.js";
import type { Experiment } from "../../game/types.js";
import type { EpisodeRow } from "../../stats/findings.js";

export interface Replay {
  setup: Setup;
  agent: LabelledAgent;
  row: EpisodeRow;
}

export interface PlaygroundGame {
  /** What the form starts with. It takes a few seconds at most. */
  sample: Experiment;
  /** The game's whole study, as in examples/. */
  study?: Experiment;
  /** Whether the element needs the page's width, or can stand beside the results. */
  wide: boolean;
  /** The game's element: to play with, or showing an episode. */
  stage(replay?: Replay): unknown;
  /** A user's own agent to start from, if the tab has a box to type one in. */
  ownAgent?: OwnAgent;
}

export interface OwnAgent {
  title: string;
  advice: string;
  code: string;
  /** The most that its first comparison plays, so that the answer comes at once. */
  episodes: number;
}
