/** Following the host's light or dark theme. */
import { whenAttached } from "./dom";

export const HUES = 4;

/** The style sheet's colours, for things that CSS cannot reach: Plotly and canvases. */
export interface Palette {
  ink: string;
  faint: string;
  rule: string;
  paper: string;
  accent: string;
  fresh: string;
  notable: string;
  hues: string[];
  font: string;
  isDark: boolean;
}

const FORCED = matchMedia("(forced-colors: active)");
const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** By painting it, since a colour may be written in any of CSS's many ways. */
function isLight(colour: string): boolean {
  if (!pen || !colour) return false;
  pen.globalCompositeOperation = "copy";
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 128;
}

function hostIsDark(host: HTMLElement): boolean {
  const jupyter = document.body.dataset.jpThemeLight;
  if (jupyter && !FORCED.matches) return jupyter === "false";
  return isLight(getComputedStyle(host).color);
}

export function applyTheme(host: HTMLElement, root: HTMLElement): Palette {
  const isDark = hostIsDark(host);
  root.dataset.theme = isDark ? "dark" : "light";
  const style = getComputedStyle(root);
  const colour = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    ink: colour("ink"),
    faint: colour("faint"),
    rule: colour("rule"),
    paper: colour("paper"),
    accent: colour("accent"),
    fresh: colour("fresh"),
    notable: colour("notable"),
    hues: Array.from({ length: HUES }, (_, hue) => colour(`hue-${hue}`)),
    font: style.fontFamily,
    isDark,
  };
}

export function watchTheme(
  host: HTMLElement,
  root: HTMLElement,
  changed: () => void,
  signal: AbortSignal,
) {
  const check = () => hostIsDark(host) !== (root.dataset.theme === "dark") && changed();
  const observer = new MutationObserver(check);
  whenAttached(root, check);
  const attributeFilter = ["data-jp-theme-light", "data-theme", "theme", "class"];
  for (const element of [document.documentElement, document.body]) {
    observer.observe(element, { attributeFilter });
  }
  for (const query of [matchMedia("(prefers-color-scheme: dark)"), FORCED]) {
    query.addEventListener("change", changed, { signal });
  }
  signal.addEventListener("abort", () => observer.disconnect());
}
