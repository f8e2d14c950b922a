/** The bundle's entry point. A widget's `renderer` trait names one of these. */
import type { RenderProps } from "@anywidget/types";
import { KernelSource } from "./kernel";
import { Stepper } from "./stepper";

export const renderers: Record<string, (props: RenderProps) => void | Promise<void>> = {
  stepper({ model, el, signal }) {
    new Stepper(el, new KernelSource(model, signal), signal);
  },
};
