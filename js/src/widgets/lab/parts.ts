// Draws the parts of a lab that are not pictures. layout.ts says where each goes.

import { html, nothing } from "lit";
import { withNames } from "../../page/names";
import { labPython } from "../../python/python";
import "../python-status";
import { drawControl, drawReplay } from "./controls";
import { optionsOf } from "./options";
import type { Replay } from "./replay";
import type { Session } from "./session";
import { shows } from "./shows";
import type { Control, Embedded, Settings } from "./types";

/** All that is needed to draw the parts of one lab. */
export interface Parts {
  /** The prefix of every element id in the lab. */
  id: string;
  lab: Embedded;
  session: Session;
  replay?: Replay;
  /** The key of the tree node that the learner points at. */
  hovered: string | null;
  /** Matches the names in the learner's own table, if the lab shows one. */
  ownNames?: RegExp;
  /** The lines of the view's story that must stand out. */
  warnings?: string[];
  /** The question that must be answered before this figure can be changed. */
  lockedBy?: Element;
  /** Gives an address that opens the present settings, if a link can lead to them. */
  address?(): string;
  change(changes: Settings): void;
  press(label: string): void;
}

export const shownPictures = ({ lab, session }: Parts) =>
  Object.keys(session.view.pictures).filter((name) => shows(lab, name));

/** A box with the class "tp-name" round the items, or nothing if there are none. */
export const area = (name: string, items: unknown[], inert = false) =>
  items.some((item) => item !== nothing)
    ? html`<div class="tp-${name}" ?inert=${inert}>${items}</div>`
    : nothing;

/** The control of one setting, unless the setting has no effect on the view. */
export function drawSetting({ id, lab, session, replay, change }: Parts, name: string) {
  const { settings, view } = session;
  const declared = lab.controls.find((control) => control.name === name) as Control;
  if (view.unused.includes(name)) return nothing;
  if (declared.kind === "replay") {
    return replay && view.steps ? drawReplay(replay, view.steps, `${id}-${name}`) : nothing;
  }
  const control = { ...declared, options: optionsOf(declared, view) };
  const set = (value: string) => change({ [name]: value });
  return drawControl(control, `${id}-${name}`, settings[name], set);
}

export const isLead = (lab: Embedded, control: Control) =>
  control === lab.controls[0] || control.near || control.kind === "replay";

/** All the controls in two groups. The `lead` group goes next to the pictures. */
export function controls(parts: Parts, leads = (control: Control) => isLead(parts.lab, control)) {
  const { lab, lockedBy } = parts;
  const draw = ({ name }: Control) => (shows(lab, name) ? drawSetting(parts, name) : nothing);
  const others = lab.controls.filter((control) => !leads(control));
  return {
    lead: area("lead", [...lab.controls.filter(leads).map(draw), buttons(parts)], !!lockedBy),
    others: area("controls", others.map(draw), !!lockedBy),
  };
}

function buttons({ lab, session, press }: Parts) {
  if (!shows(lab, "buttons")) return nothing;
  const items = session.view.buttons.map(
    ({ label, changes, primary }) => html`<button class="tp-button ${primary ? "tp-primary" : ""}"
      aria-disabled=${!changes} @click=${() => press(label)}>${label}</button>`,
  );
  return area("buttons", items);
}

export function readouts({ id, session }: Parts) {
  // A screen reader would read each <output> at every change. The lab announces them once instead.
  const items = Object.entries(session.view.readouts).map(
    ([label, value], i) => html`<div><label for="${id}-${i}">${label}</label>
      <output id="${id}-${i}" aria-live="off">${value}</output></div>`,
  );
  return area("readouts", items);
}

export function story({ session, ownNames, warnings }: Parts) {
  const lines = session.view.story.map(
    (line) =>
      html`<p class=${warnings?.includes(line) ? "tp-notice" : nothing}>${withNames(line, ownNames)}</p>`,
  );
  return area("story", lines);
}

export function notices({ session }: Parts) {
  const items = session.notices.map((text) => html`<p class="tp-notice">${withNames(text)}</p>`);
  return html`<div role="alert">${items}</div>`;
}

/** Says what a pending view waits for. */
export const status = ({ session }: Parts) =>
  html`<div class="tp-status">${statusOf(session)}</div>`;

function statusOf({ pending, progress }: Session) {
  if (progress) {
    return html`<label>${progress.message} <progress value=${progress.fraction ?? nothing}></progress></label>`;
  }
  return pending ? html`<tp-python-status .python=${labPython}></tp-python-status>` : nothing;
}
