// What a presenter's clicker does to a lab.

import { optionsOf } from "./options";
import type { Parts } from "./parts";
import { shows } from "./shows";

/** The control that the clicker works: the replay, or else the first slider or choice. */
export function steppedControl({ lab, session: { view } }: Parts) {
  const shown = lab.controls.filter(({ name }) => shows(lab, name) && !view.unused.includes(name));
  const first = (wanted: string) => shown.find(({ kind }) => kind === wanted);
  return (view.steps && first("replay")) ?? first("slider") ?? first("choice");
}

/** Moves that control one step forward (1) or back (-1). */
export function step(parts: Parts, direction: number) {
  const { view, settings } = parts.session;
  const control = steppedControl(parts);
  if (control?.kind === "replay" && view.steps) parts.replay?.stepOrBegin(view.steps, direction);
  if (!control || !("options" in control)) return;
  const values = optionsOf(control, view).map(([value]) => value);
  const next = values[values.indexOf(settings[control.name]) + direction];
  if (next !== undefined) parts.change({ [control.name]: next });
}
