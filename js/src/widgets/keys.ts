import type { Frame } from "../charts/frame";
import type { Chart, Handle, Spot } from "../charts/types";
import { spotsOf } from "./pen";

const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const PAGES: Record<string, number> = { PageDown: 1, PageUp: -1 };
const ENDS: Record<string, "low" | "high"> = { Home: "low", End: "high" };

/** Where a key takes a chart's handle from a spot. Null for a key that does not move it. */
export function keyedSpot(
  event: KeyboardEvent,
  chart: Chart,
  frame: Frame,
  from: Spot,
): Spot | null {
  const handle = chart.handle as Handle;
  const { key } = event;
  if (key in PAGES && handle.tool && handle.grips) return nextGrip(handle, from, PAGES[key]);
  if (key in ENDS && handle.axes !== "xy") return [chart.x[ENDS[key]], chart.y[ENDS[key]]];
  if (!(key in ARROWS)) return null;

  const [across, up] = ARROWS[key];
  // As on any slider, all four arrows work along a single axis.
  const moves = { xy: [across, up], x: [across + up, 0], y: [0, across + up] }[handle.axes];
  const stride = event.shiftKey ? (handle.step ? 5 : 10) : 1;
  return [frame.x, frame.y].map((scale, i) => {
    const [start, end] = scale.clamp(true).range();
    const steps = moves[i] * stride;
    const pixel = handle.step
      ? scale(from[i] + steps * handle.step)
      : scale(from[i]) + (steps * (end - start)) / 100;
    return scale.invert(pixel);
  }) as Spot;
}

/** The points in turn, from left to right and round again. */
function nextGrip({ grips }: Handle, from: Spot, way: number): Spot | null {
  const order = (a: Spot, b: Spot) => way * (a[0] - b[0] || a[1] - b[1]);
  const spots = spotsOf(grips).sort(order);
  return spots.find((spot) => order(spot, from) > 0) ?? spots[0] ?? null;
}
