// "Save picture": each of a lab's pictures as a file of its own.

import { html, nothing } from "lit";
import { download } from "../../page/download";
import { downloadMessage } from "../../page/frame";
import { withNames } from "../../page/names";
import { asSvg, cropped, svgAsPng, withFonts } from "../image";
import { PICTURE_NOT_SAVED, type PictureView } from "../picture";
import { openDialog } from "./dialog";
import { type Parts, shownPictures } from "./parts";
import { tabLabel } from "./places";

/** A picture half as wide as the page is then sharp when it fills a slide. */
const PNG_SCALE = 4;
/** A longer title is a sentence about the picture, and not a name for it. */
const LONGEST_LABEL = 40;

interface Offer {
  label: string;
  /** The file's name, without its extension. */
  stem: string;
  elements: Element[];
  isPart?: boolean;
}

/** The picture, and then each of its parts if it is a group of pictures. */
function offersFor({ lab, session }: Parts, element: PictureView): Offer[] {
  const name = element.dataset.name as string;
  const title = element.picture?.title;
  const label = title && title.length <= LONGEST_LABEL ? title : tabLabel(session.view, name);
  const stem = `${lab.name}-${name}`;
  const members = [...element.querySelectorAll<PictureView>(":scope > div > tp-picture")];
  const parts = members.map((member, i) => ({
    label: member.picture?.title || `Part ${i + 1}`,
    stem: `${stem}-${i + 1}`,
    elements: [member],
    isPart: true,
  }));
  return [{ label, stem, elements: [element] }, ...(parts.length > 1 ? parts : [])];
}

export function openSaveDialog(layout: Element, parts: Parts) {
  const shown = [...layout.querySelectorAll<PictureView>("tp-picture[data-name]")];
  const offers = shown.flatMap((element) => offersFor(parts, element));
  const together = shown.filter((element) => element.closest(".tp-stage"));
  if (together.length > 1) {
    offers.push({ label: "The main pictures together", stem: parts.lab.name, elements: together });
  }

  const save = async ({ stem, elements }: Offer, format: string) => {
    const name = `${stem}.${format.toLowerCase()}`;
    try {
      const svg = await cropped(asSvg(...elements));
      if (format === "SVG") download(name, await withFonts(svg), "image/svg+xml");
      else download(name, await svgAsPng(svg, PNG_SCALE), "image/png");
      tell(downloadMessage(name));
    } catch {
      tell(PICTURE_NOT_SAVED);
    }
  };
  const row = (offer: Offer) =>
    html`<div class="tp-offer" role="group" aria-label=${offer.label} ?data-part=${offer.isPart}>
      <span>${withNames(offer.label, parts.ownNames)}</span>
      ${["SVG", "PNG"].map(
        (format) =>
          html`<button class="tp-button" @click=${() => save(offer, format)}>${format}</button>`,
      )}
    </div>`;
  const hasOtherTabs = shown.length < shownPictures(parts).length;
  const tell = openDialog(
    layout,
    "Save picture",
    html`<p>SVG is sharp at any size. PNG looks the same in every program.</p>
      <div>${offers.map(row)}</div>
      ${hasOtherTabs ? html`<p>To save another picture, choose its tab first.</p>` : nothing}`,
  );
}
