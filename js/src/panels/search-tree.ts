/** A search that branches: a row of scores for each level, with lines to what they grew from. */
import { h, svg } from "../dom";
import type { Scene } from "../scene";
import { addGridKeys } from "./grid-keys";
import type { Panel } from "./panel";

const FATES = {
  waiting: "waiting",
  grown: "grown on",
  searched: "searched before",
  cut: "cut off",
  best: "best so far",
  worse: "over the bound",
};

interface Box {
  key: string;
  /** Its own place across the level, and its parent's, from 0 to 1. */
  x: number;
  from: number | null;
  fate: keyof typeof FATES;
  spared: string | null;
  isOnPath: boolean;
}

interface Level {
  name: string;
  toCome: string | null;
  boxes: Box[];
}

interface SearchTreeSpec {
  title: string;
  bound: string;
  legend: string;
  slots: number;
  levels: Level[];
}

const ROW_EM = 3.7;

function lines(boxes: Box[]): Element {
  const fan = svg("svg", {
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  for (const { from, x, isOnPath } of boxes) {
    if (from !== null) fan.append(svg("path", { d: `M${from} 0L${x} 1`, "data-path": isOnPath }));
  }
  return fan;
}

function row({ name, toCome, boxes }: Level, scene: Scene): HTMLElement {
  const cell = (key: string, role: string, label: string, x?: number) => {
    const element = scene.number("td", key);
    element.dataset.fate = role;
    element.ariaLabel = `${scene.quantity(key).name} ${scene.text(key)}${label}`;
    if (x !== undefined) element.style.setProperty("--x", String(x));
    return element;
  };
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      h("span", { title: name }, ...scene.names.keysIn(name)),
      lines(boxes),
    ),
    toCome && cell(toCome, "to come", ""),
    ...boxes.flatMap(({ key, x, fate, spared }) => [
      cell(key, fate, `, ${FATES[fate]}`, x),
      spared && cell(spared, "spared", "", x),
    ]),
  );
}

export class SearchTreePanel implements Panel<SearchTreeSpec> {
  readonly side = "drawing";
  readonly element = h("div", { class: "ps-search-tree" });

  heightEm({ levels }: SearchTreeSpec): number {
    return Math.max(23, ROW_EM * levels.length + 2);
  }

  needsWidth(): boolean {
    return true;
  }

  draw({ title, bound, legend, slots, levels }: SearchTreeSpec, scene: Scene) {
    const rows = levels.map((level) => row(level, scene));
    const table = h("table", { "aria-label": title }, h("tbody", {}, ...rows));
    table.style.setProperty("--slots", String(slots));
    table.style.setProperty("--digits", String(Math.max(2, scene.text(bound).length)));
    table.style.setProperty("--rows", String(levels.length));
    addGridKeys(table);
    const limit = Object.assign(scene.number("span", bound), { role: "button", tabIndex: 0 });
    const window = h("div", { class: "ps-search-window" }, table);
    this.element.replaceChildren(
      h("div", { class: "ps-caption" }, `${title}: bound `, limit),
      window,
      h("small", {}, legend),
    );
    const current = table.querySelector<HTMLElement>("[data-mark=chosen]");
    if (current) window.scrollLeft = current.offsetLeft - window.offsetWidth / 2;
  }
}
