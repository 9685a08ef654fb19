const STILL_FOR = 700;

/** Notices when the learner has stopped changing things, rather than passing through. */
export class Rest {
  private touched = new Set<string>();
  private held = false;
  private timer = 0;

  constructor(
    private moving: () => boolean,
    private onRest: (touched: Set<string>) => void,
  ) {}

  touch(names: string[]) {
    for (const name of names) this.touched.add(name);
  }

  forget() {
    this.touched.clear();
    clearTimeout(this.timer);
  }

  hold(held: boolean) {
    this.held = held;
    this.wait();
  }

  wait() {
    clearTimeout(this.timer);
    if (this.held || this.moving() || !this.touched.size) return;
    this.timer = window.setTimeout(() => {
      this.onRest(this.touched);
      this.forget();
    }, STILL_FOR);
  }
}
