// Shows a glossary term's meaning in a card under it. Without scripts, a term links to the glossary.

import { html } from "lit";
import { render } from "./translation";

const MARGIN = 8;
const card = Object.assign(document.createElement("div"), {
  className: "tp-meaning tp-floating",
  role: "note",
});
let openTerm: HTMLAnchorElement | null = null;

function show(term: HTMLAnchorElement) {
  render(html`${term.dataset.meaning} <a href=${term.href}>Glossary</a>`, card);
  term.after(card);
  term.ariaExpanded = "true";
  openTerm = term;
  card.style.translate = "";
  const word = term.getBoundingClientRect();
  const box = card.getBoundingClientRect();
  const maxLeft = document.documentElement.clientWidth - box.width - MARGIN;
  const left = Math.max(MARGIN, Math.min(word.left, maxLeft));
  card.style.translate = `${left - box.left}px ${word.bottom + MARGIN / 2 - box.top}px`;
}

function close() {
  card.remove();
  openTerm?.removeAttribute("aria-expanded");
  openTerm = null;
}

document.addEventListener(
  "click",
  (event) => {
    const target = event.target as Element;
    if (card.contains(target)) return;
    const term = target.closest<HTMLAnchorElement>("a.tp-term");
    const wasOpen = term === openTerm;
    close();
    if (!term) return;
    event.preventDefault();
    event.stopPropagation();
    if (!wasOpen) show(term);
  },
  { capture: true },
);

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !openTerm) return;
  openTerm.focus();
  close();
});
