/** A drawing as a list that the keyboard goes through: one stop for the Tab key, read aloud by a
 * screen reader and written at the drawing's foot. Only the current entry is in the page. */
import { h, setAttribute } from "../dom";

export interface Stop {
  text: string;
  /** The node or sample to ring, in every panel. */
  node?: number;
  /** The number whose worked line to show. */
  key?: string;
}

/** Told to show a node, this many times larger; or with no arguments, everything again. */
export type Zoom = (node?: number, times?: number) => void;

const ZOOMS: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };

export class Tour {
  readonly element = h("div", { class: "ps-tour", role: "listbox" });
  #entry = this.element.appendChild(entry());
  #list: () => Stop[] = () => [];
  #stops?: Stop[];
  #at = 0;
  #help = "";
  #zoom?: Zoom;

  constructor() {
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** `list` is called only if the user sets out. They keep their place if its node is still there. */
  offer(name: string, list: () => Stop[], more: { zoom?: Zoom; enter?: string } = {}) {
    const node = this.#stops?.[this.#at]?.node;
    this.element.ariaLabel = name;
    this.#list = list;
    this.#stops = undefined;
    this.#zoom = more.zoom;
    const keys = [more.enter && `Enter ${more.enter}`, more.zoom && "+ and − zoom, and 0 resets"];
    this.#help = ["The up and down arrows go through it", ...keys].filter(Boolean).join("; ");
    const stays = node !== undefined && this.#entry.matches(":focus");
    this.#at = stays
      ? Math.max(
          0,
          this.#all().findIndex((stop) => stop.node === node),
        )
      : 0;
    this.#fill(this.#entry);
  }

  #all(): Stop[] {
    this.#stops ??= [{ text: "" }, ...this.#list()];
    return this.#stops;
  }

  #press(key: string): boolean {
    const stops = this.#all();
    const [at, last] = [this.#at, stops.length - 1];
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last }[key];
    if (to !== undefined) this.#go(Math.max(0, Math.min(to, last)));
    else if (key === "Enter") this.#entry.click();
    else if (this.#zoom && key === "0") this.#zoom();
    else if (this.#zoom && key in ZOOMS) this.#zoom(stops[at].node, ZOOMS[key]);
    else if (/^[\p{L}\d]$/u.test(key)) {
      const begins = ({ text }: Stop) => text.toLowerCase().startsWith(key.toLowerCase());
      const later = stops.findIndex((stop, place) => place > at && begins(stop));
      const found = later < 0 ? stops.findIndex(begins) : later;
      if (found >= 0) this.#go(found);
    } else return false;
    return true;
  }

  /** With a new element, since a screen reader speaks when the focus moves. */
  #go(at: number) {
    const old = this.#entry;
    this.#at = at;
    this.#entry = this.element.appendChild(entry());
    this.#fill(this.#entry);
    this.#entry.focus();
    old.remove();
    const { node } = this.#all()[at];
    if (node !== undefined) this.#zoom?.(node, 1);
  }

  #fill(element: HTMLElement) {
    const stop = this.#at ? this.#all()[this.#at] : { text: `${this.#help}.` };
    if (element.textContent !== stop.text) element.textContent = stop.text;
    element.dataset.pointsAt = String(stop.node ?? "");
    setAttribute(element, "data-key", stop.key);
    element.ariaPosInSet = String(this.#at + 1);
    element.ariaSetSize = String(this.#stops?.length ?? -1);
  }
}

const entry = () => h("div", { role: "option", "aria-selected": "true", tabindex: 0 });
