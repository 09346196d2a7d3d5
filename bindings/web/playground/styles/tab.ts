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
  .agent input {
    font:
      13px/1.5 ui-monospace,
      monospace;
  }
  .agent button,
  .files button,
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
  .files {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
  }
  .check {
    display: flex;
    align-self: end;
    align-items: center;
    gap: 6px;
    min-height: 36px;
  }
  .problem {
    position: static;
    scroll-margin: 64px;
  }
  .own {
    grid-column: 1 / -1;
    gap: 8px;
  }
  details.own {
    display: block;
    padding-block: 10px;
  }
  details.own h2 {
    display: inline;
    margin-inline: 4px;
  }
  details.own[open] > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding-bottom: 6px;
  }
  .files-bar {
    display: flex;
    flex-wrap: wrap;
    margin-top: -8px;
    border-bottom: 1px solid var(--rule);
  }
  .files-bar button {
    min-height: 42px;
    margin-bottom: -1px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--faint);
    font-weight: 650;
  }
  .files-bar [aria-pressed="true"] {
    border-color: var(--accent);
    color: var(--ink);
  }
  .editor {
    min-height: 8em;
    overflow: hidden;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--well);
  }
  .editor:focus-within {
    outline: 2px solid var(--accent);
  }
  .warning span {
    flex: 1 1 200px;
  }
  @media (width >= 800px) and (height >= 780px) {
    .side {
      position: sticky;
      top: 16px;
      max-height: calc(100vh - 32px);
      overflow-y: auto;
    }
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
    .side,
    .main {
      display: contents;
    }
    .own {
      order: -1;
    }
  }
`;
