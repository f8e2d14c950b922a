/** The name that the user is looking for, and the names that some typing may mean. */
import type { Group, Lesson } from "../frame";
import { Names, textOf } from "../shown-names";

/** A new one is made for each pick, so that picking a name again brings it into view again. */
export interface Sought {
  label: string;
}

export class Search {
  sought?: Sought;
  /** Lists some names for the user to pick from. */
  list: (title: string, labels: string[]) => void = () => {};

  constructor(private changed: () => void) {}

  seek(label?: string) {
    if (label === undefined && !this.sought) return;
    this.sought = label === undefined ? undefined : { label };
    this.changed();
  }
}

/** Without case or accents, and with underscores as spaces. */
const plainly = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase();

export interface Matches {
  /** Whole names come first, and then those that begin so. */
  labels: string[];
  groups: Group[];
  /** The one that is meant, if there is no doubt. */
  only?: string;
}

/** A taxon answers to its label, and to the name and the key by which it is shown. */
export function matching(typed: string, lesson: Lesson): Matches {
  const [wanted, names] = [plainly(typed), Names.of(lesson)];
  const groups = lesson.grouping?.groups.filter(({ name }) => name.startsWith(wanted)) ?? [];
  const [whole, beginning, within]: string[][] = [[], [], []];
  for (const label of wanted ? (lesson.taxa ?? []) : []) {
    const spellings = [label, textOf(names.name(label)), textOf(names.key(label))].map(plainly);
    if (spellings.slice(0, 2).includes(wanted)) whole.push(label);
    else if (spellings.some((each) => each.startsWith(wanted))) beginning.push(label);
    else if (spellings.some((each) => each.includes(wanted))) within.push(label);
  }
  const labels = [...whole, ...beginning, ...within];
  const likeliest = whole.length ? whole : labels;
  const only = likeliest.length === 1 ? likeliest[0] : whole.find((each) => each === typed.trim());
  return { labels, groups, only };
}

export const membersOf = ({ members }: Group, { taxa = [] }: Lesson) =>
  members.map((member) => taxa[member]);
