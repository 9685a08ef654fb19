import { html, nothing, type PropertyValues } from "lit";
import { drawChart } from "../charts/chart";
import { frameOf } from "../charts/frame";
import { legend } from "../charts/legend";
import { leafAt } from "../charts/regions";
import type { Chart, Handle } from "../charts/types";
import { Measured } from "./base";

type Spot = [number, number];

/** What a chart's handle tells its lab. A `continued` stroke replaces the one before it. */
export interface Pointed {
  setting: string;
  value: string;
  stroke: "new" | "continued" | null;
}

const REACH = 22;
const ARROWS: Record<string, Spot> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A chart, with the pointer, touch and keys that move its handle. */
class ChartView extends Measured {
  static override properties = {
    chart: { attribute: false },
    hovered: { attribute: false },
    cursor: { state: true },
  };
  declare chart: Chart;
  hovered: string | null = null;
  /** Where the handle is, ahead of Python's answer. */
  private cursor: Spot | null = null;
  private strokeStart: Spot | null = null;
  private gesture: "drag" | "tap" | null = null;
  private keyed = false;

  private get height() {
    return Math.round(this.width / this.chart.aspect);
  }

  private get frame() {
    return frameOf(this.chart, this.width, this.height);
  }

  override willUpdate(changed: PropertyValues) {
    const ahead = this.gesture || this.keyed;
    if (changed.has("chart") && !ahead) this.cursor = null;
  }

  override render() {
    const { chart, width } = this;
    const handle = chart.handle && { ...chart.handle, at: this.cursor ?? chart.handle.at };
    const along = handle?.axes === "x" ? chart.x : handle?.axes === "y" ? chart.y : null;
    const value = handle?.at?.[along === chart.x ? 0 : 1];
    return html`<div class="tp-canvas" style="aspect-ratio:${chart.aspect}"
        data-axes=${handle?.axes ?? nothing} tabindex=${handle ? 0 : nothing}
        role=${handle ? (along ? "slider" : "application") : nothing}
        aria-label=${handle?.label ?? nothing} aria-valuemin=${along?.low ?? nothing}
        aria-valuemax=${along?.high ?? nothing} aria-valuenow=${along ? (value ?? along.low) : nothing}
        @pointerdown=${this.press} @pointermove=${this.move} @pointerup=${this.release}
        @pointercancel=${this.finish} @pointerleave=${() => this.hover(null)} @blur=${this.finish}
        @touchstart=${{ handleEvent: this.holdPage.bind(this), passive: false }}
        @keydown=${this.key}
      >${width ? drawChart(chart, width, this.height, this.hovered, handle) : nothing}</div>
      ${legend(chart)}`;
  }

  private pixels({ clientX, clientY }: { clientX: number; clientY: number }): Spot {
    const box = this.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  private spotAt([across, up]: Spot): Spot {
    const { x, y } = this.frame;
    return [x.clamp(true).invert(across), y.clamp(true).invert(up)];
  }

  private onGrip([across, up]: Spot) {
    const { x, y } = this.frame;
    const { at, grips } = this.chart.handle ?? {};
    const spots = grips?.x.map((each, i) => [each, grips.y[i]]) ?? (at ? [at] : []);
    return spots.some((spot) => Math.hypot(x(spot[0]) - across, y(spot[1]) - up) < REACH);
  }

  /** A finger scrolls the page, unless it lands on something that can be dragged. */
  private holdPage(event: TouchEvent) {
    if (this.onGrip(this.pixels(event.touches[0]))) event.preventDefault();
  }

  private press(event: PointerEvent) {
    if (!this.chart.handle || event.button) return;
    this.finish();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const mayScroll = event.pointerType === "touch" && !this.onGrip(this.pixels(event));
    this.gesture = mayScroll ? "tap" : "drag";
    if (!mayScroll) this.point(this.spotAt(this.pixels(event)));
  }

  private move(event: PointerEvent) {
    const spot = this.spotAt(this.pixels(event));
    if (this.gesture === "drag") this.point(spot);
    else if (event.pointerType !== "touch") this.hover(leafAt(this.chart, spot));
  }

  private release(event: PointerEvent) {
    if (this.gesture === "tap") this.point(this.spotAt(this.pixels(event)));
    this.finish();
  }

  private finish() {
    this.gesture = this.strokeStart = null;
    this.keyed = false;
  }

  private hover(key: string | null) {
    if (key !== this.hovered) this.tell("tp-hover", key);
  }

  private key(event: KeyboardEvent) {
    const { handle } = this.chart;
    const arrow = ARROWS[event.key];
    const uses = handle?.tool && (event.key === "Enter" || event.key === " ");
    if (!handle || !(arrow || uses)) return;
    event.preventDefault();
    this.keyed = true;
    const spot = this.nudged(handle, arrow ?? [0, 0], event.shiftKey ? 0.1 : 0.01);
    // With a tool, arrows only move the cursor. Enter uses it, or picks up and puts down.
    const carrying = this.strokeStart !== null;
    if (uses || carrying || !handle.tool) this.point(spot);
    else this.cursor = spot;
    if (uses && (carrying || !handle.grips)) this.strokeStart = null;
  }

  private nudged(handle: Handle, [across, down]: Spot, share: number): Spot {
    const { x, y, left, right, top, bottom } = this.frame;
    const from = this.cursor ?? handle.at;
    const [atX, atY] = from ? [x(from[0]), y(from[1])] : [(left + right) / 2, (top + bottom) / 2];
    // As on any slider, all four arrows work along a single axis.
    const moveX = { xy: across, x: across - down, y: 0 }[handle.axes];
    const moveY = { xy: down, x: 0, y: down - across }[handle.axes];
    return this.spotAt([
      atX + moveX * share * (right - left),
      atY + moveY * share * (bottom - top),
    ]);
  }

  private point(spot: Spot) {
    const { setting, axes, at, tool } = this.chart.handle as Handle;
    const [x, y] = [this.rounded(spot[0], "x"), this.rounded(spot[1], "y")];
    this.cursor = [axes === "y" && at ? at[0] : x, axes === "x" && at ? at[1] : y];
    const stroke = tool ? (this.strokeStart ? "continued" : "new") : null;
    if (tool) this.strokeStart ??= [x, y];
    const parts = tool
      ? [tool, this.strokeStart, x, y].flat()
      : { x: [x], y: [y], xy: [x, y] }[axes];
    this.tell("tp-point", { setting, value: parts.join("_"), stroke } satisfies Pointed);
  }

  /** To about a thousandth of the axis: finer than a pixel, and short in a link. */
  private rounded(value: number, along: "x" | "y") {
    const { low, high } = this.chart[along];
    const digits = 3 - Math.round(Math.log10(Math.abs(high - low)));
    return Number(value.toFixed(Math.min(100, Math.max(0, digits))));
  }
}

customElements.define("tp-chart", ChartView);
