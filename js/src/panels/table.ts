/** A plain table of text and numbers. */
import { button, h } from "../dom";
import { membersCell } from "../find/members";
import type { Lighting } from "../lighting";
import type { Scene } from "../scene";
import { plainText } from "../shown-names";
import { addGridKeys } from "./grid-keys";
import type { Panel } from "./panel";
import { swatch } from "./scatter/looks";

interface Row {
  name: string;
  cells: (string | { key: string })[];
  node: number | null;
  group: number | null;
  /** A setting and its value, which make the row's name a button. */
  opens: [string, string] | null;
  bar: number | null;
}

export interface TableSpec {
  title: string;
  aside: string;
  headings: string[];
  rows: Row[];
  /** Whether each row's name is a list of taxa, to be shown whole by their keys. */
  listsNames: boolean;
}

const LONGEST_TEXT = 24;

const fitted = (text: string, { names }: Scene) => names.inCell(text, LONGEST_TEXT);

function row(spec: Row, listsNames: boolean, scene: Scene): HTMLElement {
  const { name, cells, node, group, opens, bar } = spec;
  const shown = fitted(name, scene);
  const words = listsNames ? scene.names.keysIn(name) : shown;
  const label = [group !== null && swatch(group, scene.palette), ...words];
  const open = () =>
    opens && scene.source.request({ type: "set", name: opens[0], value: opens[1] });
  return h(
    "tr",
    { "data-points-at": node, "data-found": scene.found?.isRow({ name, node, group }) },
    h(
      "th",
      { scope: "row", class: listsNames && "ps-list", title: plainText(shown) !== name && name },
      ...(opens ? [button({}, open, ...label)] : label),
    ),
    ...cells.map((cell) =>
      typeof cell === "string" ? h("td", {}, ...fitted(cell, scene)) : scene.number("td", cell.key),
    ),
    opens && membersCell(group, scene),
    bar !== null && h("td", { class: "ps-length" }, h("i", { style: `width:${100 * bar}%` })),
  );
}

export class TablePanel implements Panel<TableSpec> {
  readonly side = "table";
  readonly element = h("div", { class: "ps-table" });

  heightEm(_spec: TableSpec, { lesson }: Scene): number {
    return lesson.chapters.length ? 31 : 23;
  }

  draw({ title, aside, headings, rows, listsNames }: TableSpec, scene: Scene) {
    const head = headings.map((text) =>
      h("th", { scope: "col", "data-found": text === scene.found?.label }, ...fitted(text, scene)),
    );
    const table = h(
      "table",
      { "aria-label": title || "Continued" },
      h("thead", {}, h("tr", {}, h("td"), ...head, rows[0]?.opens && scene.lesson.taxa && h("td"))),
      h("tbody", {}, ...rows.map((each) => row(each, listsNames, scene))),
    );
    addGridKeys(table);
    const caption = h(
      "div",
      { class: "ps-caption" },
      ...scene.names.namesIn(title),
      h("small", {}, aside),
    );
    this.element.replaceChildren(caption, table);
  }

  light(_scene: Scene, { node }: Lighting) {
    for (const each of this.element.querySelectorAll<HTMLElement>("[data-points-at]")) {
      each.classList.toggle("ps-pointed", each.dataset.pointsAt === String(node));
    }
  }
}
