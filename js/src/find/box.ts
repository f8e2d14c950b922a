/** The box that a name is typed in, with the list that drops from it. */
import { h, iconButton, setAttribute } from "../dom";
import type { Group, Source } from "../frame";
import { Names, set, textOf, type Words } from "../shown-names";
import { counted } from "../wording";
import { matching, membersOf, type Search } from "./search";

const CROSS =
  "M5.4 4 10 8.6 14.6 4 16 5.4 11.4 10l4.6 4.6-1.4 1.4-4.6-4.6L5.4 16 4 14.6 8.6 10 4 5.4z";
const MOST_MATCHES_LISTED = 100;

interface Entry {
  words: Words;
  pick(): void;
}

export class FindBox {
  #id = `ps-find-${Math.random().toString(36).slice(2)}`;
  #input = h("input", {
    type: "text",
    role: "combobox",
    placeholder: "Find a name",
    "aria-label": "Find a name",
    "aria-controls": this.#id,
    "aria-autocomplete": "list",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #clear = iconButton("Clear the name", CROSS, () => {
    this.#input.value = "";
    this.#input.focus();
    this.#typed();
  });
  #heading = h("p", { "aria-live": "polite", "aria-atomic": "true" });
  #list = h("div", { id: this.#id, role: "listbox", "aria-label": "Names" });
  #drop = h("div", { class: "ps-find-drop" }, this.#heading, this.#list);
  readonly element = h("div", { class: "ps-find" }, this.#input, this.#clear, this.#drop);
  #entries: Entry[] = [];
  #active = -1;

  constructor(
    private source: Source,
    private search: Search,
  ) {
    search.list = (title, labels) => this.#listMembers(title, labels);
    const input = this.#input;
    input.addEventListener("input", () => this.#typed());
    input.addEventListener("click", () => this.#heading.textContent || this.#suggest());
    input.addEventListener("blur", () => this.#close());
    input.addEventListener("keydown", (event) => {
      // Digits and arrows mean other things to the stepper.
      event.stopPropagation();
      if (!event.isComposing && this.#press(event.key)) event.preventDefault();
    });
    // The focus stays in the box, or the list would close before it was clicked.
    this.#drop.addEventListener("mousedown", (event) => event.preventDefault());
    this.#close();
  }

  #typed() {
    const only = this.#suggest();
    if (only !== this.search.sought?.label) this.search.seek(only);
  }

  /** Returns the name that is meant, if there is no doubt. */
  #suggest(): string | undefined {
    const { lesson } = this.source;
    const typed = this.#input.value.trim();
    const { labels, groups, only } = matching(typed, lesson);
    const entries = [
      ...labels.slice(0, MOST_MATCHES_LISTED).map((label) => this.#nameEntry(label)),
      ...groups.map((group) => this.#groupEntry(group)),
    ];
    if (labels.length > 1) {
      const advice = labels.length > MOST_MATCHES_LISTED ? "Type more, or pick one" : "Pick one";
      this.#open(`${counted(labels.length, "name")} match. ${advice}.`, entries);
    } else if (groups.length) {
      this.#open("Type a name, or list the members of a cluster.", entries);
    } else if (typed && !only) this.#open(`No name has “${typed}” in it.`, []);
    else this.#close();
    return only;
  }

  #nameEntry(label: string): Entry {
    const name = Names.of(this.source.lesson).name(label);
    const pick = () => {
      this.#input.value = textOf(name);
      this.#close();
      this.search.seek(label);
    };
    return { words: set(name), pick };
  }

  #groupEntry(group: Group): Entry {
    return {
      words: [group.name, h("small", {}, counted(group.members.length, "member"))],
      pick: () => this.#listMembers(group.name, membersOf(group, this.source.lesson)),
    };
  }

  #listMembers(title: string, labels: string[]) {
    this.#input.focus();
    this.#input.select();
    const entries = labels.map((label) => this.#nameEntry(label));
    this.#open(`${counted(labels.length, "member")} of ${title}. Pick one.`, entries);
  }

  #close() {
    this.#open("", []);
  }

  #open(heading: string, entries: Entry[]) {
    this.#entries = entries;
    this.#heading.textContent = heading;
    this.#list.hidden = entries.length === 0;
    this.#clear.hidden = !this.#input.value;
    this.#input.ariaExpanded = String(entries.length > 0);
    const options = entries.map(({ words, pick }, at) => {
      const option = h("div", { role: "option", id: `${this.#id}-${at}` }, ...words);
      option.addEventListener("click", pick);
      return option;
    });
    this.#list.replaceChildren(...options);
    this.#activate(-1);
  }

  #activate(at: number) {
    const options = this.#list.children;
    options[this.#active]?.removeAttribute("aria-selected");
    this.#active = at;
    options[at]?.setAttribute("aria-selected", "true");
    options[at]?.scrollIntoView({ block: "nearest" });
    setAttribute(this.#input, "aria-activedescendant", options[at]?.id);
  }

  /** Returns whether the key was one of ours. */
  #press(key: string): boolean {
    const [count, at, isOpen] = [this.#entries.length, this.#active, this.#heading.textContent];
    if (key === "ArrowDown" || key === "ArrowUp") {
      if (count) this.#activate(key === "ArrowDown" ? (at + 1) % count : (at > 0 ? at : count) - 1);
      else this.#suggest();
    } else if (key === "Enter") {
      const label = this.search.sought?.label;
      if (at < 0 && label !== undefined) this.#nameEntry(label).pick();
      else if (count) this.#entries[Math.max(at, 0)].pick();
      else this.#suggest();
    } else if (key === "Escape") {
      if (!isOpen) this.#input.value = "";
      if (!isOpen) this.search.seek();
      this.#close();
    } else return false;
    return true;
  }
}
