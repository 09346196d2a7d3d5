/** Shows each row of these tables as a card, with the name of its column above each figure. */
const asCards = (table: string): string => `
  ${table}, ${table} tbody { display: block; }
  ${table} thead, ${table} td:empty { display: none; }
  ${table} tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.2rem, 1fr)); gap: 4px 8px; padding: 8px 0; border-top: 1px solid var(--rule); }
  ${table} tr > * { position: static; min-width: 0; max-width: none; padding: 0; border: 0; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; }
  ${table} tr > th { font-size: 0.95rem; font-weight: 600; }
  ${table} tr > :is(th, .prose) { grid-column: 1 / -1; }
  ${table} tr > .long { grid-column: span 2; }
  ${table} td::before { display: block; color: var(--faint); font-size: 0.75rem; content: attr(data-name); }`;

export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1b1f24; --faint: #59616c; --rule: #dde1e6; --tint: #eef4fc; --accent: #1f63b5;
}
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14171b; --ink: #e6e9ed; --faint: #a3abb6; --rule: #323841; --tint: #1b2736; --accent: #7db3f2; }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 880px; margin: 0 auto; padding: 16px 16px 64px; }
main:has(> h1 + nav) { max-width: 1240px; }
article { max-width: 880px; margin: 0 auto; }
h1 { margin: 0; font-size: 1rem; font-weight: 500; color: var(--faint); }
h2 { margin: 4px 0 0; font-size: 2rem; line-height: 1.2; }
h3 { margin: 40px 0 8px; font-size: 1.2rem; }
a { color: var(--accent); }
nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 1fr)); gap: 16px 24px; }
nav h2 { font-size: 1.3rem; }
nav .description { margin: 0 0 8px; font-size: 0.8rem; }
nav .verdict { padding: 10px 12px; font-size: 0.92rem; line-height: 1.4; }
nav svg { display: block; margin: 0 auto; }
article + nav, nav + article, article + article { margin-top: 56px; padding-top: 32px; border-top: 2px solid var(--rule); }
p, h2, h3 { overflow-wrap: anywhere; }
section p, .description { color: var(--faint); font-size: 0.92rem; }
.description { margin: 4px 0 12px; }
.verdict { margin: 0; padding: 14px 18px; border-radius: 8px; background: var(--tint); font-size: 1.08rem; }
.scroller { overflow-x: auto; }
.scroller + .scroller { margin-top: 16px; }
table { width: 100%; border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 7px; border-bottom: 1px solid var(--rule); text-align: right; white-space: pre; }
thead th { color: var(--faint); vertical-align: bottom; white-space: normal; }
tbody th { font-weight: 500; }
.prose { min-width: 10em; text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; }
tr > :first-child { position: sticky; left: 0; padding-left: 0; background: var(--paper); text-align: left; }
details { margin: 12px 0; }
summary { cursor: pointer; color: var(--accent); }
summary h3 { display: inline; font-size: 1.1rem; }
section:not(:has(> details:first-child)) + section > details:first-child { margin-top: 32px; }
figure { margin: 12px 0; text-align: right; }
button { padding: 4px 10px; border: 1px solid var(--rule); border-radius: 6px; background: none; color: var(--accent); font: inherit; font-size: 0.8rem; cursor: pointer; }
pre { margin: 0; padding: 12px; border-radius: 8px; background: var(--tint); font-size: 0.85rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(var(--least), 100%), 1fr)); gap: 0 16px; }
.gallery svg { display: block; width: 100%; height: auto; border-radius: 6px; }
.gallery button { padding: 4px 0; border: 0; }
figcaption { margin-top: 4px; color: var(--faint); font-size: 0.85rem; text-align: left; overflow-wrap: anywhere; }
.narrow { display: none; }
@media screen and (max-width: 912px) {${asCards(".tablet")}
}
@media screen and (max-width: 600px) {${asCards(".phone")}
  .wide { display: none; }
  .narrow { display: block; }
  .narrow svg { width: 100%; }
  h2 { font-size: 1.5rem; }
  .verdict { padding: 10px 12px; font-size: 1rem; }
  tbody th { min-width: 7em; max-width: 40vw; white-space: normal; overflow-wrap: break-word; }
}
@media print {
  button { display: none; }
  main { padding: 0; }
  details::details-content { content-visibility: visible; }
  figure, tr, nav > div { break-inside: avoid; }
  h2, h3, summary, p:has(+ figure, + .scroller, + .gallery) { break-after: avoid; }
  .scroller { overflow: visible; }
  table { font-size: 0.65rem; }
  th, td { padding: 3px 5px; white-space: pre-wrap; }
  thead th { overflow-wrap: anywhere; }
  tr > :first-child { position: static; }
}
`;
