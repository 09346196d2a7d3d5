import { csvFormatRow, csvFormatValue } from "d3-dsv";
import type { ColumnType } from "../core/game.js";
import type { Table } from "../core/view/sections.js";
import type { Rows, Value } from "../core/types.js";

type Types = Record<string, ColumnType>;

/** A stored value as users see it. */
export function cell(value: number | string, type: ColumnType): Value | null {
  if (type === "boolean") return value === 1;
  return Number.isNaN(value) ? null : value;
}

/** A spreadsheet would run text that starts like a formula; an apostrophe keeps it text. */
function csvValue(value: Value | null): string {
  if (typeof value !== "string") return String(value ?? "");
  return csvFormatValue(value.replace(/^[=+\-@\t\r]/, "'$&"));
}

export function csvTable({ head, rows }: Table): string {
  return [head, ...rows].map((row) => `${row.map(csvValue).join(",")}\n`).join("");
}

export function csvHeader(types: Types): string {
  return `${csvFormatRow(["agent", "episode", ...Object.keys(types)])}\n`;
}

export function csvRows({ agent, firstEpisode, columns }: Rows, types: Types): string {
  const fields = Object.entries(types).map(([name, type]) => ({ values: columns[name], type }));
  const label = csvValue(agent);
  let text = "";
  for (let row = 0; row < fields[0].values.length; row++) {
    text += `${label},${firstEpisode + row}`;
    for (const { values, type } of fields) text += `,${csvValue(cell(values[row], type))}`;
    text += "\n";
  }
  return text;
}
