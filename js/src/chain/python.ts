/** The lines of Python that would do what the chain does. */
import { button, h } from "../dom";

export class Python {
  #lines = h("pre", { tabindex: 0, role: "region", "aria-label": "The same in Python" });
  #copy = button({}, () => this.#copyLines(), "Copy");
  readonly element = h("div", { class: "ps-python", hidden: true }, this.#lines, this.#copy);
  readonly opener = button({ "aria-expanded": "false" }, () => this.#toggle(), "Python");

  draw(lines: string) {
    if (lines === this.#lines.textContent) return;
    this.#lines.textContent = lines;
    this.#copy.textContent = "Copy";
  }

  #toggle() {
    this.element.hidden = !this.element.hidden;
    this.opener.ariaExpanded = String(!this.element.hidden);
  }

  /** The clipboard's newer interface is missing on a hub that is served without HTTPS. */
  #copyLines() {
    getSelection()?.selectAllChildren(this.#lines);
    if (document.execCommand("copy")) this.#copy.textContent = "Copied";
  }
}
