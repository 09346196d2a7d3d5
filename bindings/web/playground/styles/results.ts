// The verdict, the plots and the standings.

import { css } from "lit";

export const resultsStyle = css`
  :host {
    scroll-margin: 16px;
  }
  .empty {
    margin: 0;
    color: var(--faint);
  }
  .verdict {
    margin: 0;
    padding: 10px 14px;
    border-radius: 8px;
    background: var(--tint);
    font-size: 14px;
    overflow-wrap: anywhere;
  }
  .tuned code {
    flex: 1 1 160px;
    overflow-wrap: anywhere;
  }
  .plots {
    display: grid;
    gap: 8px;
    /* So that a run that is scrolled to as it begins has its first plot in view. */
    min-height: 240px;
  }
  .scroller {
    max-height: 420px;
    overflow: auto;
  }
  small {
    display: block;
    color: var(--faint);
    font-size: 11px;
    font-weight: 400;
    white-space: normal;
  }
  button.link {
    min-height: 28px;
    padding: 0 8px;
    border: 0;
    background: var(--tint);
    color: var(--accent);
    font-size: inherit;
  }
  button.link::before {
    border: solid transparent;
    border-width: 4px 0 4px 7px;
    border-left-color: currentColor;
    content: "";
  }
  @container (width < 420px) {
    th,
    td {
      padding-left: 5px;
      font-size: 12px;
    }
    button.link {
      gap: 4px;
      padding: 0 5px;
    }
  }
  pre {
    margin: 4px 0 0;
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--well);
    color: var(--ink);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
