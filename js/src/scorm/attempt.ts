// One student's work on one package. It is held in memory, so blocked storage does not affect it.

import { writeHandIn } from "../homework/hand-in";
import { queryOf } from "../homework/link";
import type { Homework, Task } from "../homework/messages";
import { answersTo, openHomework, problemOf, statusOf } from "../homework/work";
import { storagePrefix } from "../site";
import { shelve } from "../storage/earlier";
import { type Backing, Items } from "../storage/items";
import type { Kind, Taken } from "../storage/kinds";
import { checksumOf, isState, type State } from "./state";

const KINDS_OF_WORK: Kind[] = ["answer", "evidence", "progress", "edit"];
/** The marking code needs a name, and the student's own is never known here. */
const ANONYMOUS = "Student";

export class Attempt {
  readonly name: string;
  /** Whether this browser holds a copy of all the work, with what is too large for the LMS. */
  hasCopy = false;
  private texts: Map<string, string>;
  private items: Items;
  private marks: Map<string, number>;
  private revision: number;
  private checksums: Record<string, number>;
  /** For each task whose latest work is not in this browser, the work that was here at the start. */
  private olderWork = new Map<string, string | undefined>();

  /** `saved` is the LMS's state, or undefined for a new attempt. */
  constructor(
    private homework: Homework,
    readonly tasks: Task[],
    saved?: State,
  ) {
    this.name = saved?.attempt ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    // Only this student's state has the name of their copy, so another student never gets it.
    const states = [saved, readCopy(this.copyKey)].filter((state) => !!state);
    states.sort((one, other) => one.revision - other.revision);
    const newest = states.at(-1);
    this.revision = newest?.revision ?? 0;
    this.checksums = newest?.checksums ?? {};
    this.texts = new Map(states.flatMap(({ items }) => Object.entries(items)));
    this.items = new Items(this.texts);
    this.marks = new Map();
    for (const { marks } of states) this.raiseMarks(Object.entries(marks));
    if (saved) {
      this.items.set("homework", queryOf(homework), { student: "", seed: saved.seed, pages: [] });
    }
    openHomework(this.items, homework, tasks);
    for (const task of tasks.filter(({ id }) => newest?.leftOut.includes(id))) {
      const [work, expected] = [this.workOn(task), this.checksums[task.id]];
      const isLatest = expected === undefined ? !!work : expected === checksumOf(work);
      if (!isLatest) this.olderWork.set(task.id, this.textOf(task));
    }
    for (const state of states) this.shelveReplacedCode(state);
  }

  /** Code that a later revision has replaced may exist nowhere else, so it becomes earlier work. */
  private shelveReplacedCode(state: State) {
    const before = new Items(new Map(Object.entries(state.items)));
    for (const { id } of this.tasks) {
      const edit = before.get("edit", id);
      if (edit && edit.text !== this.items.get("edit", id)?.text) {
        shelve(this.items, "edit", id, edit);
      }
    }
  }

  /** Returns the work in the form that a page's store uses. */
  backing(onChange: () => void): Backing {
    return {
      get: (key) => this.texts.get(key),
      keys: () => this.texts.keys(),
      set: (key, text) => {
        this.texts.set(key, text);
        onChange();
      },
      delete: (key) => {
        this.texts.delete(key);
        onChange();
      },
    };
  }

  /** The total of the marks. It is undefined until something has been marked. */
  get total() {
    const marks = this.tasks.flatMap(({ id }) => this.marks.get(id) ?? []);
    return marks.length ? marks.reduce((sum, mark) => sum + mark) : undefined;
  }

  /** The tasks whose latest work did not fit in the LMS, and is not in this browser. */
  get missing() {
    const { tasks, olderWork } = this;
    return tasks.filter(
      (task) => olderWork.has(task.id) && olderWork.get(task.id) === this.textOf(task),
    );
  }

  hasFullMark(id: string) {
    return this.marks.get(id) === 1;
  }

  isDone(task: Task) {
    return statusOf(this.items, task, this.taken.seed) === "done";
  }

  /** A mark is never lowered, because the work that earned it may not be in this browser. */
  raiseMarks(marks: Iterable<[id: string, mark: number]>) {
    for (const [id, mark] of marks) this.marks.set(id, Math.max(mark, this.marks.get(id) ?? 0));
  }

  /** Returns the items that marking needs for a task, or undefined if there are none. */
  workOn(task: Task): State["items"] | undefined {
    const ids = new Set([task.id, `${task.id}/passed`]);
    if (task.kind === "practice") {
      for (const [part] of answersTo(this.items, task, this.taken.seed)) {
        ids.add(part).add(problemOf(part));
      }
    }
    const keys = [...ids].flatMap((id) => KINDS_OF_WORK.map((kind) => `${kind}:${id}`));
    const found = keys.filter((key) => this.texts.has(key));
    if (!found.length) return undefined;
    return Object.fromEntries(found.map((key) => [key, this.texts.get(key) as string]));
  }

  /** A task's work in a form that can be compared. It is undefined if there is none. */
  textOf(task: Task): string | undefined {
    return JSON.stringify(this.workOn(task));
  }

  /** Returns the file that the student would hand in, if the homework had only these tasks. */
  handIn(homework: Homework, tasks: Task[]) {
    return writeHandIn(this.items, homework, tasks, { ...this.taken, student: ANONYMOUS });
  }

  /** Call this only when work on the tasks has changed, or an old copy could seem the newest. */
  beginRevision() {
    this.revision++;
  }

  /** The state, apart from its items. */
  get summary(): Omit<State, "items"> {
    const leftOut = this.missing.map(({ id }) => id);
    return {
      attempt: this.name,
      revision: this.revision,
      seed: this.taken.seed,
      marks: Object.fromEntries(this.marks),
      leftOut,
      checksums: Object.fromEntries(leftOut.map((id) => [id, this.checksums[id]])),
    };
  }

  /** Keeps all the work in this browser, if that is allowed. */
  keepCopy() {
    try {
      const copy: State = { ...this.summary, items: Object.fromEntries(this.texts) };
      localStorage.setItem(this.copyKey, JSON.stringify({ version: 1, value: copy }));
      this.hasCopy = true;
    } catch {
      this.hasCopy = false;
    }
  }

  private get taken() {
    return this.items.get("homework", queryOf(this.homework)) as Taken;
  }

  private get copyKey() {
    return `${this.name}:${storagePrefix}attempt`;
  }
}

function readCopy(key: string) {
  try {
    const { value } = JSON.parse(localStorage.getItem(key) ?? "{}");
    return isState(value) ? value : undefined;
  } catch {
    return undefined; // Storage is blocked, or the copy is damaged.
  }
}
