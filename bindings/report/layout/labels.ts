// Agents' labels in a narrow space. They are wrapped and not cut, since any part may be the one
// that tells two agents apart.

const MAX_LINES = 2;

const partsOf = (label: string): string[] => label.split(/(?<=[:,/\\ ])/);
const bare = (part: string): string => part.replace(/[:,/\\ ]$/, "");

function wrap(parts: string[], width: number): string[] {
  const lines = [""];
  for (const part of parts.flatMap(
    (each) => each.match(new RegExp(`.{1,${width}}`, "gsu")) ?? [],
  )) {
    if ((lines.at(-1) + part).trimEnd().length > width) lines.push("");
    lines[lines.length - 1] += part;
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** Leaves out the parts that it shares with every label that starts alike. */
function withoutShared(parts: string[], all: string[][]): string[] {
  const alike = all.filter(([first]) => first === parts[0]).map((other) => other.map(bare));
  const isShared = (part: string, i: number): boolean =>
    i > 0 && alike.length > 1 && alike.every((other) => other.includes(bare(part)));
  const shared = parts.map(isShared);
  return parts.flatMap((part, i) => (shared[i] ? (shared[i - 1] ? [] : ["…"]) : [part]));
}

/** The lines of each label, none longer than `width` characters. */
export function fitLabels(labels: string[], width: number): string[][] {
  const all = labels.map(partsOf);
  const whole = all.map((parts) => wrap(parts, width));
  if (whole.every((lines) => lines.length <= MAX_LINES)) return whole;
  const short = all.map((parts) => wrap(withoutShared(parts, all), width));
  return new Set(short.map(String)).size === labels.length ? short : whole;
}
