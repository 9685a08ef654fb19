// Saves a class's marks for a learning platform, and lists the students who are not in that file.

import { html, nothing, type PropertyValues } from "lit";
import { download } from "../page/download";
import { withNames } from "../page/names";
import { type Python, Stopped } from "../python/python";
import { Widget } from "../widgets/base";
import { fileName } from "./hand-in";
import { LONGEST_NAME } from "./link";
import type { Counting, Homework, Platform, Report, Roster, Unmatched } from "./messages";

const PLATFORMS: Platform[] = ["Canvas", "Moodle", "Blackboard"];
const MOST_POINTS = 10_000;
const TYPED_IDS =
  "Students are matched by the number or email that they typed. Check these in the table.";
const NO_IDS =
  "No student has an id that a gradebook can use. Choose the zip file from Canvas, Moodle or " +
  "Blackboard, or ask students to add their student number or email when they hand in.";

class Gradebook extends Widget {
  static override properties = { report: {}, counting: {}, message: { state: true } };
  declare report: Report & { homework: Homework };
  declare counting: Counting;
  declare python: Python;
  declare typed: Record<string, string>;
  private message = "";

  override willUpdate(changed: PropertyValues) {
    if (changed.has("counting")) this.message = "";
  }

  override render() {
    const { roster, rows } = this.report;
    // Where nobody has an id, a list of the whole class would say nothing new.
    const hasIds = roster.platform || rows.some(({ id }) => id);
    return html`<section aria-label="For your gradebook"><h3>For your gradebook</h3>
      <p>${hasIds ? sourceOf(roster) : NO_IDS}</p>
      ${hasIds ? drawUnmatched(roster.unmatched) : nothing}
      ${this.drawVersionWarning()}
      ${roster.matches.length ? this.drawForm() : nothing}
      <div role="status">${this.message ? html`<p>${withNames(this.message)}</p>` : nothing}</div>
    </section>`;
  }

  private drawVersionWarning() {
    const { others, roster } = this.report;
    const hasVersions = others.some(({ isVersion }) => isVersion);
    if (!hasVersions || !roster.matches.length) return nothing;
    return html`<p class="tp-notice">Some files are from another version of the link, with other
      tasks. Check the notes in the table, or mark that version with its button above.</p>`;
  }

  private drawForm() {
    const { homework, tasks, roster } = this.report;
    const button = (platform: Platform) =>
      html`<button class="tp-button ${roster.platform ? "tp-primary" : ""}" value=${platform}>Save for ${platform}</button>`;
    // Moodle's grading worksheet belongs to one assignment, so it needs no name.
    const name = html`<label class="tp-field"><span>Name in the gradebook</span>
      <input class="tp-entry" name="column" required value=${this.typed.column ?? homework.title.slice(0, LONGEST_NAME)} /></label>`;
    // Moodle names a group's files exactly as it names a student's, so only the teacher can tell.
    const notGroups = html`<label class="tp-not-groups"><input type="checkbox" required />
      <span>In Moodle, each student submitted alone.
        <small>A group’s number could send its mark to the wrong student.</small></span></label>`;
    return html`<form class="tp-form-row" @submit=${this.save}>
      ${roster.platform === "Moodle" ? notGroups : name}
      <label class="tp-field"><span>Out of</span>
        <input class="tp-entry" name="points" type="number" required min="0.01" max=${MOST_POINTS}
          step="any" value=${this.typed.points ?? tasks.length} /></label>
      ${(roster.platform ? [roster.platform] : PLATFORMS).map(button)}</form>`;
  }

  private async save(event: SubmitEvent) {
    event.preventDefault();
    const { homework, roster, rows } = this.report;
    const fields = new FormData(event.target as HTMLFormElement);
    const platform = (event.submitter as HTMLButtonElement).value as Platform;
    this.message = "Writing the file…";
    this.setBusy(true);
    try {
      const { csv, message } = await this.python.call("treeplane.homework.gradebooks.gradebook", {
        platform,
        roster,
        rows,
        counting: this.counting,
        column: `${fields.get("column") ?? ""}`,
        out_of: Number(fields.get("points")),
      });
      download(`${fileName(platform, homework)}.csv`, csv, "text/csv");
      this.message = message;
    } catch (error) {
      if (error instanceof Stopped) return; // The teacher has left the page.
      this.message = `The file could not be written. Check your connection, and try again. (${(error as Error).message})`;
    } finally {
      this.setBusy(false);
    }
  }
}

function sourceOf({ platform, matches: { length } }: Roster) {
  if (!length) return "No student’s marks can be saved for a gradebook.";
  // With typed ids, the number of students depends on which platform the file is for.
  if (!platform) return TYPED_IDS;
  const students = length === 1 ? "1 student" : `${length} students`;
  return `The file will have ${students}, matched by the ids in ${platform}’s file names.`;
}

function drawUnmatched(unmatched: Unmatched[]) {
  if (!unmatched.length) return nothing;
  const item = ({ student, reason }: Unmatched) =>
    html`<li><b><bdi translate="no">${student}</bdi>:</b> ${withNames(reason)}</li>`;
  return html`<p>These students are left out:</p>
    <ul aria-label="Left out">${unmatched.map(item)}</ul>`;
}

customElements.define("tp-gradebook", Gradebook);
