// All that passes between a page and its worker. One port carries it, so it arrives in order.
// Requests, results, questions and answers are JSON text.

export type Packs = Record<string, { url: string; size: number }>;

export type ToWorker =
  | { type: "start"; packs: Packs; cache: RequestCache }
  | {
      type: "call";
      name: string;
      request: string;
      files: [string, Uint8Array][];
      canAsk: boolean;
    }
  | { type: "answer"; text: string };

export type FromWorker =
  | { type: "loaded"; fraction: number }
  | { type: "emit" | "ask" | "result" | "error" | "fatal"; text: string };
