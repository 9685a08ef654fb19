// The page that marks a zip or a folder of hand-ins. Lit escapes all text that comes from a file.

import "../styles/marks.css";
import { html, nothing } from "lit";
import { download } from "../page/download";
import { Python } from "../python/python";
import "../widgets/python-status";
import { nameFiles, refusalOf } from "./chosen-files";
import "./gradebook";
import { fileName } from "./hand-in";
import { keep, recall } from "./kept-marks";
import { homeworkIn, LONGEST_NAME } from "./link";
import { Marking } from "./marking";
import { drawMistakes, drawTable, drawWork } from "./marks-table";
import type { Counting, Homework, OtherHomework, Report, Row } from "./messages";
import { TasksView } from "./tasks-view";

const LONGEST_BUTTON_TITLE = 40;
const COUNTINGS: Record<Counting, string> = { final: "Final answers", first: "First tries" };

/** Names another homework, or another version of the one that is marked. */
function nameOf({ homework: { title, tasks }, isVersion }: OtherHomework) {
  if (!isVersion) return `“${title.slice(0, LONGEST_BUTTON_TITLE)}”`;
  return `the version with ${tasks.length} ${tasks.length === 1 ? "task" : "tasks"}`;
}

class Marks extends TasksView {
  static override properties = {
    marking: { state: true },
    report: { state: true },
    counting: { state: true },
    chosen: { state: true },
    notice: { state: true },
  };
  private files = new Map<string, File>();
  private python = new Python();
  private marking?: Marking;
  private report?: Report;
  private counting: Counting = "final";
  /** The row of the student whose work is shown. */
  private chosen?: Row;
  private notice = "";
  /** The query of the address at which the files were chosen. */
  private query = "";
  /** What the teacher typed in the gradebook's form, by the field's name. */
  private typed: Record<string, string> = {};

  override connectedCallback() {
    super.connectedCallback();
    const kept = recall();
    // The link of another homework starts with an empty page.
    if (kept && [kept.query, ""].includes(location.search)) {
      this.report = kept.report;
      this.counting = kept.counting;
      this.query = kept.query;
      this.typed = kept.typed;
    }
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.stop();
    this.python.end();
  }

  protected draw() {
    const { marking, report, notice } = this;
    const picker = (label: string, folder: boolean) => html`
      <label class="tp-button ${folder ? "" : "tp-primary"}">${label}
        <input type="file" multiple ?webkitdirectory=${folder} @change=${this.takeFiles} /></label>`;
    return html`
      <p class="tp-form-row">${picker("Choose files", false)} ${picker("Choose a folder", true)}
        ${recall() && html`<button class="tp-button tp-quiet tp-clear-marks" @click=${() => this.show(undefined)}>Clear the marks</button>`}</p>
      <div role="status">${notice ? html`<p class="tp-notice">${notice}</p>` : nothing}</div>
      ${marking && this.drawProgress(marking)} ${report && this.drawReport(report)}`;
  }

  private drawProgress({ python, progress: { step, done, total } }: Marking) {
    if (!total) return html`<tp-python-status .python=${python}></tp-python-status>`;
    return html`<p class="tp-form-row tp-marking">
      <label>${step}: ${done} of ${total} <progress max=${total} .value=${done}></progress></label>
      <button class="tp-button" @click=${this.stop}>Stop</button></p>`;
  }

  private drawReport(report: Report) {
    const { homework, others, rows } = report;
    const scores = report.scores[this.counting];
    const table = drawTable(report, scores, (row) => this.choose(row));
    if (!homework) return html`<h2>No hand-ins</h2>${table}`;
    const marked = rows.filter(({ student }) => student).length;
    const save = () => download(`${fileName("Marks", homework)}.csv`, scores.csv, "text/csv");
    const recount = ({ target }: Event) => {
      this.counting = (target as HTMLSelectElement).value as Counting;
      this.show(report);
    };
    const option = ([value, label]: string[]) =>
      html`<option value=${value} .selected=${value === this.counting}>${label}</option>`;
    const other = (found: OtherHomework) =>
      html`<button class="tp-button" @click=${() => this.mark(found.homework)}
        >Mark ${nameOf(found)} instead (${found.files})</button>`;
    const keepTyped = ({ target }: Event) => {
      const { name, value } = target as HTMLInputElement;
      if (name) this.typed[name] = value;
      this.show(report);
    };
    const gradebook = html`<tp-gradebook .report=${report} .counting=${this.counting}
      .python=${this.python} .typed=${this.typed} @change=${keepTyped}></tp-gradebook>`;
    return html`
      <h2><bdi>${homework.title.slice(0, LONGEST_NAME)}</bdi></h2>
      <p>Marked ${marked} of ${rows.length} ${rows.length === 1 ? "file" : "files"}.
        ${marked ? "Press a name to see that student's answers and code." : nothing}</p>
      ${this.noticeOfMissing(homework)}
      <div class="tp-form-row">
        <label class="tp-field"><span>Count</span>
          <select @change=${recount}>${Object.entries(COUNTINGS).map(option)}</select></label>
        <button class="tp-button" @click=${save}>Save CSV</button>
        ${others.map(other)}
      </div>
      ${report.tasks.length ? gradebook : nothing}
      ${table} ${this.chosen && drawWork(report, scores, this.chosen)}
      ${drawMistakes(report)}`;
  }

  private async choose(row: Row) {
    this.chosen = row;
    await this.updateComplete;
    const work = this.querySelector(".tp-work") as HTMLElement;
    work.focus({ preventScroll: true });
    work.scrollIntoView({ block: "start" });
  }

  private takeFiles({ target }: Event) {
    const input = target as HTMLInputElement;
    const files = nameFiles(input.files ?? []);
    input.value = ""; // so that choosing the same files again is a change
    this.notice = refusalOf(files);
    if (this.notice) return;
    this.files = files;
    this.query = location.search;
    const linked = homeworkIn(location.search);
    void this.mark(linked.tasks.length ? linked : null);
  }

  private async mark(homework: Homework | null) {
    if (!this.files.size) {
      this.notice = "The page kept the marks, but not the files. Choose the files again.";
      return;
    }
    this.stop();
    const marking = new Marking(this.python, [...this.tasks.values()], () => this.requestUpdate());
    this.marking = marking;
    this.show(undefined);
    this.chosen = undefined;
    // The last homework's name in the gradebook would send these marks to its column.
    this.typed = {};
    this.setBusy(true);
    const outcome = await marking.run(this.files, homework).catch((error: Error) => error);
    if (marking !== this.marking) return; // It was stopped, or another run has begun.
    this.marking = undefined;
    this.setBusy(false);
    if (outcome instanceof Error) {
      this.notice = `Marking could not go on. Check your connection, and choose the files again. (${outcome.message})`;
    } else if (outcome.kind === "refused") {
      this.notice = outcome.reason;
    } else {
      this.show(outcome);
    }
  }

  /** Shows a report, or none, and keeps it for when the teacher comes back to this page. */
  private show(report: Report | undefined) {
    this.report = report;
    const { counting, typed, query } = this;
    const isKept = keep(report && { report, counting, typed, query });
    this.notice = isKept ? "" : "This browser cannot keep the marks. Save them before you leave.";
    this.requestUpdate();
  }

  private stop() {
    this.marking?.stop();
    this.marking = undefined;
    this.setBusy(false);
  }
}

customElements.define("tp-marks", Marks);
