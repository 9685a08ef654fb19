import { html, nothing } from "lit";
import { embeddedLab, namedLab } from "../../page/embed";
import { withNames } from "../../page/names";
import { labPython } from "../../python/python";
import { store } from "../../storage/store";
import { Widget } from "../base";
import { recordSolved } from "./challenges";
import { differ } from "./changes";
import { Controller } from "./controller";
import { drawLab, type Parts } from "./layout";
import { addressOf, Link, settingsAddressedTo } from "./link";
import { Motion } from "./motion";
import { PrecomputedViews } from "./precomputed";
import { SavedDrawings } from "./saved-drawings";
import { Session } from "./session";
import type { Embedded, Settings, View } from "./types";
import { stopPrefetching } from "./view-cache";

/** After this long, the labs higher on the page have been drawn and have their full height. */
const LAYOUT_DELAY_MS = 100;
const NOT_DOWNLOADED = "This picture could not be downloaded. Reconnect, and reload the page.";
let labCount = 0;

/**
 * The element of a lab, or of a figure cut from one.
 *
 * It passes the page's events to a `Controller`, which changes the settings of a `Session`. The
 * session gets their view, and this element draws it.
 */
export class LabView extends Widget {
  static override properties = {
    hovered: { state: true },
    toast: { state: true },
    spoken: { state: true },
    onPaper: { state: true },
  };
  protected lab!: Embedded;
  protected session!: Session;
  /** What a screen reader is told when a gesture ends. */
  protected spoken = "";
  /** The key of the tree node that the learner points at. */
  private hovered: string | null = null;
  /** The task of the challenge that has just been solved. */
  private toast = "";
  /** While the page is being printed, this is drawn in place of `session`. */
  private onPaper?: Session;
  private idPrefix = `tp-lab${labCount++}`;
  private controller!: Controller;
  private link?: Link;
  private savedDrawings?: SavedDrawings;
  private motion = new Motion(this);
  private listeners = new AbortController();

  override connectedCallback() {
    super.connectedCallback();
    this.lab = JSON.parse(this.dataset.lab as string);
    this.session = this.makeSession();
    this.controller = new Controller(this.session, {
      onUpdate: () => this.refresh(),
      onChosenSettings: (settings, names) => this.savedDrawings?.saveIfDrawn(settings, names),
      onChosenView: (view) => this.announce(view),
      beforeDroppingStrokes: () => this.link?.pushHistory(),
    });
    this.link = this.ownsLink ? new Link(this.lab, () => this.session.settings) : undefined;
    if (this === embeddedLab) {
      import("./on-demand").catch(() => this.replaceWith(NOT_DOWNLOADED));
    } else if (!this.lab.figure.length) {
      this.savedDrawings = new SavedDrawings(this.lab, {
        requestUpdate: () => this.requestUpdate(),
        open: (settings) => this.navigateTo(settings),
        viewOf: (settings) => this.session.exactView(settings),
      });
    }
    this.listen();
    this.prepareWhenNear();

    const addressed = settingsAddressedTo(this, this.lab);
    this.open(addressed ?? this.link?.read() ?? {});
    if (addressed) setTimeout(() => this.scrollIntoView({ block: "start" }), LAYOUT_DELAY_MS);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.listeners.abort();
    this.controller.stop();
    stopPrefetching();
    this.savedDrawings?.close();
    this.link?.cancelWrite();
  }

  override render() {
    const { lab, controller, hovered, toast, ownNames } = this;
    const session = this.onPaper ?? this.session;
    const parts: Parts = {
      id: this.idPrefix,
      lab,
      session,
      replay: controller.replay,
      hovered,
      ownNames,
      lockedBy: this.closest("[data-locked]")?.closest("tp-question") ?? undefined,
      change: (changes) => controller.change(changes),
      press: (label) => controller.press(label),
    };
    // No address can lead to a learner's own table.
    if (this.localName === "tp-lab") {
      parts.address = () => addressOf(this, lab, session.settings, !!this.link);
    }
    const message = html`<p class="tp-toast" aria-hidden="true"
      @animationend=${() => (this.toast = "")}>Challenge solved<span>: ${toast}</span></p>`;
    return html`${this.savedDrawings?.draw()} ${this.drawParts(parts)}
      <p class="tp-hidden" role="status">${withNames(this.spoken, ownNames)}</p>
      ${toast ? message : nothing}`;
  }

  /** Matches the names in the learner's own table, which a browser must not translate. */
  get ownNames(): RegExp | undefined {
    return undefined;
  }

  protected drawParts(parts: Parts): unknown {
    if (this === embeddedLab) return html`<tp-present embedded .parts=${parts}></tp-present>`;
    return drawLab(parts);
  }

  protected makeSession() {
    const file = this.dataset.ahead;
    const precomputed = file ? new PrecomputedViews(this.lab, file) : undefined;
    // Only the first lab on the page fetches at once. The others wait until they near the screen.
    if (document.querySelector("tp-lab[data-ahead]") === this) void precomputed?.fetchFirst();
    return new Session(this.lab, () => this.refresh(), precomputed);
  }

  /** Whether the page's address holds this lab's settings. It holds those of the first lab. */
  protected get ownsLink() {
    return document.querySelector("tp-lab:not(.tp-figure)") === this && this !== namedLab;
  }

  /** Adds a listener, which is removed when the lab leaves the page. */
  protected on<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void) {
    const { signal } = this.listeners;
    target.addEventListener(type, listener as EventListener, { signal, capture: true });
  }

  /** Call whenever the session changes. */
  protected refresh() {
    if (!this.isConnected) return;
    this.setBusy(this.session.pending);
    this.motion.note(this.session.view);
    this.controller.restartTimers();
    this.requestUpdate();
    this.link?.writeSoon();
  }

  /** Records the challenges that a view solves, and tells the learner about them and the view. */
  protected announce(view: View) {
    // An embedded lab shows no challenges, and saves nothing.
    const solved = this === embeddedLab ? [] : recordSolved(this.lab, view);
    if (solved.length) this.toast = solved[0].task;
    const lessons = solved.map(({ lesson }) => `Challenge solved. ${lesson}`);
    const results = Object.entries(view.readouts).map(([label, value]) => `${label}: ${value}.`);
    this.spoken = [...lessons, ...view.story, ...results].join(" ");
  }

  private listen() {
    const { controller, link } = this;
    this.listeners = new AbortController();
    this.on(this, "tp-hover", ({ detail }: CustomEvent) => (this.hovered = detail));
    this.on(this, "tp-point", ({ detail }: CustomEvent) => controller.point(detail));
    this.on(this, "tp-confirm", ({ detail }: CustomEvent) => controller.press(detail));
    this.on(window, "pointerdown", (event) => {
      const target = event.target as Element;
      const onStepButton = !!target.closest(".tp-steps, .tp-nudge");
      controller.pointerDown({ inLab: this.contains(target), onStepButton });
    });
    this.on(window, "pointerup", () => controller.pointerUp());
    this.on(window, "pointercancel", () => controller.pointerUp());
    this.on(window, "pagehide", () => {
      controller.endGesture();
      this.savedDrawings?.close();
    });
    this.on(window, "beforeprint", () => this.prepareForPaper());
    this.on(window, "afterprint", () => (this.onPaper = undefined));
    this.on(labPython, "change", () => this.session.resumeIfLoading());
    if (this.savedDrawings) this.on(store, "change", () => this.requestUpdate());
    if (link) {
      this.on(document, "click", (event: MouseEvent) => this.followLink(link, event));
      this.on(window, "popstate", () => {
        if (link.isOnItsPage) this.open(link.read());
      });
    }
  }

  /** A lab that the learner has changed is printed as it stands. */
  private prepareForPaper() {
    const { lab, session } = this;
    if (!lab.printed || differ(session.settings, lab.view.settings)) return;
    this.onPaper = new Session({ ...lab, view: lab.printed }, () => {});
  }

  /** Starts the downloads once the lab is within half a screen of being seen. */
  private prepareWhenNear() {
    const prepare = (entries: IntersectionObserverEntry[]) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      void this.session.prepare();
    };
    const observer = new IntersectionObserver(prepare, { rootMargin: "50% 0px" });
    observer.observe(this);
    this.listeners.signal.addEventListener("abort", () => observer.disconnect());
  }

  private open(settings: Settings) {
    this.controller.open(settings);
    this.savedDrawings?.opened(this.session.settings);
    this.requestUpdate();
  }

  /** Opens other settings in a way that Back undoes, and brings the lab into view. */
  private navigateTo(settings: Settings) {
    if (differ(settings, this.session.settings)) this.link?.pushHistory();
    this.open(settings);
    this.scrollIntoView({ block: "start" });
    this.querySelector<HTMLElement>("[tabindex], input")?.focus({ preventScroll: true });
  }

  /** A link to other settings of this lab opens them without loading the page again. */
  private followLink(link: Link, event: MouseEvent) {
    // Wherever the link leads, Back must return to the settings as they are now.
    if ((event.target as Element).closest("a")) link.write();
    const settings = link.settingsClicked(event);
    if (!settings) return;
    event.preventDefault();
    event.stopPropagation();
    this.navigateTo(settings);
  }
}

customElements.define("tp-lab", LabView);
