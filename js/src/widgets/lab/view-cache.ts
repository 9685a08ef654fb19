import { labPython } from "../../python/python";
import { applyChanges } from "./changes";
import { optionsOf } from "./options";
import { shows } from "./shows";
import type { Control, Embedded, Settings, View } from "./types";

/** Prefetching starts after this long with no request, so that it does not delay a drag. */
export const IDLE_MS = 120;
/** Prefetching stops after this long, so that a slow lab does not use up the battery. */
export const PREFETCH_MS = 1500;
const MOST_PREFETCHED = 60;
const MOST_KEPT = 80;

/**
 * All labs share one Python, so a request from any lab stops the prefetching of every lab.
 * This is a count, because an aborted signal keeps its caller, and so a whole page, in memory.
 */
let interruptions = 0;

export function stopPrefetching() {
  interruptions++;
}

/**
 * Keeps the views that Python gave most recently. While Python is idle, it also prefetches the
 * views that one move of a slider would ask for, so that the slider can answer within a frame.
 */
export class ViewCache {
  /** The view that was used longest ago comes first. */
  private views = new Map<string, Promise<View>>();
  private lastSettings: Settings;
  /** The control that was changed last comes first, because it is likely to be changed again. */
  private controls: Control[];

  constructor(
    private lab: Embedded,
    private compute: (settings: Settings) => Promise<View>,
  ) {
    this.lastSettings = lab.view.settings;
    this.controls = lab.controls.filter(({ name }) => shows(lab, name));
  }

  async get(settings: Settings) {
    stopPrefetching();
    const interruptionsAtStart = interruptions;
    const isStopped = () => interruptions > interruptionsAtStart;
    this.noteChangedControls(settings);
    const view = await this.findOrCompute(settings);
    setTimeout(() => this.prefetch(view, isStopped), IDLE_MS);
    return view;
  }

  private noteChangedControls(settings: Settings) {
    const changed = this.controls.filter(({ name }) => settings[name] !== this.lastSettings[name]);
    this.controls = [...new Set([...changed, ...this.controls])];
    this.lastSettings = settings;
  }

  private findOrCompute(settings: Settings) {
    const key = JSON.stringify(Object.entries(settings).sort());
    const view = this.views.get(key) ?? this.compute(settings);
    this.views.delete(key);
    this.views.set(key, view);
    if (this.views.size > MOST_KEPT) this.views.delete([...this.views.keys()][0]);
    view.catch(() => this.views.delete(key));
    return view;
  }

  private async prefetch(view: View, isStopped: () => boolean) {
    const deadline = Date.now() + PREFETCH_MS;
    const moves = this.controls.flatMap((control) => movesOf(control, view));
    try {
      for (const move of moves.slice(0, MOST_PREFETCHED)) {
        if (isStopped() || Date.now() >= deadline || labPython.state !== "ready") return;
        await this.findOrCompute(applyChanges(this.lab, view.settings, move));
      }
    } catch {
      // The learner has not asked for this view, and is told of the error only if they do.
    }
  }
}

/** The changes that move a slider or a replay to each of its other stops, with the nearest first. */
function movesOf(control: Control, view: View): Settings[] {
  const { name, kind } = control;
  if ((kind !== "slider" && kind !== "replay") || view.unused.includes(name)) return [];
  const stops = optionsOf(control, view).map(([value]) => value);
  const now = stops.indexOf(kind === "replay" ? `${view.steps?.shown}` : view.settings[name]);
  return stops
    .map((stop, index) => ({ stop, distance: Math.abs(index - now) }))
    .filter(({ distance }) => distance > 0)
    .sort((a, b) => a.distance - b.distance)
    .map(({ stop }) => ({ [name]: stop }));
}
