// The game as pure functions of plain states.

import { type Physics, STEP_SECONDS } from "../kernel/physics.js";
import { rounded } from "./aim.js";
import { Arena, STEPS_PER_BOUNDS_CHECK } from "./arena.js";
import { kindOf, pigsIn } from "./catalogue.js";
import { starScores, whyUnplayable } from "./score.js";
import { type Frame, ShotInFlight } from "./flight.js";
import type { LevelData, LivePiece, Shot, Sizes, Standing, State, Tolerances } from "../types.js";

const SETTLE_STEPS = 2 / STEP_SECONDS;
const STAND_STEPS = 10 / STEP_SECONDS;
const QUIET_STEPS = 0.2 / STEP_SECONDS;

function asInFile(level: LevelData, sizes: Sizes): State {
  const { width, slingshot, birds, platforms } = level;
  const pieces = level.pieces.map((piece, id) => ({
    ...piece,
    id,
    life: kindOf(piece, sizes).life,
  }));
  const status = whyUnplayable(level) ? "lost" : "playing";
  return {
    width,
    slingshot,
    birds,
    pieces,
    platforms,
    stars: starScores(level),
    sizes,
    score: 0,
    status,
  };
}

/** Nothing is damaged while a level settles. */
function settled(physics: Physics, state: State): Arena {
  const arena = new Arena(physics, state);
  for (let i = 0; i < SETTLE_STEPS && !arena.world.atRest; i++) arena.world.step();
  return arena;
}

export function firstState(physics: Physics, level: LevelData, sizes: Sizes): State {
  const state = asInFile(level, sizes);
  const { pieces, world } = settled(physics, state);
  world.destroy();
  return { ...state, pieces };
}

/** Whether a level stands, and its first state, from the same simulation. */
export function leaveUntouched(
  physics: Physics,
  level: LevelData,
  sizes: Sizes,
  tolerances: Tolerances,
): { first: State; standing: Standing } {
  const state = asInFile(level, sizes);
  const arena = settled(physics, state);
  const first = { ...state, pieces: arena.pieces };
  // A piece at rest beyond the side is removed at the first check of the bounds.
  const isDecided = (): boolean => arena.world.atRest && arena.steps >= STEPS_PER_BOUNDS_CHECK;
  while (SETTLE_STEPS + arena.steps < STAND_STEPS && !isDecided()) arena.step();
  const result = compare(level, arena.pieces, tolerances);
  arena.world.destroy();
  return { first, standing: result };
}

export function standing(
  physics: Physics,
  level: LevelData,
  sizes: Sizes,
  tolerances: Tolerances,
): Standing {
  return leaveUntouched(physics, level, sizes, tolerances).standing;
}

function compare(level: LevelData, left: LivePiece[], tolerances: Tolerances): Standing {
  const { distance = 0.25, degrees = 10 } = tolerances;
  const byId = new Map(left.map((piece) => [piece.id, piece]));
  const unsteady = level.pieces.flatMap((piece, id) => {
    const now = byId.get(id);
    if (!now) return [{ ...piece, destroyed: true, moved: 0, turned: 0 }];
    const moved = Math.hypot(now.x - piece.x, now.y - piece.y);
    const turn = Math.abs(now.rotation - piece.rotation) % 360;
    const turned = Math.min(turn, 360 - turn);
    if (moved <= distance && turned <= degrees) return [];
    return [{ ...piece, destroyed: false, moved: rounded(moved, 3), turned: rounded(turned, 1) }];
  });
  return { stable: unsteady.length === 0, unsteady };
}

export function shoot(
  physics: Physics,
  state: State,
  shot: Shot,
  watch?: (frame: Frame) => void,
): State {
  const flight = new ShotInFlight(physics, state, shot);
  while (!flight.over) {
    watch?.(flight.frame());
    flight.step();
  }
  watch?.(flight.frame());
  return flight.end();
}

/**
 * Stops a shot once it has gone quiet, which saves about a third of the work and rarely misses a
 * pig's death. The state is then only an estimate, and no game may go on from it. A win is exact.
 */
export function estimateShot(physics: Physics, state: State, shot: Shot): State {
  const flight = new ShotInFlight(physics, state, shot);
  while (!flight.over && flight.quietSteps < QUIET_STEPS) flight.step();
  if (pigsIn(flight.frame()) === 0) while (!flight.over) flight.step();
  return flight.end();
}

export interface Recording {
  /** Before each shot, and after the last. */
  states: State[];
  /** For each shot, a frame before each step and one after the last. */
  frames: Frame[][];
}

/** Plays the shots, until the level ends. */
export function record(physics: Physics, first: State, shots: readonly Shot[]): Recording {
  const recording: Recording = { states: [first], frames: [] };
  for (const shot of shots) {
    const state = recording.states.at(-1)!;
    if (state.status !== "playing") break;
    const frames: Frame[] = [];
    recording.states.push(shoot(physics, state, shot, (frame) => frames.push(frame)));
    recording.frames.push(frames);
  }
  return recording;
}

/** Fires an agent's shots until the level ends or the agent gives up. */
export function playOut(
  physics: Physics,
  first: State,
  nextShot: (state: State) => Shot | undefined,
): { last: State; shots: Shot[] } {
  const shots: Shot[] = [];
  let last = first;
  while (last.status === "playing") {
    const shot = nextShot(last);
    if (!shot) break;
    shots.push(shot);
    last = shoot(physics, last, shot);
  }
  return { last, shots };
}
