/** The whole of labels that are shown only in part, for those who cannot rest a pointer on them. */
import { h } from "./dom";
import type { Lesson } from "./frame";
import { set, textOf } from "./shown-names";

export class FullNames {
  #list = h("div", { popover: "auto", tabindex: 0, role: "group", "aria-label": "Full names" });
  #button = h("button", { type: "button" }, "Full names");
  readonly element = h("div", { class: "ps-full-names", hidden: true }, this.#button, this.#list);
  #names: Lesson["names"] = [];

  constructor() {
    this.#button.popoverTargetElement = this.#list;
    this.#list.addEventListener("beforetoggle", () => {
      const entries = this.#names.map(([label, name]) =>
        h("div", {}, h("dt", {}, ...set(name)), h("dd", {}, label)),
      );
      this.#list.replaceChildren(h("dl", {}, ...entries));
    });
  }

  draw({ names }: Lesson) {
    if (names === this.#names) return;
    this.#names = names;
    this.element.hidden = names.every(([label, name]) => textOf(name).length === label.length);
  }
}
