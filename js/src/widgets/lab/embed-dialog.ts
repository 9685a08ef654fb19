// "Embed": the address and the HTML that put a lab in another site's page.

import { html, nothing } from "lit";
import { isOnOwnComputer } from "../../page/own-computer";
import { openDialog } from "./dialog";

/** In pixels. This suits both a phone and a wide page. */
const FRAME_HEIGHT = 600;

function frameHtml(src: string, title: string) {
  const frame = document.createElement("iframe");
  const size = { width: "100%", height: FRAME_HEIGHT };
  const attributes = { src, title, ...size, style: "border: 0", loading: "lazy" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  return frame.outerHTML;
}

export function openEmbedDialog(layout: Element, address: string) {
  const url = new URL(address);
  url.search = `embed=1${url.search.replace("?", "&")}`;
  const copy = async (label: string, text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      tell(`The ${label} was copied.`);
    } catch {
      tell(`This browser would not copy the ${label}. Select it and copy it yourself.`);
    }
  };
  const field = (label: string, noun: string, text: string, rows: number) =>
    html`<div class="tp-copy">
      <label class="tp-field"><span>${label}</span><textarea class="tp-entry" readonly rows=${rows}
        translate="no" .value=${text}
        @focus=${({ target }: Event) => (target as HTMLTextAreaElement).select()}></textarea></label>
      <button class="tp-button" @click=${() => copy(noun, text)}>Copy ${noun}</button>
    </div>`;
  const warning = html`<p class="tp-notice">This address works only on this computer.
    To share it, press Embed on the published site.</p>`;
  const tell = openDialog(
    layout,
    "Embed",
    html`<p>Show this picture, with its current settings, in a course page, a slide or a notebook.
        <a href=${url.href} target="_blank" rel="noopener">See how it looks</a>.</p>
      ${isOnOwnComputer(url) ? warning : nothing}
      ${field("Address", "address", url.href, 2)}
      ${field("HTML", "HTML", frameHtml(url.href, document.title), 5)}`,
  );
}
