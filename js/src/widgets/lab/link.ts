// A lab's settings in the page's address, and in its history.

import { expandTrail, shortenTrail } from "./trail";
import type { Embedded, Settings } from "./types";

/** Safari allows only 100 changes of address in 10 seconds, so they are debounced. */
const WRITE_DELAY_MS = 150;

/** The names of the settings that a link holds. Only `addressOf` adds the trails. */
export const linkedNames = (lab: Embedded) =>
  lab.controls.filter(({ kind }) => kind !== "trail").map(({ name }) => name);

const trailsOf = (lab: Embedded) => lab.controls.filter((control) => control.kind === "trail");

/** The address, with a query that holds those of `settings` that differ from `defaults`. */
export function withSettings(
  address: string,
  lab: Embedded,
  settings: Settings,
  defaults: Settings,
) {
  const url = new URL(address);
  for (const name of linkedNames(lab)) {
    if (settings[name] === defaults[name]) url.searchParams.delete(name);
    else url.searchParams.set(name, settings[name]);
  }
  for (const { name } of trailsOf(lab)) url.searchParams.delete(name);
  url.search = url.search.replaceAll("%7E", "~");
  return url.href;
}

/** The query belongs to the first lab. A figure or a later lab has one parameter, with this name. */
const parameterOf = (element: HTMLElement) => element.dataset.parameter as string;

/** An address that opens this page with a lab or figure as it stands. */
export function addressOf(
  element: HTMLElement,
  lab: Embedded,
  settings: Settings,
  ownsLink: boolean,
) {
  const [page] = location.href.split(/[?#]/);
  let query = new URL(withSettings(page, lab, settings, lab.view.settings)).searchParams;
  for (const trail of trailsOf(lab)) {
    const tried = shortenTrail(trail, settings);
    if (tried) query.set(trail.name, tried);
  }
  if (!ownsLink) query = new URLSearchParams({ [parameterOf(element)]: String(query) });
  return `${page}?${query}`.replace(/\?$/, "").replaceAll("%7E", "~");
}

/** The settings that the page's address holds for this figure or later lab, if it holds any. */
export function settingsAddressedTo(element: HTMLElement, lab: Embedded) {
  const given = new URLSearchParams(location.search);
  // Addresses from earlier releases name it by its number on the page.
  const number = [...document.querySelectorAll("tp-lab")].indexOf(element) + 1;
  const query = given.get(parameterOf(element)) ?? given.get(`picture${number}`);
  return query === null ? null : settingsIn(query, lab);
}

/** The lab's opening settings, with those that `query` gives in their place. */
function settingsIn(query: string, lab: Embedded): Settings {
  const given = new URLSearchParams(query);
  const opening = lab.view.settings;
  const settings = Object.fromEntries(
    linkedNames(lab).map((name) => [name, given.get(name) ?? opening[name]]),
  );
  for (const trail of trailsOf(lab)) {
    const tried = given.get(trail.name);
    if (tried) settings[trail.name] = expandTrail(trail, tried, settings);
  }
  return settings;
}

/** Reads and writes the settings of the lab that owns the page's address. */
export class Link {
  private pathname = location.pathname;
  private timer = 0;

  constructor(
    private lab: Embedded,
    private settings: () => Settings,
  ) {}

  /** A click on a link changes the address at once, but the lab stays until the next page comes. */
  get isOnItsPage() {
    return location.pathname === this.pathname;
  }

  read(query = location.search) {
    return settingsIn(query, this.lab);
  }

  /** The settings in the link that was clicked, if it leads to this lab in this tab. */
  settingsClicked(event: MouseEvent): Settings | null {
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey) return null;
    const link = (event.target as Element).closest("a");
    if (link?.origin !== location.origin || link.pathname !== this.pathname) return null;
    if (link.target === "_blank") return null;
    const given = new URLSearchParams(link.search);
    const hasSettings = linkedNames(this.lab).some((name) => given.has(name));
    return hasSettings && !link.hash ? this.read(link.search) : null;
  }

  writeSoon() {
    this.cancelWrite();
    this.timer = window.setTimeout(() => this.write(), WRITE_DELAY_MS);
  }

  write() {
    this.cancelWrite();
    const href = withSettings(location.href, this.lab, this.settings(), this.lab.view.settings);
    if (this.isOnItsPage && href !== location.href) history.replaceState(history.state, "", href);
  }

  cancelWrite() {
    clearTimeout(this.timer);
  }

  /** Starts a new entry in the history, so that Back returns to the settings as they are now. */
  pushHistory() {
    this.write();
    history.pushState(null, "");
  }
}
