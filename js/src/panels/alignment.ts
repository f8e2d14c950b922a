/** Aligned sequences. A long alignment is a window, moved by a strip that shows its marked sites. */
import { button, h } from "../dom";
import type { Mark } from "../frame";
import { shortened } from "../names";
import type { Scene } from "../scene";
import { set } from "../shown-names";
import { addGridKeys } from "./grid-keys";
import type { Panel } from "./panel";

interface SiteKind {
  meaning: string;
  sign: string;
  mark: Mark | null;
  count: string | null;
  /** For each stretch of the alignment, a digit from 0 (no such site) to 9 (all of them). */
  strip: string;
}

export interface AlignmentSpec {
  title: string;
  taxa: number;
  size: number;
  start: number;
  nodes: number[];
  names: string[];
  markedRows: number[];
  /** "site" or "character". */
  noun: string;
  numbers: number[];
  /** One for each column, or none if the data say nothing of them. */
  characters: { name: string; about: string }[];
  /** What the states stand for. */
  key: string;
  letters: string[][];
  alphabet: "dna" | "rna" | "protein" | "morphology";
  kinds: SiteKind[];
  newRow: number | null;
  /** What the columns' numbers are, if that needs saying. */
  corner: string;
  /** The key of the number that counts each marked letter. */
  counts: (string | null)[][] | null;
  /** The position that each site's number leads to. */
  steps: number[] | null;
  kindOfSite: number[];
  margins: { symbol: string; cells: (string | null)[] }[];
  /** Rows that a line sets apart from the rest. */
  secondGroup: number[];
  /** For each row of the whole alignment, a strip of where it has letters. */
  overview: string[];
  /** Heights are from −1 to 1. */
  bars: { symbol: string; cells: (string | null)[]; heights: number[] } | null;
}

const LONGEST_NAME = 16;
const LONGEST_HEADING = 20;
const MOST_LETTERS_ACROSS = 40;
const ROW_PIXELS = 4;

const BASES = { A: "A", C: "C", G: "G", T: "TU" };
const AMINO_ACIDS = {
  hydrophobic: "AVILMC",
  aromatic: "FWYH",
  positive: "KR",
  negative: "DE",
  polar: "STNQ",
  special: "GP",
};

/** The name of its colour in alignment.css. Gaps and ambiguous letters have none. */
function colourOf(letter: string, { alphabet }: AlignmentSpec): string | undefined {
  if (alphabet === "morphology" || letter.length !== 1) return undefined;
  const groups = alphabet === "protein" ? AMINO_ACIDS : BASES;
  return Object.entries(groups).find(([, letters]) => letters.includes(letter))?.[0];
}

const headingsOf = ({ characters }: AlignmentSpec) =>
  characters.map(({ name }) => shortened(name, LONGEST_HEADING));

/** Names stand upright unless each fits above its column on a line or two. */
function areUpright(spec: AlignmentSpec): boolean {
  const widths = headingsOf(spec).map((name, site) =>
    Math.max(...[...name.split(" "), ...spec.letters.map((row) => row[site])].map((w) => w.length)),
  );
  return widths.reduce((sum, width) => sum + width + 1, 0) > MOST_LETTERS_ACROSS;
}

export class AlignmentPanel implements Panel<AlignmentSpec> {
  readonly side = "table";
  #caption = h("div", { class: "ps-caption" });
  #canvas = h("canvas", { height: 1 });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Part of the alignment" });
  #strip = h("div", { class: "ps-strip" }, this.#canvas, this.#slider);
  #table = h("table");
  #legend = h("small", { class: "ps-legend" });
  readonly element = h(
    "div",
    { class: "ps-alignment" },
    this.#caption,
    this.#strip,
    this.#table,
    this.#legend,
  );

  heightEm(spec: AlignmentSpec): number {
    const longest = Math.max(0, ...headingsOf(spec).map((name) => name.length));
    const headings = areUpright(spec) ? 0.45 * longest : Math.min(longest, 2);
    const rest = (spec.kinds.length ? 12 : 5) + (spec.key ? 2 : 0) + (spec.bars ? 3 : 0);
    return Math.max(23, 2 * spec.nodes.length + headings + rest);
  }

  draw(spec: AlignmentSpec, scene: Scene) {
    const { start, numbers, size, nodes, taxa, kinds } = spec;
    const isLong = numbers.length < size;
    const isRenumbered = !spec.corner && numbers.at(-1) !== start + numbers.length;
    const columns = isRenumbered ? "columns " : spec.corner ? "" : `${spec.noun}s `;
    const range = `${columns}${start + 1} to ${start + numbers.length} of ${size.toLocaleString("en")}`;
    const rows = `${nodes.length} of ${taxa.toLocaleString("en")} ${spec.noun === "site" ? "sequences" : "taxa"} shown`;
    this.#caption.replaceChildren(spec.title, h("small", {}, isLong && range));
    this.#strip.hidden = !isLong;
    if (isLong) this.#drawStrip(spec, scene);
    const table = letterTable(spec, scene);
    this.#table.replaceWith(table);
    this.#table = table;
    this.#legend.replaceChildren(
      nodes.length < taxa ? h("span", {}, rows) : "",
      ...kinds.map((kind) =>
        h(
          "span",
          {},
          h("b", { "data-site": siteStyle(kind), "data-key": kind.count }, kind.sign),
          ` ${kind.meaning}`,
        ),
      ),
      ...(spec.alphabet === "protein" ? Object.entries(AMINO_ACIDS) : []).map(([group, letters]) =>
        h("span", { "data-colour": group, title: letters }, group),
      ),
      h("span", { class: "ps-state-key", hidden: !spec.key }, spec.key),
    );
  }

  #drawStrip(spec: AlignmentSpec, scene: Scene) {
    const { accent, fresh, notable, faint, rule } = scene.palette;
    const colours = { chosen: accent, tied: faint, new: fresh, notable };
    const { overview, kinds } = spec;
    this.#canvas.width = (overview[0] ?? kinds[0]?.strip)?.length ?? 1;
    // Each row of an overview has a thin line beneath it, and the marked sites a band of their own.
    const top = ROW_PIXELS * overview.length;
    const band = kinds.length ? Math.ceil(top / 4) || 1 : 0;
    this.#canvas.height = top + band || 1;
    this.#strip.style.setProperty("--rows", String(overview.length));
    const context = this.#canvas.getContext("2d");
    const paint = (strip: string, colour: string, y: number, height: number, strength = 1) => {
      if (!context) return;
      context.fillStyle = colour;
      [...strip].forEach((density, at) => {
        context.globalAlpha = (strength * Number(density)) / 9;
        context.fillRect(at, y, 1, height);
      });
    };
    overview.forEach((strip, row) => {
      paint(strip, faint, ROW_PIXELS * row, ROW_PIXELS - (overview.length > 16 ? 0 : 1), 0.55);
    });
    for (const { mark, strip } of kinds.toReversed()) {
      paint(strip, top ? accent : mark ? colours[mark] : rule, top, band);
    }
    const shown = spec.numbers.length;
    this.#slider.hidden = Boolean(scene.source.hasFixedWindows);
    this.#strip.style.setProperty("--start", `${(100 * spec.start) / spec.size}cqw`);
    this.#strip.style.setProperty("--window", `${(100 * shown) / spec.size}cqw`);
    this.#slider.max = String(spec.size - shown);
    this.#slider.value = String(spec.start);
    this.#slider.onchange = () => scene.moveWindow(spec, 0, this.#slider.valueAsNumber + shown / 2);
  }
}

const siteStyle = (kind?: SiteKind) => kind && (kind.mark ?? "muted");

/** The numbers are there for screen readers, and show in the worked line when pointed at. */
function barRow({ symbol, cells, heights }: NonNullable<AlignmentSpec["bars"]>, scene: Scene) {
  const below = Math.max(0, ...heights.map((height) => -height));
  const percent = (height: number) => `${(100 * height) / (1 + below)}%`;
  const bars = cells.map((key, site) => {
    if (!key) return h("td");
    const [cell, height] = [scene.number("td", key), heights[site]];
    cell.style.setProperty("--foot", percent(below + Math.min(height, 0)));
    cell.style.setProperty("--height", percent(Math.abs(height)));
    cell.toggleAttribute("data-negative", height < 0);
    cell.replaceChildren(h("span", {}, ...cell.childNodes));
    return cell;
  });
  return h("tr", { class: "ps-bars" }, h("th", { scope: "row" }, symbol), ...bars);
}

function letterTable(spec: AlignmentSpec, scene: Scene): HTMLTableElement {
  const kinds = spec.kindOfSite.map((kind): SiteKind | undefined => spec.kinds[kind]);
  const cell = (letter: string, style?: string, key?: string | null) =>
    h("td", { "data-colour": colourOf(letter, spec), "data-site": style, "data-key": key }, letter);
  const names = scene.names.forRows(spec.names, LONGEST_NAME);
  const rows = spec.nodes.map((node, row) => {
    const name = spec.names[row];
    const mark = node === spec.newRow ? "new" : scene.frame.nodeMarks[node];
    const heading = { scope: "row", title: name, "data-mark": mark };
    const isMarked = spec.markedRows.includes(node);
    return h(
      "tr",
      {
        class: !isMarked && "ps-aside",
        "data-found": name === scene.found?.label,
        "data-divided": node === spec.secondGroup[0],
      },
      h("th", heading, ...set(names[row])),
      ...spec.letters[row].map((letter, site) => {
        const count = spec.counts?.[row][site];
        if (count) return cell(letter, "chosen", count);
        const kind = isMarked ? kinds[site] : undefined;
        return cell(letter, siteStyle(kind), kind?.count);
      }),
    );
  });
  const signs = kinds.map((kind) => h("td", {}, kind?.sign));
  const margins = spec.margins.map(({ symbol, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, symbol),
      ...cells.map((key) => (key ? scene.number("td", key) : h("td"))),
    ),
  );
  const numbers = spec.numbers.map((number, site) => {
    const [text, step] = [h("span", {}, String(number)), spec.steps?.[site]];
    const name = spec.characters[site]?.name;
    const label = `Go to ${spec.noun} ${number}${name ? `, ${name}` : ""}`;
    const link = (to: number) =>
      button({ "aria-label": label, title: label }, () => scene.source.goTo(to), text);
    const title = spec.characters[site]?.about;
    const attributes = { scope: "col", class: number > 99 && "ps-upright", title };
    return h("th", attributes, step === undefined ? text : link(step));
  });
  const headings = headingsOf(spec).map((name, site) =>
    h("th", { scope: "col", title: spec.characters[site].about }, h("span", {}, name)),
  );
  const named =
    spec.characters.some(({ name }) => name) &&
    h("tr", { class: areUpright(spec) ? "ps-names ps-upright" : "ps-names" }, h("td"), ...headings);
  const table = h(
    "table",
    {
      "aria-label": spec.title,
      class: spec.secondGroup.length > 0 && margins.length > 0 && "ps-even",
    },
    h("thead", {}, named, h("tr", {}, h("td", {}, h("small", {}, spec.corner)), ...numbers)),
    h("tbody", {}, ...rows),
    h(
      "tfoot",
      {},
      spec.kinds.length > 0 && h("tr", { class: "ps-site-signs" }, h("td"), ...signs),
      ...margins,
      spec.bars && barRow(spec.bars, scene),
    ),
  );
  addGridKeys(table);
  return table;
}
