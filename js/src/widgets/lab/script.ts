import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Widget } from "../base";

/** "Open as Python". The open script is the learner's to edit, so it changes only when asked. */
class Script extends Widget {
  static override properties = { source: { attribute: false }, opened: { state: true } };
  source = "";
  private opened = "";

  override render() {
    const { source, opened } = this;
    const open = () => {
      this.opened = source;
    };
    return html`
      <button class="tp-button" aria-disabled=${opened === source} @click=${open}
        >${opened && opened !== source ? "Replace the script with what is on screen" : "Open as Python"}</button>
      ${opened ? keyed(opened, html`<tp-code .source=${opened}></tp-code>`) : nothing}`;
  }
}

customElements.define("tp-script", Script);
