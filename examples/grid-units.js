// Each size of unit has one flow field, which follows the walls as they change.

import { Grid } from "../dist/grid.js"; // with a bundler: "playout/grid"

const map = await (await fetch("grid-keep.tmj")).json();
const grid = Grid.fromTiled(map, { layer: "Walls", costs: "cost" });
const { width, height } = grid;

const UNITS = 500;
const CELLS_A_SECOND = 9;
const SECONDS_A_GATE = 1;

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const scale = canvas.width / width;

let goal, fields;
/** For each size, fields for the units that cannot reach the goal. They last until the map changes. */
let detours;
const forgetDetours = () => (detours = { 1: [], 2: [] });

function setGoal([x, y]) {
  goal = [x, y];
  // A large unit has arrived when any part of it is on the goal.
  const covering = [
    [x, y],
    [x - 1, y],
    [x, y - 1],
    [x - 1, y - 1],
  ].filter((cell) => Math.min(...cell) >= 0);
  fields = { 1: grid.flowField(goal), 2: grid.flowField(covering, { size: 2 }) };
  forgetDetours();
}
setGoal([84, 27]);

/** The field that leads from a cell to the goal, or as near to it as a unit can get. None on a wall. */
function fieldAt(cell, size) {
  const known = [fields[size], ...detours[size]].find((field) => field.distance(cell) < Infinity);
  if (known) return known;
  const nearest = grid.findPath(cell, goal, { size, nearest: true })?.path.at(-1);
  if (nearest) detours[size].push(grid.flowField(nearest, { size }));
  return nearest && detours[size].at(-1);
}

/** Anywhere with a way to go, if a few tries find one. */
function place(unit) {
  for (let tries = 0; tries < 50; tries++) {
    const cell = [Math.floor(width * Math.random()), Math.floor(height * Math.random())];
    if (fieldAt(cell, unit.size)?.next(cell))
      return Object.assign(unit, { from: cell, to: cell, done: 1 });
  }
  return unit;
}
const units = Array.from({ length: UNITS }, (_, i) =>
  place({ size: i % 5 ? 1 : 2, from: goal, to: goal, done: 1 }),
);

const arrivals = { 1: 0, 2: 0 };
function walk(unit, seconds) {
  const step = Math.hypot(unit.to[0] - unit.from[0], unit.to[1] - unit.from[1]) || 1;
  unit.done += (CELLS_A_SECOND * seconds) / (step * grid.getCost(unit.to));
  if (unit.done < 1) return;
  const field = fieldAt(unit.to, unit.size);
  const next = field?.next(unit.to);
  if (next) return Object.assign(unit, { from: unit.to, to: next, done: unit.done % 1 });
  // It has arrived, has come as near as it can, or stands in a new wall.
  if (field === fields[unit.size]) arrivals[unit.size]++;
  place(unit);
}

// The gates are rectangles in the map's object layer. One at a time is shut.
const gates = map.layers
  .find(({ name }) => name === "Gates")
  .objects.map((gate) =>
    Array.from({ length: gate.height / map.tileheight }, (_, i) => [
      gate.x / map.tilewidth,
      gate.y / map.tileheight + i,
    ]),
  );
let shut = 0;
let wallChanges = 0;
function moveGates(time) {
  const due = Math.floor(time / SECONDS_A_GATE) % gates.length;
  if (due === shut) return;
  for (const cell of gates[shut]) grid.setBlocked(cell, false);
  for (const cell of gates[(shut = due)]) grid.setBlocked(cell);
  forgetDetours();
  wallChanges++;
}

function cellAt({ offsetX, offsetY }) {
  const along = (share, cells) => Math.max(0, Math.min(cells - 1, Math.floor(share * cells)));
  return [along(offsetX / canvas.clientWidth, width), along(offsetY / canvas.clientHeight, height)];
}
let pointer, isClick;
canvas.onpointerdown = (event) => ([pointer, isClick] = [cellAt(event), true]);
canvas.onpointermove = (event) => {
  const [from, to] = [pointer, cellAt(event)];
  if (!event.buttons || !from || String(from) === String(to)) return;
  // A quick drag passes several cells between two events.
  const steps = Math.max(...to.map((end, axis) => Math.abs(end - from[axis])));
  for (let i = 0; i <= steps; i++) {
    grid.setBlocked(
      from.map((start, axis) => Math.round(start + ((to[axis] - start) * i) / steps)),
    );
  }
  [pointer, isClick] = [to, false];
  forgetDetours();
  wallChanges++;
};
canvas.onpointerup = () => {
  if (isClick && !grid.isBlocked(pointer)) setGoal(pointer);
  [pointer, isClick] = [undefined, false];
};

function fill(colour, x, y, size = 1, margin = 0) {
  context.fillStyle = colour;
  const side = scale * size - 2 * margin;
  context.fillRect(scale * x + margin, scale * y + margin, side, side);
}

function draw() {
  fill("#f6f4ee", 0, 0, Math.max(width, height));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (grid.isBlocked([x, y])) fill("#39414d", x, y);
      else if (grid.getCost([x, y]) > 1) fill("#d8c8a8", x, y);
    }
  }
  for (const cell of gates[shut]) if (grid.isBlocked(cell)) fill("#c92a2a", ...cell);
  for (const { size, from, to, done } of units) {
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * Math.min(1, done));
    fill(size === 1 ? "#1c7ed6" : "#e8590c", x, y, size, 2);
  }
  fill("#14804a", goal[0] - 0.5, goal[1] - 0.5, 2);
}

let last = performance.now();
let second = { began: last, frames: 0, work: 0 };
function frame() {
  const now = performance.now();
  moveGates(now / 1000);
  for (const unit of units) walk(unit, Math.min(0.1, (now - last) / 1000));
  last = now;
  second.frames++;
  second.work += performance.now() - now;
  draw();
  if (now - second.began >= 1000) {
    const rate = Math.round((1000 * second.frames) / (now - second.began));
    document.querySelector("#status").textContent =
      `${units.length} units at ${rate} frames a second, with ${(second.work / second.frames).toFixed(2)} ms ` +
      `a frame for paths. Arrived: ${arrivals[1]} small and ${arrivals[2]} large. Changes to walls: ${wallChanges}.` +
      (grid.isBlocked(goal)
        ? " The goal is under a wall, so the units go as near as they can."
        : "");
    second = { began: now, frames: 0, work: 0 };
  }
  requestAnimationFrame(frame);
}
frame();
