// Keeps the last marks in this tab, so that they survive a link, Back or a reload. They are students'
// data, so they go in session storage, and never into the teacher's saved work. A browser gives that
// storage back to whoever reopens a closed tab, so the marks also expire.

import { storagePrefix } from "../site";
import type { Counting, Report } from "./messages";

const KEY = `${storagePrefix}marks`;
/** Raise this when the page could not draw an older Report. Marks of another version are not shown. */
const VERSION = 1;
/** How long the marks last after their page is closed or unloaded. */
const MINUTES = 15;

interface Kept {
  report: Report;
  counting: Counting;
  /** What the teacher typed in the gradebook's form, by the field's name. */
  typed: Record<string, string>;
  /** The query of the page's address, which may name the homework. */
  query: string;
}

/** This lasts across links within a hosted site, even if storage refuses the marks. */
let current: Kept | undefined;

const warn = (event: Event) => event.preventDefault();

/** Replaces or removes the kept marks. Returns false if a reload would lose them. */
export function keep(kept: Kept | undefined) {
  current = kept;
  removeEventListener("beforeunload", warn);
  try {
    sessionStorage.removeItem(KEY);
    const expires = Date.now() + MINUTES * 60_000;
    if (kept) sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, expires, ...kept }));
  } catch {
    if (kept) addEventListener("beforeunload", warn);
    return !kept;
  }
  return true;
}

export const recall = () => current;

function readStored(): Kept | undefined {
  try {
    const { version, expires, ...kept } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return version === VERSION && Date.now() < expires ? kept : undefined;
  } catch {
    return undefined;
  }
}

keep(readStored());
addEventListener("pagehide", () => keep(current));
