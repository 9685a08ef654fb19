import { store } from "../../runtime/store";

/** A block's text, kept in step with the saved copy, and so with other tabs. */
export class Draft {
  text: string;
  /** The author's text when the learner first changed it. */
  private basis: string;

  /** With no `key`, nothing is saved. */
  constructor(
    readonly original: string,
    private key?: string,
  ) {
    this.text = this.basis = original;
    this.reload();
  }

  get edited() {
    return this.text !== this.original;
  }

  /** Whether the author has changed the block since the learner did. */
  get outdated() {
    return this.edited && this.basis !== this.original;
  }

  /** Returns whether the text changed. */
  reload() {
    if (!this.key) return false;
    const before = this.text;
    const saved = store.get("edit", this.key);
    this.text = saved?.text ?? this.original;
    this.basis = saved?.original ?? this.original;
    return this.text !== before;
  }

  write(text: string) {
    if (text === this.text) return;
    if (!this.edited) this.basis = this.original;
    this.text = text;
    if (!this.key) return;
    if (this.edited) store.set("edit", this.key, { text, original: this.basis });
    else store.remove("edit", this.key);
  }
}

/** A key for a script that has no name, so that its edits return whenever it does. */
export function keyOfScript(source: string) {
  let hash = 0;
  for (let at = 0; at < source.length; at++) hash = Math.imul(hash, 31) + source.charCodeAt(at);
  return `script/${(hash >>> 0).toString(36)}`;
}
