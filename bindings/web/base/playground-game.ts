// All that the playground needs to know about a game, beyond what a run does.

import type { LabelledAgent, Setup, Step } from "../../core/game.js";
import type { Experiment } from "../../core/types.js";
import type { EpisodeRow } from "../../stats/findings.js";

export interface Replay {
  setup: Setup;
  agent: LabelledAgent;
  row: EpisodeRow;
  /** The episode's steps, from a worker. */
  steps(): Promise<Step[]>;
  /** In a game with rules, the names at the seats of each of its games, once `steps` has settled. */
  seatings: string[][];
}

/** The user's own rules, to be played by hand against `agent`. */
export interface Trial {
  files: Record<string, string>;
  options: Record<string, string>;
  agent: string;
}

export interface PlaygroundGame {
  /** What the form starts with. It takes a few seconds at most. */
  sample: Experiment;
  /** The game's whole study, as in examples/. */
  study?: Experiment;
  /** Whether the element needs the page's width, or can stand beside the results. */
  wide: boolean;
  /** The game's element: to play with, or showing an episode. */
  stage(replay?: Replay, trial?: Trial): unknown;
  /** By default, every agent's episodes can be shown. */
  canReplay?(agent: LabelledAgent): boolean;
  /** What the user's own agent and rules start from, if the tab has boxes to type them in. */
  code?: CodeBox & {
    /** In place of the sample's, so that the first answer comes at once. */
    episodes?: number;
    /** If the text plays only one game: its title, and the text for any other. */
    forGame?: { title: string; otherwise: string };
  };
  rules?: CodeBox;
}

export interface CodeBox {
  title: string;
  advice: string;
  text: string;
}
