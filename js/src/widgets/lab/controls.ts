// Draws the control for each kind of setting.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { quotesName } from "../../page/names";
import { stepOptions } from "./options";
import type { Replay } from "./replay";
import type { Control, Option, Steps } from "./types";

interface Field {
  id: string;
  label: string;
  value: string;
  set(value: string): void;
  /** Whether the options are names from the learner's table, which must not be translated. */
  listsNames?: boolean;
}

/** A finger cannot hit one value among more than this, so a longer slider has buttons too. */
const MOST_VALUES_FOR_A_FINGER = 12;
/** A choice within these limits shows all its options side by side. Any other is a menu. */
const MOST_SEGMENTS = 3;
const MOST_LETTERS_IN_SEGMENTS = 22;

const inputValue = (event: Event) => (event.target as HTMLInputElement).value;

const translateAttribute = (text: string, isName?: boolean) =>
  isName || quotesName(text) ? "no" : nothing;

/** A range input's numbers: the values themselves if they rise in even whole steps, else indices. */
function rangeOf(values: number[]) {
  const step = values[1] - values[0];
  const isEven = values.every((value, i) => value === values[0] + i * step);
  if (isEven && Number.isInteger(step) && step > 0) return { min: values[0], step };
  return { min: 0, step: 1 };
}

/** `hasStepButtons` says that the caller draws buttons that move the slider by one. */
export function slider(field: Field, options: Option[], hasStepButtons = false) {
  const { id, label, value, set } = field;
  const values = options.map(([each]) => Number(each));
  const { min, step } = rangeOf(values);
  const index = Math.max(0, values.indexOf(Number(value)));
  const last = options.length - 1;
  const [, text] = options[index];
  const onInput = (event: Event) => {
    const [chosen] = options[(Number(inputValue(event)) - min) / step];
    set(chosen);
  };
  const button = (name: string, sign: string, target?: Option) =>
    html`<button class="tp-button tp-symbol" aria-label=${name} aria-describedby="${id}-label"
      aria-disabled=${!target} @click=${() => target && set(target[0])}>${sign}</button>`;
  const less = button("One less", "−", options[index - 1]);
  const more = button("One more", "+", options[index + 1]);
  const needsButtons = options.length > MOST_VALUES_FOR_A_FINGER && !hasStepButtons;
  return html`<div class="tp-field tp-slider ${needsButtons ? "tp-with-steps" : ""}">
    <label id="${id}-label" for=${id}>${label}</label><b aria-hidden="true">${text}</b>
    <input id=${id} type="range" min=${min} max=${min + last * step} step=${step}
      .value=${live(String(min + index * step))} aria-valuetext=${text}
      style="--share:${index / Math.max(1, last)}" @input=${onInput} />
    ${needsButtons ? html`<span class="tp-steps">${less}${more}</span>` : nothing}
  </div>`;
}

const segmented = ({ id, label, value, set, listsNames }: Field, options: Option[]) =>
  html`<div class="tp-field" role="radiogroup" aria-labelledby=${id}>
    <span id=${id}>${label}</span>
    <div class="tp-segments">${options.map(
      ([each, text]) => html`<label translate=${translateAttribute(text, listsNames)}
        ><input type="radio" name=${id} value=${each}
        .checked=${live(each === value)} @change=${() => set(each)} />${text}</label>`,
    )}</div>
  </div>`;

const menu = ({ id, label, value, set, listsNames }: Field, options: Option[]) =>
  html`<div class="tp-field">
    <label for=${id}>${label}</label>
    <select id=${id} @change=${(event: Event) => set(inputValue(event))}>${options.map(
      ([each, text]) =>
        html`<option value=${each} .selected=${live(each === value)}
          translate=${translateAttribute(text, listsNames)}>${text}</option>`,
    )}</select>
  </div>`;

function choice(field: Field, options: Option[]) {
  const letters = options.map(([, text]) => text).join("").length;
  const fitsInARow = options.length <= MOST_SEGMENTS && letters <= MOST_LETTERS_IN_SEGMENTS;
  return fitsInARow ? segmented(field, options) : menu(field, options);
}

/** A button that counts from 1 to `last`, and then starts again. */
function counter({ label, value, set }: Field, last: number) {
  const next = (Number(value) % last) + 1;
  return html`<button class="tp-button" @click=${() => set(String(next))}>${label}</button>`;
}

export function drawControl(control: Control, id: string, value: string, set: Field["set"]) {
  const field = { id, label: control.label, value, set };
  switch (control.kind) {
    case "slider":
      return slider(field, control.options);
    case "choice":
      return choice({ ...field, listsNames: control.listsNames }, control.options);
    case "counter":
      return counter(field, control.last);
    default:
      return nothing;
  }
}

/** The buttons that play and step a replay, and its slider if it has one. */
export function drawReplay(replay: Replay, steps: Steps, id: string) {
  const stepButton = (label: string, direction: number, kind = "") => {
    const target = replay.currentStep(steps) + direction;
    const isPossible = steps.first <= target && target <= steps.last;
    return html`<button class="tp-button ${kind}" aria-disabled=${!isPossible}
      @click=${() => replay.step(steps, direction)}>${label}</button>`;
  };
  const playButton = (kind: string) =>
    html`<button class="tp-button tp-play ${kind}" @click=${() => replay.toggle(steps)}
      >${replay.playing ? "Pause" : replay.control.label}</button>`;
  if (replay.isScene) {
    const number = (step: number) => step - steps.first + 1;
    return html`<div class="tp-stepper tp-steps">
      ${stepButton("Back", -1)} ${stepButton("Step", 1, "tp-primary")} ${playButton("")}
      <span>${`step ${number(replay.currentStep(steps))} of ${number(steps.last)}`}</span>
    </div>`;
  }
  return html`${replaySlider(replay, steps, id)}<div class="tp-replay tp-steps">
    ${playButton("tp-primary")} ${stepButton("Step back", -1)} ${stepButton("Step", 1)}
  </div>`;
}

function replaySlider(replay: Replay, steps: Steps, id: string) {
  const { control } = replay;
  if (control.kind !== "replay" || !control.slider) return nothing;
  const value = String(replay.currentStep(steps));
  const set = (step: string) => replay.goTo(Number(step));
  return slider({ id, label: control.slider, value, set }, stepOptions(steps), true);
}
