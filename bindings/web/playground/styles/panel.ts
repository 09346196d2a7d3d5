// What every card of the playground has: headings, tables and progress.

import { css } from "lit";

export const panelStyle = css`
  h2 {
    margin: 0;
    font-size: 16px;
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 12px;
    font-variant-numeric: tabular-nums;
  }
  summary {
    width: fit-content;
    padding: 3px 0;
    cursor: pointer;
  }
  code,
  pre {
    font:
      12px/1.5 ui-monospace,
      monospace;
  }
  progress {
    width: 100%;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--rule);
    appearance: none;
  }
  ::-webkit-progress-bar {
    background: none;
  }
  ::-webkit-progress-value {
    background: var(--accent);
  }
  ::-moz-progress-bar {
    background: var(--accent);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 5px 0 5px 10px;
    border-bottom: 1px solid var(--rule);
    font-weight: 500;
    text-align: right;
  }
  td {
    white-space: nowrap;
  }
  thead th {
    color: var(--faint);
    vertical-align: top;
  }
  tr > :first-child {
    padding-left: 0;
    text-align: left;
  }
`;
