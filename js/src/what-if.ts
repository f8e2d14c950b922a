/** A box for trying another value of an input number that the user has clicked. */
import { h } from "./dom";
import type { Scene } from "./scene";

export class WhatIf {
  #question = h("span");
  #input = h("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
  readonly element = h(
    "form",
    { class: "ps-what-if", hidden: true },
    h("label", {}, this.#question, this.#input),
    h("button", { type: "submit" }, "Rebuild"),
  );
  #key?: string;

  /** Puts the caret in the box, if that is on offer, so that what is typed replaces the number. */
  takeKeys() {
    if (this.element.hidden || this.#input.matches(":focus")) return;
    this.#input.focus({ preventScroll: true });
    this.#input.select();
  }

  offer(scene: Scene, key?: string) {
    if (key === this.#key) return;
    this.#key = key;
    const quantity = key === undefined ? undefined : scene.quantity(key);
    if (this.element.matches(":focus-within")) {
      this.element.closest<HTMLElement>(".phylostep")?.focus({ preventScroll: true });
    }
    this.element.hidden = !quantity?.editable;
    if (key === undefined || !quantity?.editable) return;
    this.#question.textContent = `What if ${quantity.name} were`;
    this.#input.value = quantity.exact ?? quantity.decimal;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      scene.source.request({ type: "edit", key, text: this.#input.value });
    };
  }
}
