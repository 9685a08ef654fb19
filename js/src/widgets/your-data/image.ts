// A whole tree, with nothing folded, as a picture that stands alone.

import { html, render, svg } from "lit";
import { paint } from "../../charts/paint";
import { drawTree } from "../../charts/tree";
import { layOut } from "../../charts/tree-layout";
import type { Diagram } from "../../charts/types";
import type { TableView } from "./types";

const STYLES = [
  ...["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-linejoin", "paint-order"],
  ...["font-family", "font-size", "font-weight", "text-anchor", "transform"],
];
const NOT_IN_XML = /[^\t\n\r -\ufffd]/g;
const [LINE, LETTER, MARGIN] = [17, 7, 10];
// The largest canvas that every browser will draw.
const [MOST_PIXELS, LONGEST_SIDE] = [16_000_000, 16_000];

export function treeAsSvg({ nodes, title, caption }: Diagram, legend: TableView["legend"]): string {
  const tree = layOut(nodes, { width: 1e7, height: 1e7 }, new Map());
  const lines = [["", title], ["", caption], ...legend].filter(([, text]) => text);
  const top = MARGIN + lines.length * LINE;
  const longest = Math.max(...lines.map(([, text]) => text.length)) * LETTER + 2 * MARGIN;
  const [width, height] = [Math.max(tree.width, longest), top + tree.height].map(Math.ceil);

  const holder = document.body.appendChild(document.createElement("div"));
  render(
    html`<svg width=${width} height=${height} viewBox="0 0 ${width} ${height}"
        style="font:12px var(--tp-font)">
      <rect width=${width} height=${height} style="fill:var(--tp-paper)" />
      ${lines.map(
        ([colour, text], i) => svg`<text x=${MARGIN} y=${(i + 1) * LINE}
          style="fill:${paint(colour || "ink")};font-weight:600">${text}</text>`,
      )}
      <g style="transform:translateY(${top}px)">${drawTree(tree.placed, "node-", null, null)}</g>
    </svg>`,
    holder,
  );
  const picture = holder.querySelector("svg") as SVGSVGElement;
  const copy = picture.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  for (const [i, part] of picture.querySelectorAll("*").entries()) fixStyles(part, copies[i]);
  copy.removeAttribute("style");
  holder.remove();
  return new XMLSerializer()
    .serializeToString(copy)
    .replace(/<!--.*?-->/g, "")
    .replace(NOT_IN_XML, "");
}

/** Other programs have neither the site's style sheet nor its newer colour notation. */
function fixStyles(part: Element, copy: Element) {
  const computed = getComputedStyle(part);
  copy.removeAttribute("style");
  copy.removeAttribute("class");
  for (const name of STYLES) {
    const value = computed
      .getPropertyValue(name)
      .replace(/color\(srgb (.+)\)/, (_, parts: string) => {
        return `rgb(${parts.split(" ").map((share) => Math.round(255 * Number(share)))})`;
      });
    if (name !== "transform" || value !== "none") copy.setAttribute(name, value);
  }
}

export async function svgAsPng(text: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, LONGEST_SIDE / width, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
