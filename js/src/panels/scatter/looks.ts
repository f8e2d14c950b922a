/** Each group's colour and shape. Two cues, so that neither has to be told apart alone. */
import { h } from "../../dom";
import type { Palette } from "../../theme";

// After Okabe and Ito's palette for colour-blind readers.
const ON_LIGHT = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#b8559a",
  "#c99700",
  "#3fa9e0",
  "#5b3a8c",
  "#7a4b21",
];
const ON_DARK = [
  "#4aa8f0",
  "#ff8a3d",
  "#2fcf9f",
  "#f095cb",
  "#f0e442",
  "#a5e1ff",
  "#b197fc",
  "#d2a679",
];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "star", "cross"];

/** Plotly draws some shapes smaller than a circle of the same size. */
export const ENLARGED: Record<string, number> = {
  square: 0.9,
  "triangle-up": 1.3,
  "triangle-down": 1.3,
  star: 1.2,
  x: 0.85,
};

export const NOISE = -1;

export function lookOf(group: number, palette: Palette): { colour: string; shape: string } {
  if (group <= 0) return { colour: palette.faint, shape: group === NOISE ? "x" : "circle" };
  const colours = palette.isDark ? ON_DARK : ON_LIGHT;
  return {
    colour: colours[(group - 1) % colours.length],
    shape: SHAPES[(group - 1) % SHAPES.length],
  };
}

export function swatch(group: number, palette: Palette): HTMLElement {
  const { colour, shape } = lookOf(group, palette);
  return h("i", { class: "ps-swatch", "data-shape": shape, style: `background:${colour}` });
}
