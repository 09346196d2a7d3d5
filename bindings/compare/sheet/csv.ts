// The rows of a CSV file, read in pieces so that the file is never in memory as text.

import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { dsvFormat } from "d3-dsv";
import { InputError } from "../../core/errors.js";
import { formatNumber } from "../../stats/format.js";

/** Each call reads the file again from its start. */
export type Source = () => Iterable<Uint8Array>;

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

const MAX_ROWS = 3_000_000;
const MAX_COLUMNS = 1000;
const MAX_ROW_CHARACTERS = 2 ** 20;
/** If two fit equally well, the one that is rarer in text wins. */
const SEPARATORS = ["\t", ";", ",", "|"];

export function* textOf(source: Source): Generator<string> {
  let decoder;
  for (const bytes of source()) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8");
    yield decoder.decode(bytes, { stream: true });
  }
}

/** The separator that gives the most rows of one width. */
export function separatorOf(start: string): string {
  if (start.includes("\0")) throw new InputError("it is not text: save the sheet as CSV");
  const fits = SEPARATORS.map((separator) => {
    const rows = dsvFormat(separator).parseRows(start).slice(0, 200);
    const widths = rows.map(({ length }) => length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  return (
    /^"?sep=(.)"?\s*$/im.exec(start.slice(0, 10))?.[1] ??
    SEPARATORS[fits.indexOf(Math.max(...fits))]
  );
}

function tidy(cell: string): string {
  const text = cell.trim();
  return text.endsWith('"') ? text.replace(/^=?"(.*)"$/s, "$1") : text;
}

/** The length of the whole rows at the start of a text. A quoted cell may span lines. */
function wholeRowsIn(text: string, separator: string): number {
  const quoted = new RegExp(
    `(?<![^\\r\\n\\u{${separator.charCodeAt(0).toString(16)}}])(?:"[^"]*(?:"|$))+`,
    "gu",
  );
  const bare = text.replace(quoted, (cell) => "_".repeat(cell.length));
  // A last \r may be half of a line end.
  return Math.max(bare.lastIndexOf("\n"), bare.slice(0, -1).lastIndexOf("\r")) + 1;
}

/** Skips empty rows and comments. */
export function* rowsOf(source: Source, separator: string): Generator<Row> {
  const format = dsvFormat(separator);
  let [number, rest] = [0, ""];
  function* rowsIn(text: string): Generator<Row> {
    rest += text;
    const end =
      rest.includes('"') || !rest.includes("\n")
        ? wholeRowsIn(rest, separator)
        : rest.lastIndexOf("\n") + 1;
    for (const written of format.parseRows(rest.slice(0, end))) {
      if (++number > MAX_ROWS + 1)
        throw new InputError(`it has more than ${formatNumber(MAX_ROWS)} rows`);
      const cells = written.map(tidy);
      const width = cells.findLastIndex(Boolean) + 1;
      if (width > MAX_COLUMNS)
        throw new InputError(`row ${number} has more than ${formatNumber(MAX_COLUMNS)} cells`);
      if (width > 0 && !/^(?:# |sep=)/i.test(cells[0])) yield { number, cells };
    }
    rest = rest.slice(end);
  }
  for (const text of textOf(source)) {
    yield* rowsIn(text);
    if (rest.length > MAX_ROW_CHARACTERS)
      throw new InputError(
        `row ${number + 1} is longer than 1 MB, or has a quote that is not closed`,
      );
  }
  yield* rowsIn("\n");
  if (rest) throw new InputError(`row ${number + 1} has a quote that is not closed`);
}
