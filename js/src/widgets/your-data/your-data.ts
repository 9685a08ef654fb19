import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { labPython } from "../../python/python";
import { equal } from "../../storage/tables/choices";
import type { Widget } from "../base";
import { DEBOUNCE_MS } from "../lab/debounce";
import { LabView } from "../lab/lab";
import { drawLab, type Parts } from "../lab/layout";
import { notices } from "../lab/parts";
import { ADJUSTED, drawAdjustments, drawRareClass } from "./adjust";
import { drawExports } from "./exports";
import { drawFindings, finding } from "./findings";
import "./fold";
import { ownNamesIn } from "./own-names";
import { drawPreview } from "./preview";
import { drawRow } from "./row";
import { TableSession } from "./session";
import { drawSources, openTransfer } from "./sources";
import { drawSteering } from "./steer";
import { tab } from "./tab";
import "./tables";
import type { TableView } from "./types";
import type { Work } from "./work";

/** How many of the view's pictures the lab's layout draws. The others are findings below it. */
const PICTURES_IN_LAB = 2;
/** This lets a first tree be painted before validation starts and marks it as out of date. */
const FOLLOW_UP_MILLISECONDS = 200;

/** The lab for the learner's own table. Unlike other labs, it puts nothing in the page's address. */
class YourData extends LabView {
  static override properties = {
    ...LabView.properties,
    node: { state: true },
    column: { state: true },
  };
  declare protected session: TableSession;
  /** The table and the state that were last announced to a screen reader. */
  private announced?: Work;
  private announcedState: object = {};
  private announceTimer?: ReturnType<typeof setTimeout>;
  /** The node to steer, and the column whose effect is drawn. */
  private node = "r";
  private column = "";

  override connectedCallback() {
    super.connectedCallback();
    this.announced = this.session.work;
    this.announcedState = this.session.view.state;
    this.takeFiles();
    this.pickNodes();
    this.followTab();
    void this.session.resume();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.session.leave();
  }

  override get ownNames() {
    return ownNamesIn(this.session.view);
  }

  protected override get ownsLink() {
    return false;
  }

  protected override makeSession() {
    return new TableSession(this.lab, () => this.refresh());
  }

  protected override drawParts(parts: Parts) {
    const { session } = this;
    const { view, settings } = session;
    const hide = [
      "notices",
      "buttons",
      ...ADJUSTED,
      ...Object.keys(view.pictures).slice(PICTURES_IN_LAB),
    ];
    return html`
      <div class="tp-sources">${drawSources(session)}
        <tp-tables .session=${session} .shown=${session.work}></tp-tables></div>
      ${notices(parts)}
      ${guard([view, settings], () => drawPreview(session, `${parts.id}-reading`))}
      ${drawLab({ ...parts, lab: { ...parts.lab, hide }, warnings: view.tree?.warnings })}
      ${drawRareClass(parts, session)}
      ${drawSteering(session, parts.id, this.node, (key) => (this.node = key))}
      ${drawAdjustments(parts, session)}
      ${drawRow(parts, session, `${parts.id}-row`)} ${finding("why", view.pictures.why)}
      ${drawFindings(parts, session, this.column, (name) => (this.column = name))}
      ${drawExports(session)} ${this.drawProgress()}`;
  }

  protected override refresh() {
    if (!this.isConnected) return;
    const { session } = this;
    if (!session.pending && session.work !== this.announced) {
      this.announced = session.work;
      this.announce(session.view);
      this.spoken = `${session.work.name}: ${session.view.preview.size}. ${this.spoken}`;
    }
    clearTimeout(this.announceTimer);
    this.announceTimer = setTimeout(() => this.announceIfChanged(), DEBOUNCE_MS);
    super.refresh();
    setTimeout(() => this.isConnected && session.followUp(), FOLLOW_UP_MILLISECONDS);
  }

  protected override announce(view: TableView) {
    this.announcedState = view.state;
    super.announce(view);
  }

  /** A lab announces only its controls' changes. Edits, validation and other tabs change it too. */
  private announceIfChanged() {
    const { pending, view } = this.session;
    if (!pending && !equal(view.state, this.announcedState)) this.announce(view);
  }

  private drawProgress() {
    const { progress } = this.session;
    if (!progress) return nothing;
    return html`<div class="tp-working-on tp-floating">
      <label>${progress.message} <progress value=${progress.fraction ?? nothing}></progress></label>
      <button class="tp-button" @click=${() => labPython.stop()}>Cancel</button>
    </div>`;
  }

  /** Scripts are saved with their table, and another tab can change a table that is kept. */
  private followTab() {
    this.on(this, "tp-script-opened", tab.changed);
    this.on(tab, "change", () => {
      this.session.catchUp();
      this.querySelector<Widget>("tp-script")?.requestUpdate();
    });
  }

  /** A tap or Enter picks the node that the diagram then points at. */
  private pickNodes() {
    let pointed: string | null = null;
    this.on(this, "tp-hover", ({ detail }: CustomEvent) => (pointed = detail));
    const pick = (event: Event) => {
      const chose = !(event instanceof KeyboardEvent) || event.key === "Enter";
      if (chose && (event.target as Element).closest("tp-diagram svg"))
        this.node = pointed ?? this.node;
    };
    this.on(this, "click", pick);
    this.on(this, "keydown", pick);
  }

  /** Takes drops and pastes anywhere on the page. The browser would open a file that missed the box. */
  private takeFiles() {
    const carriesFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    this.on(document, "dragover", (event: DragEvent) => {
      if (!carriesFile(event)) return;
      event.preventDefault();
      this.classList.add("tp-dragging");
    });
    this.on(document, "dragleave", () => this.classList.remove("tp-dragging"));
    this.on(document, "drop", (event: DragEvent) => {
      this.classList.remove("tp-dragging");
      if (!carriesFile(event)) return;
      event.preventDefault();
      openTransfer(this.session, event.dataTransfer as DataTransfer, false);
    });
    this.on(document, "paste", (event: ClipboardEvent) => {
      const target = event.target as Element;
      const typing = target.closest("input, textarea, [contenteditable]");
      if (!event.clipboardData || (typing && !target.closest(".tp-drop"))) return;
      event.preventDefault();
      openTransfer(this.session, event.clipboardData, true);
    });
  }
}

customElements.define("tp-your-data", YourData);
