// What treeplane.labs.your_data sends, beyond what every lab does.

import type { Embedded, Option, View } from "../lab/types";

export interface Column {
  name: string;
  kind: string;
  missing: string;
  role: "target" | "used" | "unused";
  /** Why it starts switched off. */
  reason: string;
  cells: (string | null)[];
}

export interface Preview {
  name: string;
  size: string;
  credit: string;
  notes: string[];
  lines: number[];
  columns: Column[];
}

export interface Field {
  name: string;
  value: string;
  /** For a category, its values. */
  options: string[] | null;
  fault: string;
}

export interface TableView extends View {
  /** For the controls whose choices depend on the table. */
  options: Record<string, Option[]>;
  preview: Preview;
  /** Null while there is no tree. */
  row: { first: number; last: number; fields: Field[] } | null;
  legend: [colour: string, text: string][];
  python: string;
}

export interface Start extends Embedded {
  view: TableView;
  samples: Option[];
  mostBytes: number;
}

export interface Source {
  name: string;
  bytes: Uint8Array;
}
