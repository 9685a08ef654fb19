import { html, nothing } from "lit";
import { drawGrouped } from "../charts/grouped";
import { legible } from "../charts/paint";
import { drawTable } from "../charts/table";
import type { Group, Picture, Saved } from "../charts/types";
import { drawWorking } from "../charts/working";
import { download } from "../page/download";
import { withNames } from "../page/names";
import { Widget } from "./base";
import "./chart";
import "./diagram";
import type { LabView } from "./lab/lab";

export const PICTURE_NOT_SAVED =
  "The picture could not be saved. Check your connection, and reload the page.";

/** Draws a picture of any kind. `hovered` is the key of the tree node to highlight in it. */
export class PictureView extends Widget {
  static override properties = {
    picture: { attribute: false },
    hovered: { attribute: false },
    saveFailed: { state: true },
  };
  picture?: Picture;
  hovered: string | null = null;
  private saveFailed = false;

  override render() {
    const { picture } = this;
    if (!picture) return nothing;
    const ownNames = this.closest<LabView>("tp-your-data")?.ownNames;
    const drawText = (className: string, text: string, colour = "") => {
      if (!text) return nothing;
      const style = colour ? `color:${legible(colour)}` : nothing;
      return html`<div class=${className} style=${style}>${withNames(text, ownNames)}</div>`;
    };
    const { titleColour = "", prompt = "" } = picture.kind === "chart" ? picture : {};
    // A diagram draws its own caption, which changes as the learner points at nodes.
    const caption = "caption" in picture && picture.kind !== "diagram" ? picture.caption : "";
    return html`
      ${drawText("tp-picture-title", picture.title, titleColour)}
      ${this.body(picture, ownNames)} ${drawText("tp-caption", caption)}
      ${drawText("tp-caption tp-screen-only", prompt)}`;
  }

  private body(picture: Picture, ownNames?: RegExp) {
    const translate = ownNames ? "no" : nothing;
    switch (picture.kind) {
      case "chart":
        return html`<tp-chart .chart=${picture} .hovered=${this.hovered}
          ?data-on-white=${picture.onWhite} translate=${translate}></tp-chart>`;
      case "diagram":
        return html`<tp-diagram .diagram=${picture} .hovered=${this.hovered}
          translate=${translate}></tp-diagram>`;
      case "table":
        return drawTable(picture, ownNames);
      case "grouped":
        return drawGrouped(picture);
      case "working":
        return drawWorking(picture);
      case "note":
        return html`<div class="tp-note">${picture.lines.map((line) => html`<p>${withNames(line, ownNames)}</p>`)}</div>`;
      case "saved":
        return html`${this.group(picture)}
          <button class="tp-button" @click=${() => this.save(picture.file)}
            >Download ${picture.file}</button>
          ${this.saveFailed ? html`<p class="tp-notice" role="alert">${PICTURE_NOT_SAVED}</p>` : nothing}`;
      default:
        return this.group(picture);
    }
  }

  private group({ kind, pictures }: Group | Saved) {
    return html`<div class="tp-${kind}">${pictures.map(
      (each) => html`<tp-picture .picture=${each} .hovered=${this.hovered}></tp-picture>`,
    )}</div>`;
  }

  private async save(file: string) {
    this.saveFailed = false;
    try {
      const { asSvg, svgAsPng, withFonts } = await import("./image");
      const drawing = asSvg(this.querySelector(".tp-saved") as Element);
      download(file, await (file.endsWith(".svg") ? withFonts(drawing) : svgAsPng(drawing)));
    } catch {
      this.saveFailed = true;
    }
  }
}

customElements.define("tp-picture", PictureView);
