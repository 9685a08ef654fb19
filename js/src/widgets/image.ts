// Saves part of the page as it now looks, such as a lab's charts, as an SVG or PNG file.

type Place = Pick<DOMRect, "x" | "y" | "width" | "height">;

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const FONT_STYLES = ["font-family", "font-size", "font-weight"];
const STYLES = [
  ...["fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-opacity"],
  ...["stroke-dasharray", "stroke-linecap", "stroke-linejoin", "paint-order", "vector-effect"],
  ...["shape-rendering", "text-anchor", "transform", ...FONT_STYLES],
];
const NOT_IN_XML = /[^\t\n\r -\ufffd]/g;
const MARGIN = 10;
/** The position of the baseline, as a share of the height of a line of text. */
const BASELINE = 0.78;
/** A PNG has up to this many pixels for each pixel of the page, so that it is sharp. */
const PNG_SCALE = 2;
// The largest canvas that every browser will draw.
const [MOST_PIXELS, LONGEST_SIDE] = [16_000_000, 16_000];
let gradientCount = 0;

/**
 * An SVG copy of the elements: their drawings, text and backgrounds, placed as on the page.
 * It has the light colours even on a dark page, because it may be printed or put in a document.
 */
export function asSvg(...elements: Element[]): string {
  const { classList, dataset } = document.body;
  const isDark = dataset.mdColorScheme === "slate";
  if (isDark) dataset.mdColorScheme = "default";
  classList.add("tp-saving-picture");
  try {
    return copyAsSvg(elements);
  } finally {
    classList.remove("tp-saving-picture");
    if (isDark) dataset.mdColorScheme = "slate";
  }
}

function copyAsSvg(elements: Element[]): string {
  // Something that has just appeared would otherwise be saved while it is still fading in.
  const animations = elements.flatMap((element) => element.getAnimations({ subtree: true }));
  for (const animation of animations) animation.finish();
  const picture = make("svg", {});
  const fill = getComputedStyle(elements[0]).getPropertyValue("--tp-paper");
  picture.append(make("rect", { fill }), ...elements.flatMap(trace));
  fitTo(
    picture,
    elements.map((element) => element.getBoundingClientRect()),
  );
  return new XMLSerializer()
    .serializeToString(picture)
    .replace(/<!--.*?-->/g, "")
    .replace(NOT_IN_XML, "");
}

/** Makes a picture and its background just large enough for the boxes and a margin. */
function fitTo(picture: Element, boxes: DOMRect[]) {
  const x = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN - x);
  const height = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) + MARGIN - y);
  set(picture, { width, height, viewBox: [x, y, width, height].join(" ") });
  set(picture.children[0], { x, y, width, height });
}

/** Draws the text of an SVG file as a PNG. */
export async function svgAsPng(text: string, wantedScale = PNG_SCALE): Promise<Blob> {
  return (await paint(text, wantedScale)).canvas.convertToBlob();
}

/** Cuts off the empty space round a picture from `asSvg`, and leaves an even margin. */
export async function cropped(text: string): Promise<string> {
  const context = await paint(text, 1);
  const { width, height } = context.canvas;
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    if (pixels[i] === pixels[0]) continue; // The first pixel is in the margin.
    const [column, row] = [i % width, Math.floor(i / width)];
    [left, right] = [Math.min(left, column), Math.max(right, column + 1)];
    [top, bottom] = [Math.min(top, row), row + 1];
  }
  if (!right) return text;
  const file = new DOMParser().parseFromString(text, "image/svg+xml");
  const picture = file.firstChild as SVGSVGElement;
  const whole = picture.viewBox.baseVal;
  const unit = whole.width / width;
  const [x, y] = [whole.x + left * unit, whole.y + top * unit];
  fitTo(picture, [new DOMRect(x, y, (right - left) * unit, (bottom - top) * unit)]);
  return new XMLSerializer().serializeToString(picture);
}

async function paint(text: string, wantedScale: number) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await withFonts(text))}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    wantedScale,
    LONGEST_SIDE / width,
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

/** Adds the site's fonts that the text of an SVG file uses, since a file cannot use the page's. */
export async function withFonts(text: string): Promise<string> {
  const { FONT_FACES } = await import("./fonts");
  const used = Object.entries(FONT_FACES).filter(([family]) => text.includes(family));
  const style = `<style>${used.map(([, face]) => face).join("")}</style>`;
  return text.replace(/<\/svg>\s*$/, () => `${style}</svg>`);
}

/** The SVG elements that look like a node of the page and all that it holds. */
function trace(node: Node): Element[] {
  if (node instanceof Text) return traceText(node);
  if (!(node instanceof Element) || node.matches("button, .tp-hidden, .tp-screen-only")) return [];
  const { x, y, width, height } = node.getBoundingClientRect();
  if (!width) return [];
  if (node instanceof SVGSVGElement) return [set(copyDrawing(node), { x, y, width, height })];
  const style = getComputedStyle(node);
  const inside = [
    ...traceBox(style, { x, y, width, height }),
    ...traceBars(style, { x, y, width, height }),
    ...[...node.childNodes].flatMap(trace),
  ];
  if (style.overflowX === "visible") return inside;
  // A nested SVG element clips what it holds, as a pane that scrolls does.
  const pane = make("svg", { x, y, width, height, viewBox: [x, y, width, height].join(" ") });
  pane.append(...inside);
  return [pane];
}

/** Rectangles for an element's background and borders. */
function traceBox(style: CSSStyleDeclaration, { x, y, width, height }: Place): Element[] {
  const colours =
    style.backgroundSize === "auto" && asRgb(style.backgroundImage).match(/rgba?\(.*?\)/g);
  if (colours) return traceGradient(colours, { x, y, width, height });
  const fill = asRgb(style.backgroundColor);
  const rx = Math.min(Number.parseFloat(style.borderRadius), height / 2);
  // The shorthand `border` is empty unless all four sides are the same.
  if (rx && style.border && !style.borderRadius.includes(" ")) {
    const outline = { stroke: asRgb(style.borderColor), "stroke-width": style.borderWidth };
    const look = { fill: fill === TRANSPARENT ? "none" : fill, ...outline };
    return [make("rect", { x, y, width, height, rx, ...look })];
  }
  const borders = Object.entries({
    top: { x, y, width, height: 1 },
    bottom: { x, y: y + height - 1, width, height: 1 },
    left: { x, y, width: 1, height },
    right: { x: x + width - 1, y, width: 1, height },
  })
    .filter(([side]) => style.getPropertyValue(`border-${side}-width`) !== "0px")
    .map(([side, at]) => ({ ...at, fill: asRgb(style.getPropertyValue(`border-${side}-color`)) }));
  return [{ x, y, width, height, fill }, ...borders]
    .filter(({ fill }) => fill !== TRANSPARENT)
    .map((at) => make("rect", at));
}

/** A rectangle whose colours are evenly spaced from left to right, as in a legend. */
function traceGradient(colours: string[], place: Place): Element[] {
  const gradient = make("linearGradient", { id: `gradient-${gradientCount++}` });
  for (const [i, colour] of colours.entries()) {
    const stop = (colour: string, opacity: number) =>
      make("stop", {
        offset: i / (colours.length - 1),
        "stop-color": colour,
        "stop-opacity": opacity,
      });
    // SVG would fade through grey on its way to transparent black, so each neighbour fades instead.
    const neighbours = [colours[i - 1], colours[i + 1]].filter(Boolean);
    if (colour === TRANSPARENT) gradient.append(...neighbours.map((each) => stop(each, 0)));
    else gradient.append(stop(colour, 1));
  }
  return [gradient, make("rect", { ...place, fill: `url(#${gradient.id})` })];
}

/** Rectangles for background layers that run along the bottom edge, such as the bar under a sum. */
function traceBars(style: CSSStyleDeclaration, { x, y, width, height }: Place): Element[] {
  if (!style.backgroundPositionY.startsWith("100%")) return [];
  const fills = asRgb(style.backgroundImage).match(/(?<=gradient\()rgba?\(.*?\)/g) ?? [];
  const sizes = [...style.backgroundSize.matchAll(/([\d.e-]+)%\)? ([\d.]+)px/g)];
  const bars = sizes.map(([, percent, thickness], i) => ({
    x,
    y: y + height - Number(thickness),
    width: (width * Number(percent)) / 100,
    height: thickness,
    fill: fills[i],
  }));
  // The first layer is on top.
  return bars.reverse().map((bar) => make("rect", bar));
}

/** SVG does not wrap text, so each line keeps the place and the length that the page gave it. */
function traceText(node: Text): Element[] {
  const lines: Range[] = [];
  for (const range of unbrokenPieces(node)) {
    const line = lines.at(-1);
    if (line?.getBoundingClientRect().top === range.getBoundingClientRect().top) {
      line.setEnd(node, range.endOffset);
    } else lines.push(range);
  }
  const style = getComputedStyle(node.parentElement as Element);
  const look = {
    ...stylesOf(style, FONT_STYLES),
    fill: asRgb(style.color),
    lengthAdjust: "spacingAndGlyphs",
  };
  return lines.map((line) => {
    const { x, y, width, height } = line.getBoundingClientRect();
    const start = style.direction === "rtl" ? { x: x + width, direction: "rtl" } : { x };
    const text = make("text", { ...start, y: y + BASELINE * height, textLength: width, ...look });
    text.textContent = line.toString();
    return text;
  });
}

/** The words of a text. A word that continues on another line is given a character at a time. */
function unbrokenPieces(node: Text): Range[] {
  const rangeOf = (start: number, text: string) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + text.length);
    return range;
  };
  return [...node.data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
    const range = rangeOf(index, word);
    if (range.getClientRects().length <= 1) return [range];
    const characters = [...new Intl.Segmenter().segment(word)];
    return characters.map((character) => rangeOf(index + character.index, character.segment));
  });
}

/** A copy of an SVG element with its styles as attributes, since a file has no style sheet. */
function copyDrawing(drawing: SVGSVGElement) {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [i, part] of [drawing, ...drawing.querySelectorAll("*")].entries()) {
    copies[i].removeAttribute("style");
    copies[i].removeAttribute("class");
    const { transform, ...look } = stylesOf(getComputedStyle(part), STYLES);
    set(copies[i], transform === "none" ? look : { ...look, transform });
    // Other programs lack the site's font, and text in a wider one would overflow its box.
    if (part instanceof SVGTextElement && !part.childElementCount) {
      set(copies[i], {
        textLength: part.getComputedTextLength(),
        lengthAdjust: "spacingAndGlyphs",
      });
    }
  }
  return copy;
}

const stylesOf = (style: CSSStyleDeclaration, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, asRgb(style.getPropertyValue(name))]));

/** Rewrites each `color(srgb ...)` in a CSS value as `rgb()`, which other programs can read. */
const asRgb = (value: string) =>
  value.replace(/color\(srgb ([^/)]+?)(?: \/ (.+?))?\)/g, (_, shares: string, alpha?: string) => {
    const levels = shares.split(" ").map((share) => Math.round(255 * Number(share)));
    return alpha ? `rgba(${levels},${alpha})` : `rgb(${levels})`;
  });

const make = (tag: string, attributes: object) =>
  set(document.createElementNS(SVG_NAMESPACE, tag), attributes);

function set(element: Element, attributes: object) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
