/** The root element of any phylostep view, with its styles. */
import { h, whenAttached } from "./dom";
import access from "./styles/access.css";
import alignment from "./styles/alignment.css";
import app from "./styles/app.css";
import base from "./styles/base.css";
import builder from "./styles/builder.css";
import controls from "./styles/controls.css";
import download from "./styles/download.css";
import find from "./styles/find.css";
import grid from "./styles/grid.css";
import handling from "./styles/handling.css";
import heatMap from "./styles/heat-map.css";
import homework from "./styles/homework.css";
import jupyter from "./styles/jupyter.css";
import map from "./styles/map.css";
import matrix from "./styles/matrix.css";
import notes from "./styles/notes.css";
import numbers from "./styles/numbers.css";
import plot from "./styles/plot.css";
import practice from "./styles/practice.css";
import searchTree from "./styles/search-tree.css";
import settings from "./styles/settings.css";
import sketch from "./styles/sketch.css";
import table from "./styles/table.css";
import targets from "./styles/targets.css";

export const SHEETS = [
  base,
  controls,
  numbers,
  matrix,
  heatMap,
  grid,
  alignment,
  plot,
  notes,
  app,
  practice,
  targets,
  settings,
  map,
  table,
  searchTree,
  sketch,
  handling,
  builder,
  find,
  homework,
  download,
  jupyter,
  access,
];

const STYLES = new CSSStyleSheet();
STYLES.replaceSync(SHEETS.join(""));

/** JupyterLab cancels what Enter would do in any text box inside a cell. */
function pressEnter(event: KeyboardEvent) {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing) return;
  if (box instanceof HTMLTextAreaElement) document.execCommand("insertText", false, "\n");
  else if (box instanceof HTMLInputElement && box.form) box.form.requestSubmit();
  else return;
  event.preventDefault();
}

/** Styles added to the page once do not reach into a shadow root, which then needs its own. */
function adoptStyles(root: HTMLElement) {
  const scope = root.getRootNode();
  const sheets = (scope instanceof ShadowRoot ? scope : document).adoptedStyleSheets;
  if (!sheets.includes(STYLES)) sheets.push(STYLES);
}

export function shell(host: HTMLElement, ...children: HTMLElement[]): HTMLElement {
  const root = h(
    "div",
    {
      class: "phylostep tex2jax_ignore mathjax_ignore",
      role: "group",
      tabindex: 0,
    },
    ...children,
  );
  // Otherwise JupyterLab takes keys such as the arrows and Enter for itself.
  root.addEventListener("focusin", ({ target }) => {
    (target as HTMLElement).dataset.lmSuppressShortcuts = "true";
  });
  root.addEventListener("keydown", pressEnter);
  host.append(root);
  adoptStyles(root);
  whenAttached(root, () => adoptStyles(root));
  return root;
}
