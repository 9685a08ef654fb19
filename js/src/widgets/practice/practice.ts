import "../../styles/practice.css";
import { html, nothing, type PropertyValues } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Homework } from "../../homework/messages";
import { noteSolutionOpened, problemOf, takenOf } from "../../homework/work";
import { homeworkHere } from "../../page/homework";
import { withNames } from "../../page/names";
import { setPrintAlone } from "../../page/print-alone";
import { LoadFailed, labPython } from "../../python/python";
import { afterSharing } from "../../storage/shared-storage";
import { store } from "../../storage/store";
import type { PictureView } from "../picture";
import "../picture";
import "../python-status";
import "../question/question";
import { StoreView } from "../store-view";
import { pushAddress, readAddress } from "./address";
import type { MenuEntry, PracticeRequest } from "./messages";
import { SetProblems } from "./set-problems";

const LAST_SEED = 99_999;

/** Draws a seed from 2 upwards, because the page opens with problem 1. */
const randomSeed = () => 2 + Math.floor(Math.random() * (LAST_SEED - 1));

/** A part's id is like "practice/gain/12/a". */
const kindOf = (part: string) => part.split("/")[1];

/** Shows the problem that the address names. practice/page.py writes the problem's HTML. */
class Practice extends StoreView {
  static override properties = {
    request: { state: true },
    shown: { state: true },
    notices: { state: true },
  };
  private kinds: Record<string, MenuEntry> = {};
  declare private request: PracticeRequest;
  /** The HTML of the problem or worksheet. It is empty while Python is loading. */
  private shown = "";
  private notices: string[] = [];
  private page = location.pathname;
  private homework?: Homework;
  private set!: SetProblems;

  override connectedCallback() {
    super.connectedCallback();
    this.kinds = JSON.parse(this.dataset.kinds as string);
    this.page = location.pathname;
    addEventListener("popstate", this.followAddress);
    afterSharing(() => {
      this.homework = homeworkHere();
      const seed = this.homework && takenOf(store, this.homework)?.seed;
      this.set = new SetProblems(this.kinds, this.homework?.tasks, seed);
      this.followAddress();
      void this.warmUp();
    });
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("popstate", this.followAddress);
  }

  protected override shouldUpdate() {
    return !!this.request;
  }

  override render() {
    const { kind, seed, sheet } = this.request;
    const button = (label: string, act: () => void, primary = false) =>
      html`<button class="tp-button ${primary ? "tp-primary" : ""}" @click=${act}>${label}</button>`;
    const another = () => this.go({ seed: randomSeed() });
    const option = (value: string, text: string, chosen: string) =>
      html`<option value=${value} .selected=${value === chosen}>${text}</option>`;
    const chosen = sheet === "all" ? "all" : kind;
    const isOwn = this.set.isOwn(this.request) && !sheet;
    const tick = (name: string) => (store.get("progress", `practice/${name}`) ? " ✓" : "");
    const next = () => {
      another();
      this.querySelector<HTMLElement>(".tp-problem")?.focus({ preventScroll: true });
      this.scrollIntoView({ block: "start" });
    };
    return html`
      <div class="tp-practice-bar">
        <label class="tp-field"><span>Kind of problem</span>
          <select @change=${this.choose}>
            ${this.set.menu(kind).map((name) => option(name, this.kinds[name].title + tick(name), chosen))}
            ${sheet ? option("all", "One of each kind", chosen) : nothing}
          </select></label>
        ${button(sheet ? "New worksheet" : "New problem", another)}
        ${button(sheet ? "Back to one problem" : "Make a worksheet", () => this.toggleSheet())}
        ${sheet && this.shown ? button("Print", () => print(), true) : nothing}
      </div>
      <div role="status">${this.notices.map((text) => html`<p class="tp-notice">${text}</p>`)}
        ${this.drawSign()}
        <span class="tp-hidden">${this.shown && !isOwn ? `${sheet ? "Worksheet" : "Problem"} ${seed}` : ""}</span></div>
      <div class="tp-problem" tabindex="-1" ?data-own=${isOwn} @tp-answered=${this.credit}
        @retry=${() => this.load()} @toggle=${{ handleEvent: this.noteOpened, capture: true }}>
        ${this.shown ? unsafeHTML(this.shown) : html`<tp-python-status .python=${labPython}></tp-python-status>`}
      </div>
      ${this.shown && !sheet ? button("Another like this", next) : nothing}`;
  }

  /** Says whether the problem counts for the student's homework. */
  private drawSign() {
    const { set, request, homework } = this;
    if (!homework || !set.setKinds.length || request.sheet) return nothing;
    const title = `“${homework.title}”`;
    if (set.isOwn(request)) {
      return html`<p class="tp-problem-sign">${withNames(`This is your own problem for ${title}.`)}</p>`;
    }
    const sign = set.countsFor(request.kind)
      ? `This problem also counts for ${title}.`
      : `This kind of problem does not count for ${title}.`;
    const own = set.ownProblem(request.kind) ?? set.ownProblem(set.setKinds[0]);
    return html`<p class="tp-problem-sign">${withNames(sign)}
      <button class="tp-link-button" @click=${() => this.go({ ...own })}>Go to your own problem</button></p>`;
  }

  override updated(changed: PropertyValues) {
    this.guardSolution();
    if (!changed.has("shown")) return;
    setPrintAlone(this, !!this.querySelector(".tp-sheet"));
    for (const view of this.querySelectorAll<PictureView>("[data-picture]")) {
      view.picture = JSON.parse(view.dataset.picture as string);
    }
  }

  /** The ids of the parts of the problem that is shown. */
  private get parts() {
    return [...this.querySelectorAll("tp-question")].map(({ id }) => id);
  }

  /** Hides the worked solution of a problem that counts, until each part has had its first try. */
  private guardSolution() {
    const isUntried = (id: string) => this.set.countsFor(kindOf(id)) && !store.get("answer", id);
    const isHidden = this.parts.some(isUntried);
    this.querySelector("[data-solution]")?.toggleAttribute("hidden", isHidden);
    this.querySelector(".tp-solution-later")?.toggleAttribute("hidden", !isHidden);
  }

  /** A homework may set this kind later, and its first tries must then be honest. */
  private noteOpened = ({ target }: Event) => {
    if ((target as Element).matches("[data-solution][open]")) noteSolutionOpened(store, this.parts);
  };

  /** Has Python make a problem in advance, so that the first "New problem" waits for no download. */
  private async warmUp() {
    await labPython.warmUp();
    // Python has not started if the browser asks to save data.
    if (labPython.state !== "loading" && labPython.state !== "ready") return;
    const request: PracticeRequest = { kind: this.request.kind, seed: 1, sheet: "" };
    // If this fails, the request that follows it will fail too, and will say why.
    await labPython.call("treeplane.practice.page.render", request).catch(() => {});
  }

  private followAddress = () => {
    if (location.pathname !== this.page) return;
    const { request, faults } = readAddress(location.search, Object.keys(this.kinds));
    // An address that names no problem opens the student's own, if their homework has one.
    const given = new URLSearchParams(location.search);
    const kind = given.has("kind") ? request.kind : (this.set.setKinds[0] ?? request.kind);
    const isOpen = !given.has("seed") && !request.sheet;
    this.request = (isOpen && this.set.ownProblem(kind)) || request;
    this.notices = faults;
    void this.load();
  };

  private choose({ target }: Event) {
    const { value } = target as HTMLSelectElement;
    if (value === "all") this.go({ sheet: "all" });
    else if (this.request.sheet) this.go({ kind: value, sheet: "kind" });
    else this.go(this.set.ownProblem(value) ?? { kind: value, seed: 1 });
  }

  /** A worksheet has a key, so it gets other numbers than the set problem that the student is on. */
  private toggleSheet() {
    const { request, set } = this;
    if (request.sheet) this.go(set.ownProblem(request.kind) ?? { sheet: "" });
    else this.go({ sheet: "kind", seed: set.isSecret(request) ? randomSeed() : request.seed });
  }

  private go(changes: Partial<PracticeRequest>) {
    pushAddress({ ...this.request, ...changes });
    this.followAddress();
  }

  private async load() {
    const { request } = this;
    let shown = request.seed === 1 && !request.sheet ? this.kinds[request.kind].first : "";
    if (!shown) {
      this.setBusy(true);
      if (labPython.state !== "ready") this.shown = "";
      try {
        shown = await labPython.call("treeplane.practice.page.render", request);
      } catch (error) {
        if (error instanceof LoadFailed) return; // The status widget offers Retry.
        if (request !== this.request) return;
        this.notices = [`That problem could not be made. ${(error as Error).message}`];
      }
    }
    if (request !== this.request) return;
    this.shown = shown;
    this.setBusy(false);
  }

  /** Records that a kind is done, once every part of one of its problems is right. */
  private credit() {
    const { parts } = this;
    if (!parts.every((id) => store.get("evidence", id))) return;
    const kind = kindOf(parts[0]);
    for (const name of [kind, this.kinds[kind].variantOf]) {
      if (name) store.set("progress", `practice/${name}`, true);
    }
    // This only says which problem was solved. Each part has its own item, with the answer.
    store.set("evidence", problemOf(parts[0]), {});
  }
}

customElements.define("tp-practice", Practice);
