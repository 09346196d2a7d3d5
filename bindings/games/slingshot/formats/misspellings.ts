// Forks of Science Birds add attributes and elements of their own, so an unknown name is no error.
// But one that resembles an optional name, which is then missing, is most likely that name misspelt.

import leven from "leven";

const POSED = ["rotation"];
const OPTIONAL_ATTRIBUTES = new Map([
  ["level", ["width"]],
  ["block", POSED],
  ["pig", POSED],
  ["tnt", POSED],
  ["platform", [...POSED, "scaleX", "scaleY"]],
]);
const OPTIONAL_ELEMENTS = ["Slingshot", "Stars", "BirdsAmount"];
const MAX_EDITS = 2;
/** As in `rot` for `rotation`. */
const SHORTEST_ABBREVIATION = 3;

function likelyName(typed: string, names: string[]): string | undefined {
  const edits = (name: string): number =>
    typed.length >= SHORTEST_ABBREVIATION && name.toLowerCase().startsWith(typed)
      ? 1
      : leven(typed, name.toLowerCase(), { maxDistance: MAX_EDITS + 1 });
  return names
    .filter((name) => edits(name) <= MAX_EDITS)
    .toSorted((a, b) => edits(a) - edits(b))[0];
}

/** What looks misspelt in an element. Its names come in lower case. */
export function misspellingsIn(tag: string, attributes: string[]): string[] {
  const optional = OPTIONAL_ATTRIBUTES.get(tag);
  if (!optional) {
    const meant = likelyName(tag, OPTIONAL_ELEMENTS);
    const isMisspelt = meant && meant.toLowerCase() !== tag && !tag.match(/^birds?$/);
    return isMisspelt ? [`this unknown element is ignored: did you mean <${meant}>?`] : [];
  }
  const known = optional.map((name) => name.toLowerCase());
  const missing = optional.filter((_, i) => !attributes.includes(known[i]));
  return attributes.flatMap((typed) => {
    const meant = !known.includes(typed) && likelyName(typed, missing);
    return meant ? `the unknown attribute "${typed}" is ignored: did you mean "${meant}"?` : [];
  });
}
