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
  .boxes {
    display: flex;
    flex-wrap: wrap;
    gap: 16px;
  }
  .code {
    display: flex;
    flex: 1 1 340px;
    flex-direction: column;
    gap: 6px;
    min-width: 0;
  }
  .code:first-child {
    flex-grow: 12;
  }
  .editor {
    display: grid;
    flex: 1 1 auto;
    grid-template-columns: auto minmax(0, 1fr);
    max-height: 75vh;
    overflow-y: auto;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--well);
    font:
      12px/18px ui-monospace,
      monospace;
  }
  .editor:focus-within {
    outline: 2px solid var(--accent);
  }
  .lines {
    padding: 8px 0;
    color: var(--faint);
    text-align: right;
  }
  .lines span {
    display: block;
    padding: 0 6px;
  }
  .faulty {
    background: #b3261e;
    color: #fff;
  }
  textarea {
    padding: 8px 4px;
    overflow-y: hidden;
    border: 0;
    outline: 0 !important;
    background: none;
    resize: none;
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
    .side .own {
      order: 1;
    }
  }
`;
