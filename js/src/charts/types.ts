// The plain data that treeplane.pictures builds. Its docstrings say what each field is for.

export interface Axis {
  label: string;
  low: number;
  high: number;
  ticks: [number, string][] | null;
  log: boolean;
  letters: number;
}

export type Shape = keyof typeof import("./shapes").SHAPES;

interface Styled {
  colour: string;
  opacity: number;
  label: string;
}

interface Stroked extends Styled {
  width: number;
  dash: "solid" | "dashed" | "dotted";
}

interface Spots {
  x: number[];
  y: number[];
}

interface Spans {
  x1: number[];
  y1: number[];
  x2: number[];
  y2: number[];
}

export interface Points extends Styled, Spots {
  kind: "points";
  shape: Shape;
  size: number;
}

export interface Line extends Stroked {
  kind: "line";
  x: (number | null)[];
  y: (number | null)[];
}

export interface Segments extends Stroked, Spans {
  kind: "segments";
}

export interface Boxes extends Styled, Spans {
  kind: "boxes";
  outline: boolean;
}

export interface Labels extends Styled, Spots {
  kind: "labels";
  texts: string[];
  anchor: "start" | "middle" | "end";
}

export type Spot = [x: number, y: number];
export type Span = [x1: number, y1: number, x2: number, y2: number];

export interface Region {
  key: string;
  box: Span;
  cut: Span | null;
  colour: string;
  strength: number;
}

export interface Regions {
  kind: "regions";
  regions: Region[];
  focus: string[];
}

export interface Shading {
  kind: "shading";
  cells: number;
  /** Indices into `looks`, row by row from the bottom left. */
  squares: number[];
  looks: { colour: string; strength: number }[];
}

export type Mark = Points | Line | Segments | Boxes | Labels | Regions | Shading;

export interface Handle {
  setting: string;
  label: string;
  axes: "x" | "y" | "xy";
  at: Spot | null;
  tool: string | null;
  grips: Spots | null;
  drags: boolean;
  step: number | null;
  stops: number[];
  line: "x" | "y" | null;
  confirms: string;
  text: string;
}

export interface Chart {
  kind: "chart";
  title: string;
  description: string;
  caption: string;
  x: Axis;
  y: Axis;
  aspect: number;
  leastHeight: number;
  grid: boolean;
  marks: Mark[];
  ramp: { colours: string[]; low: string; high: string } | null;
  handle: Handle | null;
}

export interface TreeNode {
  /** The answers that lead here from the root: "r", then a "y" or an "n" for each question. */
  key: string;
  title: string;
  counts: [colour: string, text: string][];
  gain: string;
  words: string;
  colour: string;
  strength: number;
}

export interface Diagram {
  kind: "diagram";
  title: string;
  caption: string;
  nodes: TreeNode[];
  focus: string | null;
}

export interface Table {
  kind: "table";
  title: string;
  caption: string;
  header: string[];
  rows: string[][];
  strengths: number[][] | null;
}

export interface Note {
  kind: "note";
  title: string;
  lines: string[];
}

export interface Sum {
  name: string;
  formula: string;
  result: string;
  share: number;
}

export interface Card {
  heading: string;
  tokens: [colour: string, shape: Shape, count: number][];
  words: string;
  sum: Sum;
}

export interface Working {
  kind: "working";
  title: string;
  cards: Card[];
  gain: Sum;
}

export interface Group {
  kind: "row" | "stack";
  title: string;
  pictures: Picture[];
}

export type Picture = Chart | Diagram | Table | Note | Working | Group;
