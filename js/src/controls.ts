/** The row of sliders, menus and switches that belong to the current step. */
import { h, toggle } from "./dom";
import type { Control, Lesson, Source } from "./frame";

interface Input {
  element: HTMLElement;
  show(control: Control): void;
}
type Change = (value: string | number) => void;

const written = (value: string | number) =>
  typeof value === "number" ? String(value).replace(/^-/, "−") : value;

const slotOf = ({ kind, name, label }: Control) => `${kind} ${name} ${label}`;

function nearest(stops: number[], value: number): number {
  const away = stops.map((stop) => Math.abs(stop - value));
  return away.indexOf(Math.min(...away));
}

function slider({ label }: Control, change: Change): Input {
  const input = h("input", { type: "range", min: 0, step: 1, "aria-label": label });
  const output = h("output", { "aria-hidden": "true" });
  let stops: number[] = [];
  const write = (value: string | number) => {
    output.textContent = input.ariaValueText = written(value);
    input.style.setProperty("--done", `${(100 * input.valueAsNumber) / (stops.length - 1 || 1)}%`);
  };
  input.addEventListener("input", () => {
    write(stops[input.valueAsNumber]);
    change(stops[input.valueAsNumber]);
  });
  return {
    element: h("label", {}, label, h("span", { class: "ps-track" }, input), output),
    show({ options, value }) {
      stops = options as number[];
      input.max = String(stops.length - 1);
      input.value = String(nearest(stops, Number(value)));
      write(value);
    },
  };
}

function menu({ label }: Control, change: Change): Input {
  const select = h("select", { "aria-label": label });
  let listed = "";
  select.addEventListener("change", () => change(select.value));
  return {
    element: h("label", {}, label, select),
    show({ options, value }) {
      if (listed !== JSON.stringify(options)) {
        listed = JSON.stringify(options);
        select.replaceChildren(...options.map((each) => new Option(`${each}`, `${each}`)));
      }
      select.value = String(value);
    },
  };
}

function switches({ label, hint, options }: Control, change: Change): Input {
  const group = toggle(label || hint, options as string[], "", change);
  return {
    element: h("div", {}, label, group),
    show({ value }) {
      for (const each of group.children) each.ariaPressed = String(each.textContent === value);
    },
  };
}

/** A setting that a saved page has no other value for. */
function fixed({ label }: Control): Input {
  const element = h("div");
  return {
    element,
    show: ({ value }) => element.replaceChildren(label, h("b", {}, written(value))),
  };
}

const INPUTS = { slider, menu, toggle: switches, fixed };

const bySource = new WeakMap<Source, Controls>();

export class Controls {
  readonly element = h("div", { class: "ps-controls" });
  #inputs = new Map<string, Input>();
  /** Changes wait here while one is with Python, so that a dragged slider never queues work. */
  #wanted = new Map<string, string | number>();
  #awaited?: Lesson;
  #slid?: number;

  static of = (source: Source) => bySource.get(source);

  constructor(private source: Source) {
    bySource.set(source, this);
  }

  /** For a handle in the figure: calls up the slider of this name, at the value that it has. */
  pick(name: string, value: number) {
    this.#slid = undefined;
    if (!this.#named(name)) this.#change(name, value);
  }

  /** Moves a slider to its stop nearest a value. */
  slide(name: string, value: number) {
    const control = this.#named(name);
    if (control?.kind !== "slider") return;
    const stops = control.options as number[];
    const stop = stops[nearest(stops, value)];
    if (stop === this.#slid) return;
    this.#slid = stop;
    this.#inputs.get(slotOf(control))?.show({ ...control, value: stop });
    this.#change(name, stop);
  }

  #named(name: string): Control | undefined {
    return this.source.lesson.controls.find((each) => each.name === name);
  }

  update() {
    const { lesson, position, notice } = this.source;
    if (lesson !== this.#awaited || notice) this.#awaited = undefined;
    this.#sendNext();
    const shown = lesson.controls.filter(
      ({ steps }) => !steps || (steps[0] <= position && position < steps[1]),
    );
    const elements = shown.map((control) => {
      const slot = slotOf(control);
      const known = this.#inputs.get(slot);
      const input = known ?? INPUTS[control.kind](control, (to) => this.#change(control.name, to));
      this.#inputs.set(slot, input);
      if (!known || !this.#awaited) input.show(control);
      input.element.title = control.hint;
      return input.element;
    });
    // Those that stay are not moved, which would end a drag and drop the focus.
    for (const each of [...this.element.children]) {
      if (!elements.includes(each as HTMLElement)) each.remove();
    }
    elements.forEach((each, at) => {
      const there = this.element.children[at] ?? null;
      if (there !== each) this.element.insertBefore(each, there);
    });
    this.element.hidden = lesson.controls.length === 0;
    this.element.ariaBusy = String(Boolean(this.#awaited));
  }

  #change(name: string, value: string | number) {
    this.#wanted.set(name, value);
    this.#sendNext();
  }

  #sendNext() {
    const [next] = this.#wanted;
    if (this.#awaited || !next) return;
    this.#wanted.delete(next[0]);
    this.#awaited = this.source.lesson;
    this.element.ariaBusy = "true";
    this.source.request({ type: "set", name: next[0], value: next[1] });
  }
}
