// The look of all that stands around a game's scene.

import { css } from "lit";

export const gameStyle = css`
  :host {
    --natural-width: 460px;
  }
  .game {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  .title {
    flex: 1;
    min-width: 0;
    font-size: 18px;
    line-height: 1.15;
    overflow-wrap: anywhere;
  }
  .seats {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(136px, 45%), 1fr));
    gap: 8px;
    margin: 0;
    padding: 0;
  }
  .seats li {
    display: flex;
    align-items: center;
    gap: 4px;
    min-height: 36px;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: 99px;
    background: var(--well);
  }
  .seats .turn {
    border-color: var(--accent);
    background: var(--tint);
  }
  .seats i {
    flex: none;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--piece);
    box-shadow: 0 0 0 1px #8886;
  }
  .seats :is(select, span) {
    flex: 1;
    width: 0;
    padding: 0 2px;
    overflow: hidden;
    border: 0;
    background: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  option {
    background: var(--paper);
  }
  .status {
    min-height: 1.4em;
    margin: 0;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .status b {
    display: inline-block;
  }
  .status span {
    color: var(--faint);
  }
  .curtain {
    display: grid;
    place-content: center;
    min-height: 200px;
    border-radius: 10px;
    background: var(--well);
  }
  .transport {
    flex-wrap: nowrap;
    white-space: nowrap;
  }
  .transport .timeline {
    flex: 1;
    width: 0;
    margin: 0;
  }
`;
