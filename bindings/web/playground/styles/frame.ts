// The header, the tabs and the footer.

import { css } from "lit";

export const frameStyle = css`
  :host {
    max-width: 1400px;
    margin: 0 auto;
    padding: 0 clamp(10px, 2vw, 24px);
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 10px 16px;
    padding: 16px 0;
  }
  h1 {
    display: flex;
    align-items: center;
    gap: 9px;
    margin: 0;
    font-size: 22px;
    letter-spacing: -0.02em;
  }
  h1 svg {
    width: 28px;
    fill: var(--accent);
  }
  h1 path {
    stroke: var(--paper);
    stroke-width: 3;
    stroke-linecap: round;
  }
  header p {
    flex: 1 1 max-content;
    margin: 0;
    color: var(--faint);
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    padding: 3px;
    border: 1px solid var(--rule);
    border-radius: 12px;
    background: var(--paper);
  }
  footer a {
    color: inherit;
  }
  nav a {
    flex: auto;
    padding: 7px 14px;
    border-radius: 9px;
    color: var(--faint);
    font-weight: 500;
    text-align: center;
    text-decoration: none;
  }
  nav a:hover {
    color: var(--ink);
  }
  nav a[aria-current="page"] {
    background: var(--accent);
    color: var(--paper);
  }
  footer {
    padding: 24px 0;
    color: var(--faint);
    font-size: 13px;
    text-align: center;
  }
  @media (width < 640px) {
    header p {
      font-size: 13px;
    }
    nav {
      width: 100%;
      font-size: 13px;
    }
    nav a {
      flex-basis: 30%;
      padding: 9px 5px;
    }
  }
`;
