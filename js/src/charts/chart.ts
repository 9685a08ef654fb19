import { html, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { axes, type Frame, frameOf } from "./frame";
import { drawMark } from "./marks";
import { drawLit, drawRegions } from "./regions";
import type { Chart, Handle } from "./types";

function drawHandle({ axes, at }: Handle, { x, y }: Frame) {
  const look = axes === "xy" ? "tp-spot" : "tp-knob";
  return (
    at &&
    svg`<g class=${look} transform="translate(${x(at[0])},${y(at[1])})">
      <circle r="9" /><circle r="2.5" />
      <path d=${axes === "xy" ? "" : "M-2,-3l-3,3l3,3M2,-3l3,3l-3,3"}
        transform="rotate(${axes === "y" ? 90 : 0})" />
    </g>`
  );
}

export function drawChart(
  chart: Chart,
  width: number,
  height: number,
  hovered: string | null,
  handle: Handle | null,
) {
  const frame = frameOf(chart, width, height);
  const { left, top } = frame;
  const [across, up] = [frame.right - left, frame.bottom - top];
  const zoom = Math.min(1, 0.5 + across / 760);
  const data = () => svg`
    ${axes(chart, frame, height)}
    <svg x=${left} y=${top} width=${across} height=${up} viewBox="${left} ${top} ${across} ${up}">
      ${chart.marks.map((mark) =>
        mark.kind === "regions" ? drawRegions(mark, frame) : drawMark(mark, frame, zoom),
      )}
    </svg>`;
  return html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${chart.description}>
    ${guard([chart, width, height], data)} ${drawLit(chart, frame, hovered)}
    ${handle && drawHandle(handle, frame)}
  </svg>`;
}
