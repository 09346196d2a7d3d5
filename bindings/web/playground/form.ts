// The fields of an experiment, made from what the game says about its agents and options.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import * as z from "zod/mini";
import type { AgentKind, Game } from "../../core/game.js";
import { fileSettings } from "../../core/settings.js";
import { builtInAgents } from "../base/agents.js";
import { button, select } from "../base/controls.js";
import type { Draft } from "./draft.js";

export type FormGame = Pick<Game, "agents" | "options" | "seats"> & Partial<Pick<Game, "defaults">>;

export interface Editor {
  game: FormGame;
  draft: Draft;
  /** Those that have been chosen, by name. */
  files: object;
  edit(change: Partial<Draft>): void;
  /** The file of the user's own agent, if the tab has one. */
  own?: string;
  addAgent(agent: string): void;
  canTune: boolean;
  /** Gives an option the files that the user chose. */
  attach(option: string, files: File[]): void;
}

const about = (schema: z.ZodMiniType): z.core.JSONSchema.BaseSchema =>
  z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
const builtIn = ({ agents }: FormGame): [string, AgentKind][] =>
  builtInAgents(agents).map((name) => [name, agents[name]]);

function textBox(label: string, value: string, take: (text: string) => void, hint = ""): unknown {
  return html`<input
    type="text"
    aria-label=${label}
    placeholder=${hint}
    spellcheck="false"
    autocapitalize="off"
    .value=${live(value)}
    @input=${(event: Event) => take((event.target as HTMLInputElement).value)}
  />`;
}

function field(label: string, control: unknown, title?: string): TemplateResult {
  return html`<label class="field" title=${title ?? nothing}
    ><span>${label}</span>${control}</label
  >`;
}

function guide(game: FormGame): TemplateResult {
  const parameter = ([name, schema]: [string, z.ZodMiniType]): unknown => {
    if (fileSettings.has(schema)) return nothing;
    const { default: usual, description } = about(schema);
    return html`<li><code>${name}=${usual}</code> ${description}</li>`;
  };
  return html`<details class="note">
    <summary>Agents and their parameters</summary>
    <p>
      Write <code>name:key=value,key=value</code>. A value <code>a|b|c</code> or
      <code>from..to/step</code> enters one agent for each.
    </p>
    ${builtIn(game).map(
      ([name, { description, parameters }]) =>
        html`<p><b>${name}</b> ${description}</p>
          <ul>
            ${Object.entries(parameters).map(parameter)}
          </ul>`,
    )}
  </details>`;
}

function agentFields({ game, draft: { agents }, edit, own, addAgent }: Editor): TemplateResult {
  const offered = builtIn(game).map(([name, { description }]) => [name, description]);
  if (own) offered.push([own, "Your own code"]);
  const row = (agent: string, i: number): TemplateResult =>
    html`<div class="agent">
      ${textBox(`Agent ${i + 1}`, agent, (text) => edit({ agents: agents.with(i, text) }))}
      ${button(`Remove agent ${i + 1}`, () => edit({ agents: agents.toSpliced(i, 1) }), {
        icon: "close",
        brief: true,
      })}
    </div>`;
  return html`<fieldset>
    <legend>Agents</legend>
    ${agents.map(row)}
    <div class="chips">
      ${offered.map(
        ([name, description]) =>
          html`<button
            type="button"
            aria-label="Add ${name}"
            title=${description}
            @click=${() => addAgent(name)}
          >
            + ${name}
          </button>`,
      )}
    </div>
    ${guide(game)}
  </fieldset>`;
}

function optionField({ game, draft, files, edit, attach }: Editor, name: string): TemplateResult {
  const schema = Object.hasOwn(game.options, name) ? game.options[name] : undefined;
  const label = name
    .replace(/[A-Z]/g, " $&")
    .toLowerCase()
    .replace(/^./, (letter) => letter.toUpperCase());
  const { default: usual = "", description, enum: choices } = schema ? about(schema) : {};
  const value = Object.hasOwn(draft.options, name) ? draft.options[name] : undefined;
  const take = (text: string): void => edit({ options: { ...draft.options, [name]: text } });
  if (schema && fileSettings.has(schema)) {
    const chosen = ({ target }: Event): void => {
      const input = target as HTMLInputElement;
      attach(name, [...input.files!]);
      // Or else choosing the same path again would be no change, whatever is in it now.
      input.value = "";
    };
    const names = value ? value.split("|") : [];
    const shown = names.length > 1 ? `${names.length} files` : value;
    const missing = names.some((each) => !(each in files));
    const control = html`<input class="unseen" type="file" multiple @change=${chosen} />
      <span class="chooser"
        >${missing ? `Choose ${shown} again…` : shown || "Choose files…"}</span
      >`;
    return html`<div class="files">
      ${field(label, control, description)}
      ${value ? button(`Clear ${label.toLowerCase()}`, () => attach(name, []), { icon: "close", brief: true }) : nothing}
    </div>`;
  }
  const control = choices
    ? select(label, choices.map(String), value ?? String(usual), take)
    : textBox(label, value ?? String(usual), take, String(usual));
  return field(label, control, description);
}

export function experimentFields(editor: Editor): TemplateResult {
  const { game, draft, edit } = editor;
  // A link may name an option that the game lacks. It gets a field, in which it can be cleared.
  const options = new Set([...Object.keys(game.options), ...Object.keys(draft.options)]);
  const text = (
    label: string,
    name: "opponents" | "within" | "parameters",
    hint: string,
    title: string,
  ): unknown =>
    field(
      label,
      textBox(label, draft[name] ?? "", (typed) => edit({ [name]: typed || undefined }), hint),
      title,
    );
  const toggle = ({ target }: Event): void =>
    edit({ until: (target as HTMLInputElement).checked ? "known" : undefined });
  return html`${agentFields(editor)}
    ${game.seats! > 1 || draft.opponents ? text("Opponents", "opponents", "the other agents", "They take the other seats, in turn") : nothing}
    <div class="fields">
      ${field(
        "Episodes",
        textBox("Episodes", draft.episodes, (episodes) => edit({ episodes })),
        draft.until ? "The most for each agent" : "For each agent",
      )}
      ${field(
        "Seed",
        textBox("Seed", draft.seed, (seed) => edit({ seed })),
        "The same seed gives the same rows",
      )}
      ${[...options].map((name) => optionField(editor, name))}
    </div>
    <div class="fields">
      <label
        class="check"
        title="Stops as soon as the best agent is known, or at that many episodes"
      >
        <input type="checkbox" .checked=${live(Boolean(draft.until))} @change=${toggle} />
        Until known
      </label>
      ${draft.until ? text("Or within", "within", "such as 1%", "A gap this small counts as a tie") : nothing}
    </div>
    ${editor.canTune ? text("Parameters to tune", "parameters", "all that have bounds", "Names or ranges, such as depth=1..6/1") : nothing}`;
}
