/** What can be changed about the link on show. It is drawn in place, so typing is not disturbed. */
import { h, morph } from "../dom";
import type { Ask, Choose, Menus, Options, Taxon } from "./menus";

const MOST_WITHOUT_SEARCH = 20;
const MOST_LISTED = 300;

/** A control says what it is for, and of which taxon or setting. */
const use = (menu: string, ...about: string[]) => ({
  "data-use": JSON.stringify([menu, ...about]),
});

type Control = HTMLInputElement | HTMLSelectElement | HTMLButtonElement;

export class LinkOptions {
  readonly element = h("div");
  #options: Options = {};
  #shown = "";
  #place = "";
  #search = "";
  #takesSeveral = false;

  constructor(
    private choose: Choose,
    private beforeRemoving: () => void,
  ) {
    const { element } = this;
    element.addEventListener("change", ({ target }) => this.#use(target as Control));
    element.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#use(target);
    });
    element.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement && target.type === "search")) return;
      this.#search = target.value;
      this.#redraw();
    });
    // JupyterLab cancels Enter, and so the change that it would bring.
    element.addEventListener("keydown", ({ target, key, isComposing }) => {
      if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
      target.blur();
      target.focus();
    });
  }

  draw({ panel, shown, source }: Menus) {
    const place = JSON.stringify([shown, source]);
    [this.#options, this.#shown] = [panel, shown];
    if (place !== this.#place) {
      [this.#place, this.#search] = [place, ""];
      this.#takesSeveral = (this.#clickable?.taxa?.filter(({ isOn }) => isOn).length ?? 0) > 1;
      this.element.replaceChildren();
    }
    this.#redraw();
  }

  forgetTyping() {
    for (const box of this.element.querySelectorAll("input")) box.value = box.defaultValue;
  }

  get #clickable(): Ask | undefined {
    return this.#options.asks?.find((ask) => ask.taxa);
  }

  get takesTips(): boolean {
    return Boolean(this.#clickable);
  }

  clickTip(node: number) {
    const ask = this.#clickable;
    const tip = ask?.taxa?.[node];
    if (ask && tip) this.choose("click", [ask.name, tip.taxon, this.#takesSeveral]);
  }

  #use(control: Control) {
    const [menu, ...about]: string[] = JSON.parse(control.dataset.use ?? "[]");
    const box = control as HTMLInputElement;
    if (menu === "several") this.#takesSeveral = box.checked;
    else if (menu === "click") this.choose(menu, [...about, this.#takesSeveral]);
    else if (menu === "keep") this.choose(menu, [...about, box.checked]);
    else if (menu === "rival") this.choose(menu, control.value);
    else if (menu === "remove") {
      this.beforeRemoving();
      this.choose(menu, this.#shown);
    } else if (box.type === "number") {
      if (box.validity.badInput) box.reportValidity();
      else this.choose(menu, [...about, box.value ? box.valueAsNumber : null]);
    } else if (menu) this.choose(menu, [...about, control.value]);
  }

  #redraw() {
    const { about, taxa, sites, asks = [], rivals, canRemove } = this.#options;
    const remove = { type: "button", class: "ps-remove", ...use("remove") };
    const controls = [
      sites && siteRange(sites),
      ...asks.filter((ask) => !ask.taxa).map((ask) => this.#setting(ask)),
      rivals && h("label", {}, "Compare with", menu(rivals.offered, rivals.value, use("rival"))),
      canRemove && h("button", remove, "Remove this link"),
    ];
    const head = h("div", { class: "ps-menus" }, h("p", {}, about), ...controls);
    const lists = [
      taxa && this.#list("Taxa", taxa, "ps-taxa", keptAndNamed),
      ...asks.map((ask) => ask.taxa && this.#tips(ask, ask.taxa)),
    ];
    const hidden = !about && !controls.some(Boolean) && !lists.some(Boolean);
    morph(this.element, h("div", { class: "ps-link-options", hidden }, head, ...lists));
    for (const box of this.element.querySelectorAll("input")) {
      if (box.type === "checkbox") box.checked = box.defaultChecked;
      else if (!box.matches(":focus")) box.value = box.defaultValue;
    }
    for (const option of this.element.querySelectorAll("option")) {
      option.selected = option.defaultSelected;
    }
  }

  #setting({ name, label, options = [], value }: Ask) {
    const purpose = use("setting", this.#shown, name);
    const offered = Object.fromEntries(options.map((option) => [option, option]));
    const control = options.length ? menu(offered, value, purpose) : numberBox(value, purpose);
    return h("label", {}, label, control);
  }

  #tips({ name: setting, label }: Ask, taxa: Taxon[]) {
    const tip = ({ taxon, name, isOn }: Taxon) => {
      const attributes = { type: "button", title: taxon, "aria-pressed": String(isOn) };
      return h("button", { ...attributes, ...use("click", setting, taxon) }, name);
    };
    const several = { type: "checkbox", checked: this.#takesSeveral, ...use("several") };
    return this.#list(label, taxa, "ps-tips", tip, h("label", {}, h("input", several), "Several"));
  }

  #list(
    label: string,
    taxa: Taxon[],
    kind: string,
    entry: (taxon: Taxon) => HTMLElement,
    extra?: HTMLElement,
  ) {
    const sought = this.#search.trim().toLowerCase();
    const found = taxa.filter(({ taxon, name }) =>
      `${taxon}\n${name}`.toLowerCase().includes(sought),
    );
    const longest = taxa.reduce((most, { taxon }) => Math.max(most, taxon.length), 10);
    const more = found.length - MOST_LISTED;
    const search = { type: "search", placeholder: "Type a name", "aria-label": "Narrow the list" };
    return h(
      "div",
      { class: "ps-taxon-list", role: "group", "aria-label": label },
      taxa.length > MOST_WITHOUT_SEARCH && h("input", { ...search, value: this.#search }),
      h(
        "div",
        { class: kind, style: `--name: ${Math.min(5 + 0.55 * longest, 32)}em` },
        ...found.slice(0, MOST_LISTED).map(entry),
        more > 0 && h("small", {}, `and ${more.toLocaleString("en")} more: type a name`),
        sought && !found.length && h("small", {}, "No name has that in it."),
      ),
      extra,
    );
  }
}

function keptAndNamed({ taxon, name, isOn }: Taxon) {
  const keep = { type: "checkbox", checked: isOn, "aria-label": `Keep ${taxon}` };
  const named = { type: "text", value: name, title: taxon, "aria-label": `Name for ${taxon}` };
  return h(
    "div",
    {},
    h("input", { ...keep, ...use("keep", taxon) }),
    h("input", { ...named, placeholder: taxon, spellcheck: "false", ...use("name", taxon) }),
  );
}

function siteRange({ noun, first, last }: NonNullable<Options["sites"]>) {
  const end = (name: string, value: number) =>
    numberBox(value, { "aria-label": `The ${name} ${noun}`, ...use("sites", name) });
  const words = `Use ${noun}s`;
  return h("span", { class: "ps-range" }, words, end("first", first), "to", end("last", last));
}

function numberBox(value: Ask["value"], attributes: Record<string, string>) {
  return h("input", { type: "number", step: "any", value, ...attributes });
}

function menu(titles: Record<string, string>, now: Ask["value"], purpose: Record<string, string>) {
  const options = Object.entries(titles).map(([value, title]) =>
    h("option", { value, selected: value === now }, title),
  );
  return h("select", purpose, ...options);
}
