import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { encode } from "uqr";
import { isOnOwnComputer } from "../../page/own-computer";

/** A longer address makes the squares too small for a phone to read across a room. */
const MOST_LETTERS = 1200;
/** The width of the white border that a scanner needs, in squares. */
const QUIET_ZONE = 4;

export const drawQrCode = (address: string) => guard([address], () => qrCodeFor(new URL(address)));

function qrCodeFor(url: URL) {
  const { href, host, pathname } = url;
  if (href.length > MOST_LETTERS) {
    return html`<p class="tp-notice">This drawing is too long for a QR code. Undo some of it.</p>`;
  }
  const { data, size } = encode(href, { border: QUIET_ZONE });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const caption = isOnOwnComputer(url)
    ? "Phones cannot reach this copy. Present from the published site."
    : host + pathname;
  return html`<div class="tp-qr">
    <svg viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code for this picture"
      shape-rendering="crispEdges"><rect width=${size} height=${size} fill="#fff" />
      <path d=${squares.join("")} fill="#000" /></svg>
    <p>${caption}</p>
  </div>`;
}
