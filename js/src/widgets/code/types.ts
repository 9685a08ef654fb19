// What treeplane.runner emits while code runs.

import type { Picture } from "../../charts/types";

export interface Text {
  kind: "text" | "warning";
  text: string;
}

export interface Note {
  kind: "note";
  /** Backticks mark code. */
  text: string;
  /** A page of the site that says more. */
  page?: string | null;
}

export interface Failure {
  kind: "error";
  message: string;
  steps: { where: string; code: string }[];
  line: number | null;
  hint: string | null;
  page: string | null;
}

export interface WrittenFile {
  kind: "file";
  name: string;
  size: number;
  base64: string;
}

export type Output =
  Text | Note | Failure | WrittenFile | { kind: "picture"; picture: Picture } | { kind: "verdict" };

/** The code has left this Python unfit for another run. */
export interface Spent {
  kind: "spent";
}
