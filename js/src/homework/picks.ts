/** Answers belong to the picks above them. A new pick sets them aside; the old one returns them. */
import type { Answers, Form } from "./shape";

/** By the picks that they were given under. */
export type Aside = Record<string, Answers>;

const names = (answer: Answers[string] | undefined) => [answer ?? []].flat().sort();

export class Picks {
  constructor(
    private form: Form,
    private places: string[],
    private answers: Answers,
    private aside: Aside,
  ) {}

  set(place: string, pick: string[]) {
    const { answers, aside } = this;
    // While only one name is pressed, the later answers still belong to the last whole pair.
    const lastWhole = this.#key(place, []);
    const before = names(aside[lastWhole]?.[place] ?? answers[place]);
    answers[place] = pick;
    if (pick.length < 2) {
      if (before.length === 2) aside[lastWhole] = { [place]: before };
      return;
    }
    delete aside[lastWhole];
    const [from, to] = [this.#key(place, before), this.#key(place, pick)];
    if (before.length < 2 || from === to) return;
    const later = this.places.slice(this.places.indexOf(place) + 1);
    const given = later.filter((each) => each !== "tree" && answers[each]?.length);
    if (given.length) aside[from] = Object.fromEntries(given.map((each) => [each, answers[each]]));
    for (const each of given) delete answers[each];
    Object.assign(answers, aside[to]);
    delete aside[to];
  }

  /** The other pairs of this round that have answers set aside. */
  withAnswersAside(place: string): string[][] {
    return Object.keys(this.aside)
      .map((key): [string, string[]] => [key, JSON.parse(key).at(-1)])
      .filter(([key, pair]) => pair.length === 2 && key === this.#key(place, pair))
      .map(([, pair]) => pair);
  }

  #key(place: string, pick: string[]): string {
    const pairs = this.form.rounds.map(([pair]) => pair);
    const earlier = pairs.slice(0, pairs.indexOf(place)).map((each) => this.answers[each]);
    return JSON.stringify([...earlier, pick].map(names));
  }
}
