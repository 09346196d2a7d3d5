// SVG as plain data. Games draw with it, and it becomes DOM nodes, so a label can only be text.

type Attributes = Record<string, string | number | undefined>;

export interface Shape {
  tag: string;
  attributes: Attributes;
  children: (Shape | string)[];
}

const SVG = "http://www.w3.org/2000/svg";

export function shape(
  tag: string,
  attributes: Attributes,
  children: Shape["children"] = [],
): Shape {
  return { tag, attributes, children };
}

/** A whole drawing. `box` is its left, top, width and height. */
export function drawing(box: number[], children: Shape[]): Shape {
  return shape(
    "svg",
    { xmlns: SVG, viewBox: box.join(" "), "font-family": "system-ui, sans-serif" },
    children,
  );
}

export function points(list: readonly (readonly number[])[]): string {
  return list.map((point) => point.map(short).join(",")).join(" ");
}

const short = (value: number): number => Math.round(value * 1000) / 1000;

export function toElement(document: Document, { tag, attributes, children }: Shape): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    element.setAttribute(name, String(typeof value === "number" ? short(value) : value));
  }
  for (const child of children) {
    element.append(typeof child === "string" ? child : toElement(document, child));
  }
  return element;
}
