// The table as it was read, with the controls that overrule each guess.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { TableSession } from "./session";
import type { Column } from "./types";

const KINDS = ["number", "text", "date"];

function heading({ name, kind, missing, role, reason }: Column, session: TableSession) {
  const input = (event: Event) => event.target as HTMLInputElement;
  const use = (event: Event) => session.changeColumn("use", name, String(input(event).checked));
  // The view lags behind a press, and must not undo it meanwhile.
  const asked = (setting: string) => new Map(Object.entries(JSON.parse(session.settings[setting])));
  const used = (asked("use").get(name) ?? String(role === "used")) === "true";
  return html`<th scope="col" class="tp-${role}">
    ${
      role === "target"
        ? html`<div class="tp-name">${name} <span class="tp-badge">to predict</span></div>`
        : html`<label class="tp-name"><input type="checkbox" aria-label="Use ${name}"
            .checked=${live(used)} @change=${use} />${name}</label>`
    }
    <div class="tp-field"><select aria-label="Kind of ${name}"
      @change=${(event: Event) => session.changeColumn("kinds", name, input(event).value)}
      >${KINDS.map(
        (each) =>
          html`<option .selected=${live(each === (asked("kinds").get(name) ?? kind))}>${each}</option>`,
      )}</select><span class="tp-caption">${missing}</span></div>
    ${reason ? html`<div class="tp-caption">${reason}</div>` : nothing}
  </th>`;
}

export function drawPreview(session: TableSession, readingControls: unknown) {
  const { name, size, credit, notes, lines, columns } = session.view.preview;
  const cell = ({ cells, role }: Column, row: number) =>
    html`<td class="tp-${role}">${cells[row] ?? html`<i>missing</i>`}</td>`;
  return html`<section class="tp-preview" aria-label="The table">
    <details ?open=${!!session.source}>
      <summary><b>${name}</b> <span>${size}. ${credit}</span> <u>Show the table</u></summary>
      <div class="tp-scroll" tabindex="0" role="group" aria-label="The first rows">
        <table class="tp-table">
          <thead><tr><th scope="col">Line</th>${columns.map((each) => heading(each, session))}</tr></thead>
          <tbody>${lines.map(
            (line, row) =>
              html`<tr><th scope="row">${line}</th>${columns.map((each) => cell(each, row))}</tr>`,
          )}</tbody>
        </table>
      </div>
      <div class="tp-controls">${readingControls}</div>
    </details>
    ${
      notes.length
        ? html`<ul aria-label="What was skipped or assumed" tabindex=${notes.length > 3 ? 0 : nothing}
            >${notes.map((note) => html`<li>${note}</li>`)}</ul>`
        : nothing
    }
  </section>`;
}
