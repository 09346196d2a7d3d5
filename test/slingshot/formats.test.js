import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  formatKnowledge,
  parseKnowledge,
} from "../../bindings/games/slingshot/formats/knowledge.ts";
import { predictorModels } from "../../bindings/games/slingshot/agents/predictor/model.ts";
import { qlearnerModels } from "../../bindings/games/slingshot/agents/qlearner/model.ts";
import { FIXTURES } from "../support/cli.js";
import { damaged, expectReadOrRefused } from "../support/fuzz.js";

const KNOWLEDGE = readFileSync(join(FIXTURES, "knowledge-format-1.json"), "utf8");
const MODEL = readFileSync(join(FIXTURES, "slingshot-model-format-1.json"), "utf8");
const PREDICTOR = readFileSync(join(FIXTURES, "slingshot-predictor-format-1.json"), "utf8");

const rewriteKnowledge = (text) => formatKnowledge(parseKnowledge(Buffer.from(text)));
const rewriteWith = (file) => (text) => file.format(file.parse(Buffer.from(text)));
const [rewriteModel, rewritePredictor] = [qlearnerModels, predictorModels].map(rewriteWith);

test.each([
  ["knowledge", KNOWLEDGE, rewriteKnowledge],
  ["model", MODEL, rewriteModel],
  ["predictor", PREDICTOR, rewritePredictor],
])("a %s file of format 1 is written back as it was, however it was saved", (_, text, rewrite) => {
  const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const source of [text, saved, Buffer.from(saved, "utf16le")]) {
    expect(rewrite(source)).toBe(text);
  }
});

test.each([
  [/.{9}\s*}\s*}\s*$/, "", /cut short/],
  ['"speed": "', '"speed": "1 ', /weights of speed/],
  ['"rules": 1', '"rules": 0', /train it again/],
  ['"won": ', '"won": 999', /curve.0 is missing or wrong/],
])("a model with %s spoilt is refused", (from, to, message) => {
  expect(() => rewriteModel(MODEL.replace(from, to))).toThrow(message);
});

test("one agent's model is refused by the other", () => {
  expect(() => rewriteModel(PREDICTOR)).toThrow("a model for the predictor, not the qlearner");
  expect(() => rewritePredictor(MODEL)).toThrow("a model for the qlearner, not the predictor");
});

const JSON_WORDS = ["{", "}", "[", "]", ":", "null", "true", '""'];

test("damaged knowledge is refused, unless it still says the same", () => {
  const use = (text) => expect(rewriteKnowledge(text)).toBe(KNOWLEDGE);
  expectReadOrRefused(damaged(KNOWLEDGE, JSON_WORDS), use, 2000);
});

test("a damaged model is refused, unless it still has a number for every weight", () => {
  const count = (text) =>
    qlearnerModels.parse(Buffer.from(text)).weights.filter(Number.isFinite).length;
  const all = count(MODEL);
  expectReadOrRefused(damaged(MODEL, JSON_WORDS), (text) => expect(count(text)).toBe(all), 2000);
});
