/** The chain as a row of buttons: each shows its link, and first adds it if need be. */
import { h, morph } from "../dom";
import type { Choose, Link, Menus } from "./menus";

export class Links {
  readonly element = row();

  constructor(choose: Choose) {
    this.element.addEventListener("click", ({ target }) => {
      const pressed = (target as Element).closest("button");
      if (pressed) choose("link", pressed.value);
    });
  }

  draw({ links, shown }: Menus) {
    morph(this.element, row(...links.map((link) => item(link, link.key === shown))));
  }

  focus() {
    this.element.querySelector<HTMLElement>("[aria-current]")?.focus();
  }
}

const row = (...items: HTMLElement[]) =>
  h("ol", { class: "ps-chain", "aria-label": "The chain" }, ...items);

function item({ key, title, summary, state }: Link, isShown: boolean) {
  const isOffered = state === "offered";
  const attributes = {
    type: "button",
    value: key,
    title: summary || undefined,
    "data-state": state,
    "aria-current": isShown && "step",
  };
  const name = h("b", {}, isOffered ? `+ ${title}` : title);
  return h("li", {}, h("button", attributes, name, " ", summary && h("small", {}, summary)));
}
