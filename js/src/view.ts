/** The bundle's entry point. A widget's `renderer` trait names one of these. */
import type { RenderProps } from "@anywidget/types";
import { App } from "./app";
import { KernelSource } from "./kernel";
import { Stepper } from "./stepper";

export const renderers: Record<string, (props: RenderProps) => void | Promise<void>> = {
  app: (props) => void new App(props),
  stepper({ model, el, signal }) {
    new Stepper(el, new KernelSource(model, signal), signal);
  },
};
