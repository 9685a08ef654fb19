import { nothing, svg } from "lit";
import type { Scales } from "./marks";
import { cutThrough } from "./regions";
import type { Chart, Handle, Spot } from "./types";

const place = ({ x, y }: Scales, [across, up]: Spot) => `${x(across)},${y(up)}`;

/** The handle at a spot: a ring to place, or a knob that slides, perhaps with its line. */
export function drawHandle(chart: Chart, { axes, line }: Handle, at: Spot, scales: Scales) {
  const slides = line ?? (axes === "xy" ? null : axes);
  const ends = line && cutThrough(chart, at, line);
  return svg`
    ${ends ? svg`<path class="tp-blade" d="M${ends.map((end) => place(scales, end)).join("L")}" />` : nothing}
    <g class=${slides ? "tp-knob" : "tp-spot"} transform="translate(${place(scales, at)})">
      <circle r="9" /><circle r="2.5" />
      <path d=${slides ? "M-2,-3l-3,3l3,3M2,-3l3,3l-3,3" : ""}
        transform="rotate(${slides === "y" ? 90 : 0})" />
    </g>`;
}

/** A ring round the point that a tool would act on, or has picked up. */
export const drawTarget = (at: Spot, held: boolean, scales: Scales) =>
  svg`<circle class="tp-target ${held ? "tp-held" : ""}" r=${held ? 15 : 11}
    transform="translate(${place(scales, at)})" />`;
