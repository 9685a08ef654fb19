import { nothing, svg } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { paint, tint } from "./paint";
import { countLines, LINE, type Placed } from "./tree-layout";

function edge({ parent, node, x, y, card }: Placed, focus: string | null) {
  if (!parent) return nothing;
  const start = parent.y + parent.height;
  const middle = (start + y) / 2;
  const yes = node.key.endsWith("y");
  return svg`<g class=${classMap({ "tp-edge": true, "tp-lit": !!focus?.startsWith(node.key) })}>
    <path d="M${parent.x},${start}C${parent.x},${middle} ${x},${middle} ${x},${y}" />
    ${
      card
        ? svg`<text style="transform:translate(${(parent.x + x) / 2}px,${middle}px)"
            dx=${yes ? -5 : 5} dy="0.1em" text-anchor=${yes ? "end" : "start"}
            >${yes ? "yes" : "no"}</text>`
        : nothing
    }
  </g>`;
}

function card({ node, width, height }: Placed) {
  const counts = countLines(node);
  const titles = node.title.split("\n");
  const row = (line: number) => 15 + line * LINE;
  const count = ([colour, text]: [string, string], i: number) => {
    const [symbol, rest] = colour ? [text[0], text.slice(1)] : ["", text];
    return svg`<tspan dx=${i ? 5 : 0} style="fill:${paint(colour)}">${symbol}</tspan><tspan>${rest}</tspan>`;
  };
  const shade = node.gain ? 0 : tint(node.strength);
  return svg`
    <rect class="tp-card" x=${-width / 2} width=${width} height=${height} rx="7"
      style="fill:color-mix(in srgb,${paint(node.colour)} ${100 * shade}%,var(--tp-paper))" />
    ${titles.map((line, i) => svg`<text class="tp-title" y=${row(i)}>${line}</text>`)}
    ${counts.map((line, i) => svg`<text y=${row(titles.length + i)}>${line.map(count)}</text>`)}
    <text class="tp-gain" y=${row(titles.length + counts.length)}>${node.gain}</text>`;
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
    const look = {
      "tp-node": true,
      "tp-lit": !!focus?.startsWith(key),
      "tp-hover": key === hovered,
    };
    const answer = { r: "", y: "Yes: ", n: "No: " }[key.slice(-1)];
    return svg`<g id=${id + key} class=${classMap(look)} role="treeitem" aria-level=${key.length}
      aria-selected=${key === hovered}
      aria-expanded=${each.children.length ? each.children[0].card : nothing}
      style="transform:translate(${each.x}px,${each.y}px)">
      <title>${answer + words}</title>
      <g aria-hidden="true">${each.card ? card(each) : dot(each)}</g>
    </g>`;
  };
  return svg`
    <g aria-hidden="true">${repeat(placed, byKey, (each) => edge(each, focus))}</g>
    ${repeat(placed, byKey, item)}`;
}
