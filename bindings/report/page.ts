// The report as one HTML file. It is built as DOM nodes, so that users' text can only be text.

import filmsScript from "#build/workers/films";
import {
  type Block,
  type Chart,
  type Films,
  type Gallery,
  isChart,
} from "../core/view/sections.js";
import type { Section, Table } from "../core/view/sections.js";
import { toElement } from "../core/view/shapes.js";
import { abridged, splitByWidth, tooWideFor } from "./layout/blocks.js";
import { STYLE } from "./layout/style.js";
import { plot } from "./plots.js";
import type { Study } from "./study.js";

/** For all studies' tables, plots and drawings. With its text, a report stays under 10 MB. */
const MAX_BYTES = 8e6;
const LEFT_OUT =
  "Some of this is left out, to keep the report small. A report of fewer runs or agents has more room.";

/** A longer cell is prose, and is set as such. */
const LONGEST_FIGURE = 36;
/** A longer cell takes two places in a row's card. */
const SHORT_FIGURE = 12;

/** A chart is drawn twice, since one scaled down to a phone could not be read. */
const WIDTHS = { wide: 880, narrow: 360 };

/** Opens what is folded for printing, and saves a figure as SVG. */
const SCRIPT = `
let folded = [];
onbeforeprint = () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
};
onafterprint = () => {
  for (const details of folded) details.open = false;
};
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

const FILMS_TAG = "playout-films";

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

class Writer {
  constructor(
    private readonly document: Document,
    /** In bytes. */
    private room: number,
  ) {}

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

  /** The element, if the study still has room for it. Once it has none, no more are made. */
  private ifRoom(make: () => Element): Element[] {
    if (this.room <= 0) return [];
    const element = make();
    this.room -= new TextEncoder().encode(element.outerHTML).length;
    return this.room > 0 ? [element] : [];
  }

  /** Lets a long label wrap after its commas. */
  breakable(label: string): (Node | string)[] {
    const parts = label.split(/(?<=[,:])(?=[a-z])/i);
    return parts.flatMap((part, i) => (i ? [this.element("wbr", {}), part] : part));
  }

  table(block: Table): Element {
    const { head, rows } = block;
    const classes = head.map((_, i): Record<string, string> => {
      const exceeds = (most: number): boolean =>
        rows.some((row) => row[i].split("\n").some(({ length }) => length > most));
      if (exceeds(LONGEST_FIGURE)) return { class: "prose" };
      return exceeds(SHORT_FIGURE) ? { class: "long" } : {};
    });
    const header = head.map((text, i) => this.element("th", { scope: "col", ...classes[i] }, text));
    const body = rows.map(([first, ...rest]) =>
      this.element(
        "tr",
        {},
        this.element("th", { scope: "row", ...classes[0] }, ...this.breakable(first)),
        ...rest.map((text, i) =>
          this.element("td", { "data-name": head[i + 1], ...classes[i + 1] }, text),
        ),
      ),
    );
    const table = this.element(
      "table",
      { class: tooWideFor(block) ?? "" },
      this.element("thead", {}, this.element("tr", {}, ...header)),
      this.element("tbody", {}, ...body),
    );
    return this.element("div", { class: "scroller", tabindex: "0" }, table);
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
    const figures = drawings.flatMap(({ caption, svg }) =>
      this.ifRoom(() => {
        const drawing = toElement(this.document, svg);
        drawing.setAttribute("aria-hidden", "true");
        const text = this.element("figcaption", {}, `${caption} `, this.saveButton(caption));
        return this.element("figure", {}, drawing, text);
      }),
    );
    return this.element("div", { class: "gallery", style: `--least: ${width}px` }, ...figures);
  }

  films({ films }: Films): Element {
    // No text in it can end its script.
    const json = JSON.stringify(films).replace(/</g, "\\u003c");
    return this.element(FILMS_TAG, {}, this.element("script", { type: "application/json" }, json));
  }

  fold(summary: Element | string, content: Element[]): Element {
    return this.element("details", {}, this.element("summary", {}, summary), ...content);
  }

  block(block: Block): Element[] {
    const content = abridged(block).flatMap((part) => {
      if (typeof part === "string") return this.ifRoom(() => this.element("p", {}, part));
      if (part.kind === "gallery") return [this.gallery(part)];
      if (part.kind === "films") return this.ifRoom(() => this.films(part));
      if (part.kind !== "table") return this.ifRoom(() => this.chart(part));
      return splitByWidth(part).flatMap((table) => this.ifRoom(() => this.table(table)));
    });
    const folded = typeof block !== "string" && "folded" in block && block.folded;
    return folded && content.length > 0 ? [this.fold(folded, content)] : content;
  }

  section(title: string, folded: boolean, content: Element[]): Element {
    const heading = this.element("h3", {}, title);
    return this.element(
      "section",
      {},
      ...(folded ? [this.fold(heading, content)] : [heading, ...content]),
    );
  }

  sections(sections: Section[], foldFrom: number): Element[] {
    const written = sections.flatMap(({ title, blocks, folded = false }, i) => {
      if (blocks.length === 0 || this.room <= 0) return [];
      const content = blocks.flatMap((block) => this.block(block));
      return [this.section(title, folded || i >= foldFrom, content)];
    });
    return this.room > 0 ? written : [...written, this.element("p", {}, LEFT_OUT)];
  }

  description({ description }: Study): Element {
    return this.element("p", { class: "description" }, description);
  }

  verdict({ verdict }: Study): Element {
    return this.element("p", { class: "verdict" }, verdict);
  }

  /** A study that has a card has given its answer there, and folds all but its first section. */
  article(study: Study, id: string, hasCard: boolean): Element {
    const answer = hasCard
      ? []
      : [this.verdict(study), ...(study.chart ? this.block(study.chart) : [])];
    return this.element(
      "article",
      { id },
      this.element("h2", {}, study.title),
      this.description(study),
      ...answer,
      ...this.sections(study.sections, hasCard ? 1 : Infinity),
      this.section("Repeat this run", hasCard, [this.element("pre", {}, study.command)]),
      this.section("Method", hasCard, [this.element("p", {}, study.method)]),
    );
  }

  card(study: Study, id: string): Element {
    const chart = study.chart ?? study.sections.flatMap(({ blocks }) => blocks).find(isChart);
    const drawn = (chart ? abridged(chart) : []).filter(isChart);
    return this.element(
      "div",
      {},
      this.element("h2", {}, this.element("a", { href: `#${id}` }, study.title)),
      this.description(study),
      this.verdict(study),
      ...drawn.flatMap((each) =>
        this.ifRoom(() =>
          this.element(
            "figure",
            {},
            plot(this.document, each, WIDTHS.narrow),
            this.saveButton(each.title),
          ),
        ),
      ),
    );
  }
}

function distinctTitle({ title, settings = [] }: Study, studies: Study[]): string {
  const namesakes = studies.filter((other) => other.title === title);
  const own = settings.filter(
    (each) => !namesakes.every((other) => other.settings?.includes(each)),
  );
  return [title, ...own].join(", ");
}

/** With several studies, each has a card at the top, so that every answer comes first. */
export function reportPage(document: Document, studies: Study[]): string {
  const parts = studies.map((given, i) => {
    const study = { ...given, title: distinctTitle(given, studies) };
    const writer = new Writer(document, MAX_BYTES / studies.length);
    const hasCard = studies.length > 1 && !study.overview;
    const card = hasCard ? writer.card(study, `study-${i}`) : undefined;
    return { card, article: writer.article(study, `study-${i}`, hasCard) };
  });
  const page = new Writer(document, 0);
  const cards = parts.flatMap(({ card }) => card ?? []);
  const main = page.element(
    "main",
    {},
    page.element("h1", {}, studies[0].heading ?? "Which agent is better?"),
    ...parts.flatMap(({ card, article }) => (card ? [] : [article])),
    ...(cards.length > 0 ? [page.element("nav", { "aria-label": "Verdicts" }, ...cards)] : []),
    ...parts.flatMap(({ card, article }) => (card ? [article] : [])),
  );
  const titles = [...new Set(studies.map(({ title }) => title))].join(", ");
  // A title's text is not escaped by every DOM, so it goes by way of another element.
  const title = page.element("p", {}, `${titles} · playout report`).innerHTML;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
${main.outerHTML}
<script>${SCRIPT}</script>
${main.querySelector(FILMS_TAG) ? `<script>${filmsScript}</script>` : ""}
</html>
`;
}
