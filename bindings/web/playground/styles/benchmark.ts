// The benchmark tab's bars.

import { css } from "lit";

export const benchmarkStyle = css`
  :host {
    max-width: 820px;
    margin: 0 auto;
  }
  table {
    margin-top: 8px;
    font-size: 14px;
  }
  thead th:first-child {
    color: var(--ink);
    font-weight: 650;
  }
  tbody th {
    width: 30%;
  }
  td:not(.track) {
    width: 12%;
  }
  .track i {
    display: block;
    min-width: 2px;
    height: 14px;
    border-radius: 3px;
    background: #3b82d6;
    transition: width 0.3s;
  }
`;
