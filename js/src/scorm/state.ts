// The text that the LMS keeps in cmi.suspend_data: a version, a colon, and then compressed JSON in
// base 64. Every later release must be able to read it.

import { checksum } from "../storage/checksum";
import { isRecord } from "../storage/kinds";

const VERSION = 1;
/** The most characters that SCORM 1.2 promises to keep. */
const LONGEST_STATE = 4096;

export interface State {
  /** A random name, under which each browser keeps its own full copy of the work. */
  attempt: string;
  /** This grows when work on a task changes, to show whether the LMS or a browser is newer. */
  revision: number;
  seed: number;
  /** The best mark so far for each task that has been marked, from 0 to 1. */
  marks: Record<string, number>;
  /** The text of each stored item, by its key. */
  items: Record<string, string>;
  /** The tasks whose items did not fit. */
  leftOut: string[];
  /** A checksum of each left-out task's items. It shows whether a browser has the latest ones. */
  checksums?: Record<string, number>;
}

export const checksumOf = (items: State["items"] = {}) => checksum(JSON.stringify(items));

export function isState(value: unknown): value is State {
  const { attempt, revision, seed, marks, items, leftOut } = Object(value);
  const isMark = (mark: unknown) => typeof mark === "number" && mark >= 0 && mark <= 1;
  const isText = (text: unknown) => typeof text === "string";
  return (
    isText(attempt) &&
    [revision, seed].every(Number.isSafeInteger) &&
    isRecord(marks) &&
    Object.values(marks).every(isMark) &&
    isRecord(items) &&
    Object.values(items).every(isText) &&
    Array.isArray(leftOut)
  );
}

export async function readState(text: string): Promise<State | "newer" | "damaged"> {
  const [version, body] = text.split(":");
  if (body && Number(version) > VERSION) return "newer";
  try {
    const bytes = Uint8Array.from(atob(body), (character) => character.charCodeAt(0));
    // This format has a checksum, so text that the LMS cut short or changed is refused.
    const state = await through(new DecompressionStream("deflate"), bytes).json();
    return isState(state) ? state : "damaged";
  } catch {
    return "damaged";
  }
}

/**
 * Writes a state with the items of as many tasks as fit, taking the smallest first. `work` has each
 * task's items. The text is null if the state is too long even with no items.
 */
export async function writeState(base: Omit<State, "items">, work: Map<string, State["items"]>) {
  const size = (id: string) => JSON.stringify(work.get(id)).length;
  const ids = [...work.keys()].sort((one, other) => size(one) - size(other));
  for (let count = ids.length; count >= 0; count--) {
    const items = Object.assign({}, ...ids.slice(0, count).map((id) => work.get(id)));
    const tooLarge = ids.slice(count);
    const leftOut = [...base.leftOut, ...tooLarge];
    const checksums = { ...base.checksums };
    for (const id of tooLarge) checksums[id] = checksumOf(work.get(id));
    const text = await encode({ ...base, items, leftOut, checksums });
    if (text.length <= LONGEST_STATE) return { text, tooLarge };
  }
  return { text: null, tooLarge: ids };
}

async function encode(state: State) {
  const compressed = through(new CompressionStream("deflate"), JSON.stringify(state));
  const bytes = new Uint8Array(await compressed.arrayBuffer());
  return `${VERSION}:${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

const through = (stream: CompressionStream, content: BlobPart) =>
  new Response(new Blob([content]).stream().pipeThrough(stream));
