/** The bundle's entry point. A widget's `renderer` trait names one of these. */
import type { RenderProps } from "@anywidget/types";
import { App } from "./app";
import { inNotebook } from "./homework/notebook";
import { KernelSource } from "./kernel";
import { PageSource } from "./page/lessons";
import { openPage, type PageProps, type PageRenderer, unpacked } from "./page/open";
import { PageTutor } from "./page/tutor";
import { Coach } from "./practice/coach";
import { PracticeSource } from "./practice/source";
import { Stage } from "./stage";
import { stepping } from "./stepper";

const renderers: Record<string, (props: RenderProps) => void | Promise<void>> = {
  app: (props) => void new App(props),
  homework: inNotebook,
  stepper({ model, el, signal }) {
    const source = new KernelSource(model, signal);
    new Stage(el, source, stepping(source, signal), signal);
  },
  practice({ model, el, signal }) {
    const source = new PracticeSource(model, signal);
    new Stage(el, source, new Coach(source), signal);
  },
};

export default { render: (props: RenderProps) => renderers[props.model.get("renderer")](props) };

/** A view that is all of its page also gives it its heading. */
function titlePage(el: HTMLElement) {
  const heading = el.matches("main") && el.querySelector(".ps-heading");
  if (heading) Object.assign(heading, { role: "heading", ariaLevel: "1" });
}

/** What a saved page can show: `page_html` names one of these. */
const pages: Record<string, PageRenderer> = {
  async stepper({ data, el, signal }: PageProps<string>) {
    const source = new PageSource(await unpacked(data));
    new Stage(el, source, stepping(source, signal), signal);
    titlePage(el);
    // So that the arrow keys and a presenter's clicker work at once.
    el.querySelector<HTMLElement>(".phylostep")?.focus();
  },
  async practice({ data, el, signal }: PageProps<string>) {
    const source = new PracticeSource(new PageTutor(await unpacked(data)), signal);
    new Stage(el, source, new Coach(source), signal);
    titlePage(el);
    el.querySelector<HTMLElement>(".ps-tools .ps-answer input")?.focus();
  },
};

openPage(pages);
