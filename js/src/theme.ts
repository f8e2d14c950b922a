/** Following the host's light or dark theme. */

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

function hostIsDark(host: HTMLElement): boolean {
  const jupyter = document.body.dataset.jpThemeLight;
  if (jupyter) return jupyter === "false";
  const [red = 0, green = 0, blue = 0] = getComputedStyle(host).color.match(/[\d.]+/g) ?? [];
  return Number(red) + Number(green) + Number(blue) > 3 * 128;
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
  const observer = new MutationObserver(() => {
    if (hostIsDark(host) !== (root.dataset.theme === "dark")) changed();
  });
  const attributeFilter = ["data-jp-theme-light", "data-theme", "theme", "class"];
  for (const element of [document.documentElement, document.body]) {
    observer.observe(element, { attributeFilter });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
