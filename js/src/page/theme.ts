// Connects to the Material theme's navigation, and works around some of the theme's faults.

import { lms } from "../scorm/lms";
import { embeddedLab } from "./embed";

interface Observable {
  subscribe(listener: () => void): void;
}
declare const location$: (Observable & { next(url: URL): void }) | undefined;
declare const document$: Observable | undefined;

/** Runs now, and again each time the theme swaps in another page without a reload. */
export function onEachPage(act: () => void) {
  if (typeof document$ === "undefined") act();
  else document$.subscribe(act);
}

// The theme's shortcuts open search or another page, which would interrupt someone using a widget.
// They are always off in an embedded lab and in a SCORM homework, which have no search or menu.
const THEME_SHORTCUTS = new Set(["s", "f", "/", "n", ".", "p", ","]);
document.addEventListener("keydown", (event) => {
  const inContent = (event.target as Element).closest(".md-content :not(a)");
  if ((inContent || embeddedLab || lms) && THEME_SHORTCUTS.has(event.key)) event.stopPropagation();
});

// The theme leaves its search dialog with no name for a screen reader.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search the site");

// Wide code and tables scroll sideways. They need the focus for a keyboard to scroll them.
onEachPage(() => {
  const panes = ".md-typeset .highlight > pre, .md-typeset__scrollwrap";
  for (const pane of document.querySelectorAll<HTMLElement>(panes)) {
    if (!pane.closest("[aria-hidden]")) pane.tabIndex = 0;
  }
});

// The theme fetches a page when the path in `location$` changes, but it treats the first address as
// a change. So the first Back to a lab's earlier settings would replace the lab, and lose all that
// its address does not hold. This ignores Back within the page, until another address has passed.
if (typeof location$ !== "undefined") {
  const { next } = location$;
  const { pathname } = location;
  location$.next = (url) => {
    if (window.event?.type === "popstate" && url.pathname === pathname) return;
    location$.next = next;
    location$.next(url);
  };
}

// The theme saves the scroll position in `history.state` shortly after each scroll. While it waits
// for another page, the old page's position can replace the new page's. This restores the new one.
let arrival: { y?: number } | undefined;
if (typeof location$ !== "undefined") {
  location$.subscribe(() => (arrival = { y: history.state?.y }));
}
onEachPage(() => {
  if (arrival && arrival.y !== history.state?.y) {
    scrollTo({ top: arrival.y ?? 0 });
    if (arrival.y === undefined && location.hash) location.replace(location.href);
  }
  arrival = undefined;
});

// The theme keeps a reference to each sidebar that it has shown, and so to that whole page.
// Taking the old page apart lets the browser free its memory.
let shown: Element | null = null;
onEachPage(() => {
  if (shown && !shown.isConnected) {
    shown.querySelector("article")?.remove();
    for (const part of shown.querySelectorAll("*")) part.remove();
  }
  shown = document.querySelector("[data-md-component=container]");
});
