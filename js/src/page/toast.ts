// Messages about the whole site, in a corner of the screen.

import { html } from "lit";
import { render } from "./translation";

interface Action {
  label: string;
  act(): void;
}

type Offer = Action | Element;

const shown = new Map<string, Offer[]>();
const area = Object.assign(document.createElement("div"), {
  className: "tp-toasts",
  role: "status",
});
document.body.append(area);

/** Tells the user something about the whole site. It stays until they close it. */
export function toast(text: string, ...offers: Offer[]) {
  shown.set(text, offers);
  draw();
}

/** The first action is the main one. */
const drawOffer = (offer: Offer, index: number) =>
  offer instanceof Element
    ? offer
    : html`<button class="tp-button ${index === 0 ? "tp-primary" : ""}" @click=${offer.act}>${offer.label}</button>`;

function draw() {
  const drawToast = ([text, offers]: [string, Offer[]]) => {
    const close = () => {
      shown.delete(text);
      draw();
    };
    return html`<div class="tp-floating">
      <p>${text}</p>
      ${offers.map(drawOffer)}
      <button class="tp-button tp-quiet" @click=${close}>Close</button>
    </div>`;
  };
  render([...shown].map(drawToast), area);
}
