/** Each group's colour and shape. Two cues, so that neither has to be told apart alone. */
import { icon } from "../../dom";
import type { Palette } from "../../theme";

// After Okabe and Ito's palette for colour-blind readers.
const ON_LIGHT = "#0072b2 #d55e00 #009e73 #b8559a #c99700 #3fa9e0 #5b3a8c #7a4b21".split(" ");
const ON_DARK = "#4aa8f0 #ff8a3d #2fcf9f #f095cb #f0e442 #a5e1ff #b197fc #d2a679".split(" ");

/** Outlines of about equal area, centred in a square of this side. */
export const SHAPE_SIDE = 20;
const CIRCLE = "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0z";
const SQUARE = "M3 3h14v14H3z";
const TRIANGLE = "M10 0l10 17H0z";
const DIAMOND = "M10 0l10 10-10 10L0 10z";
const WEDGE = "M10 20L0 3h20z";
const STAR = "M10 0l3.2 6 6.8 1.3-4.8 5 1 6.7-6.2-3-6.2 3 1-6.7L0 7.3 6.8 6z";
const PLUS = "M7 1h6v6h6v6h-6v6H7v-6H1V7h6z";
const CROSS =
  "M5.5 3 10 7.5 14.5 3 17 5.5 12.5 10l4.5 4.5-2.5 2.5-4.5-4.5L5.5 17 3 14.5 7.5 10 3 5.5z";
const SHAPES = [CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE, STAR, PLUS];

export const NOISE = -1;

export function lookOf(group: number, palette: Palette): { colour: string; shape: string } {
  if (group <= 0) return { colour: palette.faint, shape: group === NOISE ? CROSS : CIRCLE };
  const colours = palette.isDark ? ON_DARK : ON_LIGHT;
  return {
    colour: colours[(group - 1) % colours.length],
    shape: SHAPES[(group - 1) % SHAPES.length],
  };
}

export function swatch(group: number, palette: Palette): SVGElement {
  const { colour, shape } = lookOf(group, palette);
  const element = icon(shape);
  element.classList.add("ps-swatch");
  element.style.fill = colour;
  return element;
}
