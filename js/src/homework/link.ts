// A homework's link holds its title and the ids of its tasks, as "?title=Week+1&tasks=ID,ID".

import { checksum } from "../storage/checksum";
import type { Homework } from "./messages";

/** The most characters in a homework's title, or in a student's name. */
export const LONGEST_NAME = 100;

// A sentence's punctuation is often copied with a link. homework/hand_in.py also removes it.
const TRAILING_PUNCTUATION = /[^\p{L}\p{N}_-]+$/u;

/** Makes a homework from text that a person wrote. Commas or spaces separate the `ids`. */
export function homeworkFrom(title: string, ids: string): Homework {
  // The cut can leave half of an emoji. A link cannot hold that, so it is replaced as a link would.
  const shortened = title.slice(0, LONGEST_NAME).replace(/\p{Surrogate}/gu, "\uFFFD");
  const tasks = ids.split(/[,\s]+/).map((id) => id.replace(TRAILING_PUNCTUATION, ""));
  return {
    title: shortened.trim() || "Homework",
    tasks: [...new Set(tasks.filter(Boolean))],
  };
}

/** Reads the homework that a link's query names. */
export function homeworkIn(query: string): Homework {
  const given = new URLSearchParams(query);
  return homeworkFrom(given.get("title") ?? "", given.get("tasks") ?? "");
}

/** Reads the homework in pasted text. That may be a whole link, or its query, called a code. */
export const homeworkInText = (text: string) =>
  homeworkIn(text.match(/\b(title|tasks)=[^\s#]*/)?.[0] ?? "");

/** Writes a link's query. A student's seed is stored under it, so its form must never change. */
export function queryOf({ title, tasks }: Homework) {
  const query = new URLSearchParams({ title, tasks: tasks.join() });
  return `${query}`.replaceAll("%2F", "/").replaceAll("%2C", ",");
}

/** A short name for a homework. The address of a task has it, to say which homework led there. */
export const tagOf = (homework: Homework) => checksum(queryOf(homework)).toString(36);

export const tagIn = ({ search, hash }: { search: string; hash: string }) =>
  (search + hash).match(/[?&]homework=(\w+)/)?.[1];

/** Adds or removes one task. The result has the order of `siteIds`, whatever was ticked first. */
export function toggleTask(homework: Homework, id: string, siteIds: Iterable<string>): Homework {
  const ticked = new Set(homework.tasks);
  if (ticked.has(id)) ticked.delete(id);
  else ticked.add(id);
  return { title: homework.title, tasks: [...siteIds].filter((each) => ticked.has(each)) };
}
