// A lab's settings in the page's address.

import type { Embedded, Settings } from "./types";

const linked = (lab: Embedded) =>
  lab.controls.filter(({ kind }) => kind !== "trail").map(({ name }) => name);

/** What `query` sets, on top of the lab's starting settings. Null if it sets nothing. */
export function readLink(lab: Embedded, query: string): Settings | null {
  const names = linked(lab);
  const given = [...new URLSearchParams(query)].filter(([name]) => names.includes(name));
  if (!given.length) return null;
  const start = names.map((name) => [name, lab.view.settings[name]]);
  return Object.fromEntries([...start, ...given]);
}

export function writeLink(lab: Embedded, settings: Settings) {
  const url = new URL(location.href);
  for (const name of linked(lab)) {
    if (settings[name] === lab.view.settings[name]) url.searchParams.delete(name);
    else url.searchParams.set(name, settings[name]);
  }
  url.search = url.search.replaceAll("%7E", "~");
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** The query of a plainly clicked link to this very page. */
export function clickedQuery(event: MouseEvent): string {
  const link = (event.target as Element).closest("a");
  const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey);
  const here = link?.origin === location.origin && link.pathname === location.pathname;
  return plain && here && !link.hash ? link.search : "";
}
