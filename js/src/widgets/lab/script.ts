import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Widget } from "../base";

/** "Open as Python". The open script is the learner's to edit, so it changes only when asked. */
class Script extends Widget {
  static override properties = { source: { attribute: false }, opened: { state: true } };
  source = "";
  /** What the script reads, by name. */
  files?: Record<string, Uint8Array>;
  private opened = "";
  private openedFiles: Script["files"];

  override render() {
    const { source, opened } = this;
    const open = () => {
      this.opened = source;
      this.openedFiles = this.files;
    };
    return html`
      <button class="tp-button" aria-disabled=${opened === source} @click=${open}
        >${opened && opened !== source ? "Replace the script with what is on screen" : "Open as Python"}</button>
      ${opened ? keyed(opened, html`<tp-code .source=${opened} .files=${this.openedFiles}></tp-code>`) : nothing}`;
  }
}

customElements.define("tp-script", Script);
