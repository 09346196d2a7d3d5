// A game's tab: its layout and its form.

import { css } from "lit";

export const tabStyle = css`
  :host {
    display: grid;
    grid-template-columns: 340px minmax(0, 1fr);
    align-items: start;
    gap: 16px;
  }
  .side,
  .main {
    display: flex;
    flex-direction: column;
    gap: 16px;
  }
  .panel {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 16px;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .stage {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: center;
    gap: 8px;
    outline: 0;
    scroll-margin: 16px;
  }
  .wide .stage > * {
    max-width: none;
  }
  .replay {
    display: flex;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    padding: 2px 4px 2px 16px;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    background: var(--tint);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  fieldset {
    display: grid;
    gap: 6px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend,
  .field > :first-child {
    margin-bottom: 4px;
    padding: 0;
    color: var(--faint);
    font-size: 13px;
  }
  .agent {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 2px;
  }
  .agent input,
  .own textarea {
    font:
      13px/1.5 ui-monospace,
      monospace;
  }
  .agent button,
  .replay button {
    border: 0;
    background: none;
    color: var(--faint);
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .chips button {
    min-height: 28px;
    padding: 0 10px;
    border: 0;
    border-radius: 99px;
    background: var(--tint);
    color: var(--accent);
    font-size: 13px;
  }
  details p {
    margin: 6px 0 0;
  }
  details ul {
    margin: 0;
    padding-left: 16px;
  }
  details :is(b, code) {
    color: var(--ink);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 10px;
  }
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .chooser {
    overflow: hidden;
    padding: 0 10px;
    border: 1px dashed var(--rule);
    border-radius: 8px;
    color: var(--accent);
    line-height: 34px;
    text-overflow: ellipsis;
    white-space: nowrap;
    cursor: pointer;
  }
  :focus-visible + .chooser {
    outline: 2px solid var(--accent);
  }
  .run {
    flex: 1;
  }
  .own textarea {
    padding: 8px 10px;
    background: var(--well);
    font-size: 12px;
    resize: vertical;
    tab-size: 2;
  }
  @media (width >= 1200px) {
    .main:not(.wide) {
      display: grid;
      grid-template-columns: minmax(0, 1fr) 380px;
      align-items: start;
    }
  }
  @media (width < 800px) {
    :host {
      grid-template-columns: minmax(0, 1fr);
    }
    .side {
      display: contents;
    }
    .own {
      order: 1;
    }
  }
`;
