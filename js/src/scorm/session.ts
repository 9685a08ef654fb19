// Keeps the LMS in step with the student's work. The work is sent at once, and the score follows
// when Python has marked it.

import type { Task } from "../homework/messages";
import type { Attempt } from "./attempt";
import type { Connection } from "./connection";
import { writeState } from "./state";

type Mark = (attempt: Attempt, tasks: Task[]) => Promise<Map<string, number>>;
/** These are marked separately, so that code which never ends cannot delay any other mark. */
type Group = "answers" | "passed code" | "unchecked code";

export class Session {
  /** The tasks whose work is too large for the LMS. */
  tooLarge: Task[] = [];
  markingFailed = false;
  /** Each task's work as it was when it was last marked. */
  private marked = new Map<string, string | undefined>();
  private marking = new Set<Group>();
  private isWriting = false;
  private isBehind = false;
  /** The work and the marks that were last sent. */
  private sent = "";

  constructor(
    private attempt: Attempt,
    private connection: Pick<Connection, "status" | "save">,
    private mark: Mark,
    /** Whether the student has a task's page open. */
    private isOpen: (task: Task) => boolean,
    private onChange: () => void,
  ) {}

  /** The score from 0 to 100, or null until something has been marked. */
  get score() {
    const { total, tasks } = this.attempt;
    return total === undefined ? null : Math.round((10_000 * total) / tasks.length) / 100;
  }

  get status() {
    if (this.connection.status === "failed" && !this.isWriting) return "failed";
    if (this.marking.size) return "marking";
    return this.isWriting ? "saving" : this.connection.status;
  }

  /** The tasks that the page counts as done, but that marking did not give a full mark. */
  get rejected() {
    return this.unfinished.filter((task) => this.attempt.isDone(task) && this.isMarked(task));
  }

  /** Call this at the start, and whenever the work or the open page changes. */
  update = () => {
    this.isBehind = true;
    if (!this.isWriting) void this.save();
  };

  retry = () => {
    this.markingFailed = false;
    this.marked.clear();
    this.sent = "";
    this.update();
  };

  private async save() {
    this.isWriting = true;
    // One action of the student's may change several items. They are saved together.
    await Promise.resolve();
    while (this.isBehind) {
      this.isBehind = false;
      await this.send();
      this.startMarking();
    }
    this.isWriting = false;
    this.onChange();
  }

  private async send() {
    const { attempt, score } = this;
    const { missing } = attempt;
    const work = new Map(
      attempt.tasks.flatMap((task) => {
        const items = attempt.workOn(task);
        // An older draft must not replace the latest work in the browser that has it.
        return items && !missing.includes(task) ? [[task.id, items] as const] : [];
      }),
    );
    // Only opening the homework writes nothing, in case the LMS failed to give earlier work.
    if (!this.sent && !work.size && score === null) return;
    const content = JSON.stringify([[...work], attempt.summary.marks]);
    const hasChanged = content !== this.sent;
    if (hasChanged) attempt.beginRevision();
    attempt.keepCopy(); // The copy also has work that is not part of the homework.
    if (!hasChanged) return;
    this.sent = content;
    this.markingFailed = false;
    const { text, tooLarge } = await writeState(attempt.summary, work);
    this.tooLarge = attempt.tasks.filter(({ id }) => tooLarge.includes(id));
    this.connection.save({ state: text, score });
  }

  private startMarking() {
    if (this.markingFailed) return;
    const { attempt } = this;
    const due = this.unfinished.filter((task) => !this.isMarked(task));
    const answers = due.filter(({ kind }) => kind !== "exercise");
    const code = due.filter(({ kind }) => kind === "exercise");
    const passed = code.filter((task) => attempt.isDone(task));
    // The marks page also runs code that was never checked. Here that waits until the student has
    // left its page, or it would run again at every key that they press.
    const unchecked = code.filter((task) => !passed.includes(task) && !this.isOpen(task));
    void this.markGroup("answers", answers);
    void this.markGroup("passed code", passed);
    void this.markGroup("unchecked code", unchecked);
  }

  private async markGroup(group: Group, tasks: Task[]) {
    if (!tasks.length || this.marking.has(group)) return;
    this.marking.add(group);
    const texts = tasks.map((task) => [task.id, this.attempt.textOf(task)] as const);
    try {
      this.attempt.raiseMarks(await this.mark(this.attempt, tasks));
      for (const [id, text] of texts) this.marked.set(id, text);
    } catch {
      this.markingFailed = true;
    }
    this.marking.delete(group);
    this.update();
  }

  private get unfinished() {
    return this.attempt.tasks.filter(({ id }) => !this.attempt.hasFullMark(id));
  }

  private isMarked(task: Task) {
    return this.attempt.textOf(task) === this.marked.get(task.id);
  }
}
