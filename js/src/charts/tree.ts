import { nothing, svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { paint, tint } from "./paint";
import { countLines, LINE, type Placed } from "./tree-layout";
import type { TreeNode } from "./types";

const lit = ({ key }: TreeNode, focus: string | null) => (focus?.startsWith(key) ? "tp-lit" : "");

/** One element each, as most of a deep tree is edges and dots. */
function edge({ parent, node, x, y }: Placed, focus: string | null) {
  if (!parent) return nothing;
  const start = parent.y + parent.height;
  const middle = (start + y) / 2;
  return svg`<path class="tp-edge ${lit(node, focus)}"
    d="M${parent.x},${start}C${parent.x},${middle} ${x},${middle} ${x},${y}" />`;
}

function answer({ parent, node, x, y }: Placed, focus: string | null) {
  if (!parent) return nothing;
  const yes = node.key.endsWith("y");
  return svg`<text class="tp-answer ${lit(node, focus)}"
    style="transform:translate(${(parent.x + x) / 2}px,${(parent.y + parent.height + y) / 2}px)"
    dx=${yes ? -5 : 5} dy="0.1em" text-anchor=${yes ? "end" : "start"}>${yes ? "yes" : "no"}</text>`;
}

function card({ node, width, height }: Placed, name: string) {
  const counts = countLines(node);
  const titles = node.title.split("\n");
  const row = (line: number) => 15 + line * LINE;
  const count = ([colour, text]: [string, string], i: number) => {
    const [symbol, rest] = colour ? [text[0], text.slice(1)] : ["", text];
    return svg`<tspan dx=${i ? 5 : 0} style="fill:${paint(colour)}">${symbol}</tspan><tspan>${rest}</tspan>`;
  };
  const shade = node.gain ? 0 : tint(node.strength);
  return svg`<title>${name}</title><g aria-hidden="true">
    <rect class="tp-card" x=${-width / 2} width=${width} height=${height} rx="7"
      style="fill:color-mix(in srgb,${paint(node.colour)} ${100 * shade}%,var(--tp-paper))" />
    ${titles.map((line, i) => svg`<text class="tp-title" y=${row(i)}>${line}</text>`)}
    ${counts.map((line, i) => svg`<text y=${row(titles.length + i)}>${line.map(count)}</text>`)}
    <text class="tp-gain" y=${row(titles.length + counts.length)}>${node.gain}</text>
  </g>`;
}

const dot = ({ node, width }: Placed) =>
  svg`<circle class="tp-dot" cy=${width / 2} r=${node.gain ? width / 3 : width / 2}
    style="fill:${paint(node.gain ? "muted" : node.colour)}" />`;

/** `id` prefixes the nodes' ids, by which the keyboard's place is told to a screen reader. */
export function drawTree(
  placed: Placed[],
  id: string,
  focus: string | null,
  hovered: string | null,
) {
  const byKey = ({ node }: Placed) => node.key;
  const item = (each: Placed) => {
    const { key, words } = each.node;
    const name = { r: "", y: "Yes: ", n: "No: " }[key.slice(-1)] + words;
    return svg`<g id=${id + key} role="treeitem" aria-level=${key.length}
      aria-label=${each.card ? nothing : name}
      class="tp-node ${lit(each.node, focus)} ${key === hovered ? "tp-hover" : ""}"
      aria-selected=${key === hovered}
      aria-expanded=${each.children.length ? each.children[0].card : nothing}
      style="transform:translate(${each.x}px,${each.y}px)"
      >${each.card ? card(each, name) : dot(each)}</g>`;
  };
  const cards = placed.filter((each) => each.card);
  return svg`
    <g aria-hidden="true">
      ${repeat(placed, byKey, (each) => edge(each, focus))}
      ${repeat(cards, byKey, (each) => answer(each, focus))}
    </g>
    ${repeat(placed, byKey, item)}`;
}
