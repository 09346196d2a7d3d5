// The report as one HTML file. It is built as DOM nodes, so that users' text can only be text.

import type { Block, Chart, Gallery, Table } from "../game/sections.js";
import { toElement } from "../game/shapes.js";
import { plot } from "./plots.js";
import type { Study } from "./study.js";
import { STYLE } from "./style.js";

/** A chart is drawn twice, since one scaled down to a phone could not be read. */
const WIDTHS = { wide: 880, narrow: 360 };

const SAVE_SCRIPT = `
for (const button of document.querySelectorAll("button[data-file]")) {
  button.hidden = false;
  button.onclick = () => {
    const svg = button.closest("figure").querySelector("svg").cloneNode(true);
    svg.style.cssText = "color: black; background: white";
    const text = new XMLSerializer().serializeToString(svg);
    const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    Object.assign(document.createElement("a"), { href, download: button.dataset.file }).click();
  };
}`;

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

class Writer {
  constructor(private readonly document: Document) {}

  element(
    tag: string,
    attributes: Record<string, string>,
    ...children: (Node | string)[]
  ): Element {
    const element = this.document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  /** Lets a long label wrap after its commas. */
  breakable(label: string): (Node | string)[] {
    return label.split(/(?<=,)/).flatMap((part, i) => (i ? [this.element("wbr", {}), part] : part));
  }

  table({ head, rows, folded }: Table): Element {
    const header = head.map((text) => this.element("th", { scope: "col" }, text));
    const body = rows.map(([first, ...rest]) =>
      this.element(
        "tr",
        {},
        this.element("th", { scope: "row" }, ...this.breakable(first)),
        ...rest.map((text) => this.element("td", {}, text)),
      ),
    );
    const table = this.element(
      "table",
      {},
      this.element("thead", {}, this.element("tr", {}, ...header)),
      this.element("tbody", {}, ...body),
    );
    const scroller = this.element("div", { class: "scroller", tabindex: "0" }, table);
    if (!folded) return scroller;
    return this.element("details", {}, this.element("summary", {}, folded), scroller);
  }

  saveButton(title: string): Element {
    const file = `${title.toLowerCase().replace(/\W+/g, "-").slice(0, 60)}.svg`;
    return this.element("button", { type: "button", "data-file": file, hidden: "" }, "Save as SVG");
  }

  chart(chart: Chart): Element {
    const sizes = Object.entries(WIDTHS).map(([name, width]) =>
      this.element("div", { class: name }, plot(this.document, chart, width)),
    );
    return this.element("figure", {}, ...sizes, this.saveButton(chart.title));
  }

  gallery({ width, drawings }: Gallery): Element {
    const figures = drawings.map(({ caption, svg }) => {
      const drawing = toElement(this.document, svg);
      drawing.setAttribute("aria-hidden", "true");
      const text = this.element("figcaption", {}, `${caption} `, this.saveButton(caption));
      return this.element("figure", {}, drawing, text);
    });
    return this.element("div", { class: "gallery", style: `--least: ${width}px` }, ...figures);
  }

  block(block: Block): Element {
    if (typeof block === "string") return this.element("p", {}, block);
    if (block.kind === "gallery") return this.gallery(block);
    return block.kind === "table" ? this.table(block) : this.chart(block);
  }

  section(title: string, ...content: Element[]): Element {
    return this.element("section", {}, this.element("h3", {}, title), ...content);
  }

  verdict({ description, verdict }: Study): Element[] {
    return [
      this.element("p", { class: "description" }, description),
      this.element("p", { class: "verdict" }, verdict),
    ];
  }

  study(study: Study, id: string): Element {
    return this.element(
      "article",
      { id },
      this.element("h2", {}, study.title),
      ...this.verdict(study),
      ...study.sections.map(({ title, blocks }) =>
        this.section(title, ...blocks.map((block) => this.block(block))),
      ),
      this.section("Repeat this run", this.element("pre", {}, study.command)),
      this.section("Method", this.block(study.method)),
    );
  }

  /** With several studies, every verdict still comes first. */
  contents(studies: Study[]): Element {
    const entries = studies.flatMap((study, i) => [
      this.element("h2", {}, this.element("a", { href: `#study-${i}` }, study.title)),
      ...this.verdict(study),
    ]);
    return this.element("nav", { "aria-label": "Verdicts" }, ...entries);
  }
}

export function reportPage(document: Document, studies: Study[]): string {
  const writer = new Writer(document);
  const main = writer.element(
    "main",
    {},
    writer.element("h1", {}, studies[0].heading ?? "Which agent is better?"),
    ...(studies.length > 1 ? [writer.contents(studies)] : []),
    ...studies.map((study, i) => writer.study(study, `study-${i}`)),
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${studies.map(({ title }) => title).join(", ")} · playout report</title>
<style>${STYLE}</style>
${main.outerHTML}
<script>${SAVE_SCRIPT}</script>
</html>
`;
}
