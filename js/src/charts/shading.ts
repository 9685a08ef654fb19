import { svg } from "lit";
import type { Frame } from "./frame";
import { paint, tint } from "./paint";
import type { Shading } from "./types";

/** Squares that fill the frame, one path for each look, and the border between their classes. */
export function drawShading(
  { cells, squares, looks }: Shading,
  { left, right, top, bottom }: Frame,
) {
  const lookAt = (row: number, column: number) => squares[row * cells + column];
  const differ = (a: number, b: number) => looks[a].colour !== looks[b].colour;
  const paths = looks.map(() => "");
  let border = "";
  for (let row = 0; row < cells; row++) {
    for (let column = 0, start = 0; column < cells; column++) {
      const look = lookAt(row, column);
      if (row && differ(look, lookAt(row - 1, column))) border += `M${column},${row}h1`;
      if (column && differ(look, lookAt(row, column - 1))) border += `M${column},${row}v1`;
      if (column + 1 === cells || lookAt(row, column + 1) !== look) {
        paths[look] += `M${start},${row}H${column + 1}v1H${start}z`;
        start = column + 1;
      }
    }
  }
  const scale = [(right - left) / cells, (top - bottom) / cells];
  return svg`<g transform="translate(${left},${bottom})scale(${scale.join()})">
    ${looks.map(
      ({ colour, strength }, i) => svg`<path class="tp-boxes" d=${paths[i]}
        style="color:${paint(colour)}" fill-opacity=${tint(strength)} />`,
    )}
    <path class="tp-border" d=${border} />
  </g>`;
}
