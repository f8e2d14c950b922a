/** A table between the letters of two sequences, with arrows, and beside it what they lead to. */
import { h, icon, morph, setAttribute } from "../dom";
import type { Scene } from "../scene";
import { addGridKeys } from "./grid-keys";
import { GridOverview, type OverviewSpec } from "./grid-overview";
import type { Panel } from "./panel";

type Move = "diagonal" | "up" | "left";
type Look = "plain" | "tied" | "taken";
type Heading = [place: number, letter: string];

interface Cell {
  key: string;
  arrows?: Partial<Record<Move, Look>>;
  /** One for each layer. */
  small?: string[];
  path?: Look;
}

interface Stretch {
  title: string;
  aside: string;
  rows: [string, string];
  fresh: [from: number, before: number];
}

/** See phylostep/views/grid_panel.py. */
export interface GridSpec {
  title: string;
  symbol: string;
  /** Of the sequence down the side, and the one along the top. */
  names: [string, string];
  size: [rows: number, columns: number];
  down: Heading[];
  along: Heading[];
  cells: (Cell | null)[][];
  current: [number, number] | null;
  digits: number;
  layers: string[];
  overview: OverviewSpec | null;
  candidates: { move: Move | null; words: string; number: string; wins: boolean }[];
  stretch: Stretch | null;
  legend: string[];
}

const FROM = { diagonal: "from the diagonal", up: "from above", left: "from the left" };
const ON_PATH = { plain: "", tied: ", on a tied path", taken: ", on the path" };

function arrow(move: Move, look: Look): HTMLElement {
  const attributes = { role: "img", "aria-label": FROM[move] + ON_PATH[look] };
  const shape = icon(look === "tied" ? "M19 10h-3m-3 0H2m6-5-6 5 6 5" : "M19 10H2m6-5-6 5 6 5");
  return h("i", { class: "ps-arrow", "data-move": move, "data-look": look, ...attributes }, shape);
}

function cell(shown: Cell | null, { layers }: GridSpec, scene: Scene): HTMLElement {
  if (!shown) return h("td");
  const td = scene.number("td", shown.key);
  setAttribute(td, "data-path", shown.path);
  td.append(
    ...(shown.small ?? []).map((key, at) =>
      scene.number("span", key, `${layers[at]} ${scene.text(key)}`),
    ),
    ...Object.entries(shown.arrows ?? {}).map(([move, look]) => arrow(move as Move, look)),
  );
  return td;
}

function table(spec: GridSpec, scene: Scene): HTMLTableElement {
  const heading = ([place, letter]: Heading, scope: "row" | "col") => {
    const isCurrent = place === spec.current?.[scope === "row" ? 0 : 1];
    return h("th", { scope, "data-current": isCurrent }, letter, h("small", {}, `${place}`));
  };
  const top = spec.along.map((each) => heading(each, "col"));
  const rows = spec.cells.map((cells, at) =>
    h("tr", {}, heading(spec.down[at], "row"), ...cells.map((each) => cell(each, spec, scene))),
  );
  const whole = h(
    "table",
    { "aria-label": spec.title },
    h("thead", {}, h("tr", {}, h("td", {}, spec.symbol), ...top)),
    h("tbody", {}, ...rows),
  );
  addGridKeys(whole);
  return whole;
}

const caption = (title: string, aside = "") =>
  h("div", { class: "ps-caption" }, title, aside && h("small", {}, aside));

function candidates(spec: GridSpec, scene: Scene): HTMLElement {
  const rows = spec.candidates.map(({ move, words, number, wins }) =>
    h(
      "tr",
      { "data-wins": wins },
      h("th", { scope: "row" }, move ? arrow(move, wins ? "taken" : "plain") : h("i"), words),
      scene.number("td", number),
    ),
  );
  const title = "Ways into this cell";
  const list = h("table", { "aria-label": title }, h("tbody", {}, ...rows));
  addGridKeys(list);
  return h("div", { class: "ps-candidates" }, caption(title), list);
}

function stretch({ title, aside, rows: [upper, lower], fresh }: Stretch): HTMLElement {
  const columns = [...upper].map((letter, at) => {
    const lines = [letter, letter === lower[at] ? "|" : " ", lower[at]];
    const attributes = { "data-fresh": fresh[0] <= at && at < fresh[1] };
    return h("span", attributes, lines.join("\n").replace("-", "–"));
  });
  const spelled = (row: string) => [...row].join(" ").replaceAll("-", "gap");
  const label = `${title}: ${upper ? `${spelled(upper)}, over ${spelled(lower)}` : "empty"}`;
  const attributes = { class: "ps-stretch", role: "img", "aria-label": label };
  return h("div", {}, caption(title, aside), h("div", attributes, ...columns));
}

export class GridPanel implements Panel<GridSpec> {
  readonly side = "table";
  #names = [h("div", { class: "ps-down" }), h("div", { class: "ps-along" })];
  #table = h("table");
  #overview = new GridOverview();
  #about = h("div");
  readonly element = h(
    "div",
    { class: "ps-grid" },
    h("div", { class: "ps-axes" }, ...this.#names, this.#table),
    h("div", { class: "ps-grid-side" }, this.#overview.element, this.#about),
  );

  heightEm({ down, overview }: GridSpec): number {
    return Math.max(overview ? 25 : 17, 2.6 * down.length + 4);
  }

  draw(spec: GridSpec, scene: Scene) {
    const { style, classList } = this.element;
    style.setProperty("--digits", String(spec.digits));
    style.setProperty("--places", String(String(Math.max(...spec.size)).length));
    classList.toggle("ps-layered", spec.layers.length > 0);
    this.#names.forEach((name, at) => {
      name.replaceChildren(...scene.names.namesIn(spec.names[at]));
    });
    const wanted = table(spec, scene);
    if (this.#table.hasChildNodes()) morph(this.#table, wanted);
    else {
      this.#table.replaceWith(wanted);
      this.#table = wanted;
    }
    this.#overview.draw(spec, scene);
    this.#about.replaceChildren(
      spec.candidates.length ? candidates(spec, scene) : "",
      spec.stretch ? stretch(spec.stretch) : "",
      ...spec.legend.map((words) => h("p", {}, h("small", {}, words))),
    );
  }
}
