/** Showing labels as Python says: a species in italics, and a short key for a long name. */
import { h } from "./dom";
import type { Lesson, ShownName } from "./frame";
import { anyOf, shortened, shortenedAll } from "./names";

export type Words = (Node | string)[];

const LONGEST_KEY = 14;

const known = new WeakMap<Lesson["names"], Names>();

export class Names {
  #entries: Map<string, { name: ShownName; key: ShownName }>;
  #pattern?: RegExp;
  /** Over the whole lesson, in letters. A key breaks at its first space. */
  readonly longest = { name: 0, keyWord: 0, keyLines: 1 };

  /** Frames share them, since there may be thousands. */
  static of({ names }: Lesson): Names {
    const made = known.get(names) ?? new Names(names);
    known.set(names, made);
    return made;
  }

  constructor(entries: Lesson["names"]) {
    this.#entries = new Map(entries.map(([label, name, key]) => [label, { name, key }]));
    const { longest } = this;
    for (const [, name, key] of entries) {
      longest.name = Math.max(longest.name, textOf(name).length);
      const lines = textOf(key).split(/ (.*)/, 2);
      longest.keyWord = Math.max(longest.keyWord, ...lines.map((line) => line.length));
      longest.keyLines = Math.max(longest.keyLines, lines.length);
    }
  }

  name(label: string): ShownName {
    return this.#entries.get(label)?.name ?? ["", label];
  }

  key(label: string): ShownName {
    return this.#entries.get(label)?.key ?? ["", label];
  }

  /** Distinct names of at most so many letters. A genus gives way first, and then the middle. */
  fitted(labels: string[], most: number): ShownName[] {
    const whole = labels.map((label) => this.name(label));
    const initialled = whole.map(
      ([species, rest]): ShownName =>
        species.length + rest.length > most
          ? [species.replace(/(?<=^.)\S+ /, ". "), rest]
          : [species, rest],
    );
    const areDistinct = new Set(initialled.map(textOf)).size === new Set(labels).size;
    const names = areDistinct ? initialled : whole;
    return shortenedAll(names.map(textOf), most).map((text, at) => {
      const [species, rest] = names[at];
      if (text === species + rest) return names[at];
      return rest ? ["", text] : [text, ""];
    });
  }

  /** As `fitted`, but with keys rather than names that have lost their middle. */
  forRows(labels: string[], most: number): ShownName[] {
    const isCut = (name: ShownName) => textOf(name).includes("…");
    return this.fitted(labels, most).map((name, at) => (isCut(name) ? this.key(labels[at]) : name));
  }

  /** A sentence, with each label in it shown by its name. */
  namesIn(text: string): Words {
    return this.#replaced(text, (label) => this.name(label));
  }

  /** A formula, with each label in it shown by its key. */
  keysIn(text: string): Words {
    return this.#replaced(text, (label) => {
      const [species, rest] = this.key(label);
      return [species, shortened(rest, LONGEST_KEY)];
    });
  }

  /** A label as `fitted`; or words made of labels, such as a pair, by their keys if those fit. */
  inCell(text: string, most: number): Words {
    const keyed = this.keysIn(text);
    const isLabel = this.#entries.has(text);
    return isLabel || plainText(keyed).length > most ? set(this.fitted([text], most)[0]) : keyed;
  }

  #replaced(text: string, shown: (label: string) => ShownName): Words {
    if (this.#entries.size === 0) return [text];
    this.#pattern ??= asWholeWords([...this.#entries.keys()]);
    return text
      .split(this.#pattern)
      .map((piece, at) => (at % 2 ? h("span", { title: piece }, ...set(shown(piece))) : piece));
  }
}

export const textOf = (name: ShownName) => name.join("");

export const plainText = (words: Words) =>
  words.map((each) => (typeof each === "string" ? each : each.textContent)).join("");

/** A name as it goes into an element. */
export const set = ([species, rest]: ShownName): Words =>
  species ? [h("i", {}, species), rest] : [rest];

const asWholeWords = (labels: string[]) =>
  new RegExp(`(?<![\\p{L}\\p{N}])(${anyOf(labels)})(?![\\p{L}\\p{N}])`, "u");
