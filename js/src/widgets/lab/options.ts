// The values that a control offers in a view.

import type { Control, Option, Steps, View } from "./types";

export const stepOptions = ({ first, last }: Steps): Option[] =>
  Array.from({ length: last - first + 1 }, (_, i) => [`${first + i}`, `${first + i}`]);

/** A view can replace a control's own options, and it alone knows a replay's steps. */
export function optionsOf(control: Control, { options, steps }: View): Option[] {
  if (control.kind === "replay") return steps ? stepOptions(steps) : [];
  return "options" in control ? (options[control.name] ?? control.options) : [];
}
