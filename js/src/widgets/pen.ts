// What a mouse, a finger and the keys all mean on a chart: they put a pen down, move it and lift it.

import type { Frame } from "../charts/frame";
import type { Chart, Handle, Spot } from "../charts/types";

/** What a chart's handle tells its lab. A `continued` stroke replaces the one before it. */
export interface Pointed {
  setting: string;
  value: string;
  stroke: "new" | "continued" | null;
}

// In pixels.
export const REACH = 22;
const SWEEP = 10;
const SPACING = 20;

export const spotsOf = (grips: Handle["grips"]) =>
  grips?.x.map((x, i): Spot => [x, grips.y[i]]) ?? [];

export class Pen {
  /** Where the pen is, ahead of Python's answer. */
  at: Spot | null = null;
  /** Where the point that has been picked up came from. */
  held: Spot | null = null;
  private path: Spot[] = [];

  constructor(
    private paper: { chart: Chart; frame: Frame },
    private tell: (pointed: Pointed) => void,
  ) {}

  private get handle() {
    return this.paper.chart.handle as Handle;
  }

  /** The grip nearest to a spot, if any is within reach. */
  gripNear(spot: Spot, reach = REACH): Spot | null {
    const apart = this.pixelsFrom(spot);
    const near = spotsOf(this.handle.grips).filter((grip) => apart(grip) < reach);
    return near.sort((a, b) => apart(a) - apart(b))[0] ?? null;
  }

  pixelsFrom([fromX, fromY]: Spot) {
    const { x, y } = this.paper.frame;
    return ([toX, toY]: Spot) => Math.hypot(x(toX) - x(fromX), y(toY) - y(fromY));
  }

  down(spot: Spot) {
    this.lift();
    if (!this.handle.drags) return this.move(spot);
    this.held = this.gripNear(spot);
    this.at = this.held ?? this.rounded(spot);
  }

  move(spot: Spot) {
    const { setting, axes, tool, grips, drags } = this.handle;
    this.at = this.rounded(spot);
    const [x, y] = this.at;
    const last = this.path.at(-1);
    if (!tool) {
      this.tell({ setting, value: { x: `${x}`, y: `${y}`, xy: `${x}_${y}` }[axes], stroke: null });
    } else if (drags) {
      if (this.held) this.draw([this.rounded(this.held), this.at]);
    } else if (grips) {
      const grip = this.gripNear(spot, last ? SWEEP : REACH);
      const touched = grip && this.rounded(grip);
      const fresh = touched && !this.path.some((each) => `${each}` === `${touched}`);
      if (fresh) this.draw([...this.path, touched]);
    } else if (!last || this.pixelsFrom(last)(this.at) >= SPACING) {
      this.draw([...this.path, this.at]);
    }
  }

  /** A point can be moved without a drag: one tap picks it up, and the next puts it down. */
  tap(spot: Spot) {
    const { held } = this;
    if (!held) this.down(spot);
    else if (this.pixelsFrom(held)(spot) > SWEEP) this.move(spot);
    if (held || !this.handle.drags) this.lift();
  }

  dropIfGone() {
    if (this.held && !this.path.length && !this.gripNear(this.held, 1)) this.lift();
  }

  /** Take the point that is being carried back to where it came from. */
  cancel() {
    if (this.held && this.path.length) {
      this.tell({ setting: this.handle.setting, value: "", stroke: "continued" });
    }
    this.at = this.held ?? this.at;
    this.lift();
  }

  lift() {
    this.held = null;
    this.path = [];
  }

  /** To the handle's step, or else to a thousandth of the axis: finer than a pixel, and short. */
  rounded([across, up]: Spot): Spot {
    const { step, stops } = this.handle;
    const nearer = (a: number, b: number) => (Math.abs(b - across) < Math.abs(a - across) ? b : a);
    if (stops.length) return [stops.reduce(nearer), up];
    const round = (value: number, { low, high }: Chart["x"]) => {
      const digits = 3 - Math.round(Math.log10(Math.abs(high - low)));
      const snapped = step ? Math.round(value / step) * step : value;
      return Number(snapped.toFixed(Math.min(100, Math.max(0, digits))));
    };
    return [round(across, this.paper.chart.x), round(up, this.paper.chart.y)];
  }

  private draw(path: Spot[]) {
    const { setting, tool } = this.handle;
    const stroke = this.path.length ? "continued" : "new";
    this.path = path;
    this.tell({ setting, value: [tool, ...path.flat()].join("_"), stroke });
  }
}
