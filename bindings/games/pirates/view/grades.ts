// A class's grades, as a table and as a report's sections.

import type { Section, Table } from "../../../core/view/sections.js";
import { plural } from "../../../stats/format.js";
import { OUTPUTS } from "../formats/output.js";
import { type Grade, mistakeOn, smallestOf, type WrongMap, wrongMaps } from "../rules/grades.js";
import { formatMap } from "../rules/map.js";
import type { TestMap } from "../rules/test-maps.js";
import { picture } from "./picture.js";
import { describeLoss } from "./text.js";

export function gradesTable(grades: Grade[], tests: TestMap[]): Table {
  const rows = grades.map((grade) => {
    const { submission, marks } = grade;
    const wrong = wrongMaps(grade, tests);
    const byFile = OUTPUTS.map((_, i) => marks.filter((own) => !own[i].mistake).length);
    const counts = [tests.length - wrong.length, tests.length, ...byFile].map(String);
    const smallest = smallestOf(wrong);
    const example = smallest ? [formatMap(smallest.map), mistakeOn(smallest.marks)] : ["", ""];
    return [submission, ...counts, ...example];
  });
  const files = OUTPUTS.map(({ title }) => title);
  const head = ["submission", "right", "maps", ...files, "smallest wrong map", "mistake"];
  return { kind: "table", head, rows };
}

/** The table's columns of counts. */
export function countsTable(grades: Grade[], tests: TestMap[]): Table {
  const { head, rows } = gradesTable(grades, tests);
  return { kind: "table", head: head.slice(0, -2), rows: rows.map((row) => row.slice(0, -2)) };
}

export function gradesVerdict(grades: Grade[], tests: TestMap[]): string {
  const right = grades.filter((grade) => wrongMaps(grade, tests).length === 0).length;
  const all = plural(grades.length, "submission");
  return `${right} of ${all} ${right === 1 || grades.length === 1 ? "is" : "are"} right on every map.`;
}

const ofKind = (maps: TestMap[], name: string): number =>
  maps.filter(({ kind }) => kind === name).length;
const kindsIn = (maps: TestMap[]): string[] => [...new Set(maps.map(({ kind }) => kind))];

function byKind(wrong: WrongMap[][], tests: TestMap[]): Section {
  const rows = kindsIn(tests).map((kind) => {
    const failing = wrong.filter((own) => ofKind(own, kind) > 0).length;
    return [kind, `${ofKind(tests, kind)}`, `${failing}`];
  });
  const head = ["kind of map", "maps", "submissions wrong on any"];
  return { title: "By kind of map", blocks: [{ kind: "table", head, rows }] };
}

function mistakes(submission: string, wrong: WrongMap[], tests: TestMap[]): Section[] {
  const smallest = smallestOf(wrong);
  if (!smallest) return [];
  const { map, spyglass, path, marks } = smallest;
  const kinds = kindsIn(wrong).map(
    (kind) => `${kind} (${ofKind(wrong, kind)} of ${ofKind(tests, kind)})`,
  );
  const extent =
    wrong.length === tests.length
      ? "Wrong on every map."
      : `Wrong on ${wrong.length} of ${plural(tests.length, "map")}: ${kinds.join("; ")}.`;
  const right = path.length > 0 ? plural(path.length - 1, "move") : `Lose, as ${describeLoss(map)}`;
  const distinct = new Map(marks.map((mark) => [mark.mistake, mark.path]));
  const drawings = [...distinct]
    .filter(([mistake]) => mistake)
    .map(([mistake, own]) => ({ caption: `${mistake}.`, svg: picture(map, own) }));
  drawings.push({ caption: `The right answer: ${right}.`, svg: picture(map, path) });
  const example = `The smallest is ${formatMap(map)}, with spyglass ${spyglass}.`;
  const gallery = { kind: "gallery", width: 220, drawings } as const;
  return [{ title: submission, blocks: [`${extent} ${example}`, gallery] }];
}

export function gradeSections(grades: Grade[], tests: TestMap[]): Section[] {
  const wrong = grades.map((grade) => wrongMaps(grade, tests));
  return [
    { title: "Grades", blocks: [countsTable(grades, tests)] },
    byKind(wrong, tests),
    ...grades.flatMap(({ submission }, i) => mistakes(submission, wrong[i], tests)),
  ];
}
