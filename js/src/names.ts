/** Fitting long names into small places, and finding names in a text. */

function counted(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** Cuts the middle out of a long name, since names often differ only at one end. */
export function shortened(name: string, most: number): string {
  const letters = [...name];
  if (letters.length <= most) return name;
  const tail = Math.floor((most - 1) / 2.5);
  return `${letters.slice(0, most - 1 - tail).join("")}…${letters.slice(-tail).join("")}`;
}

function sharedStart(names: string[]): number {
  const [first] = names;
  let length = 0;
  while (length < first.length && names.every((name) => name[length] === first[length])) length++;
  return length;
}

/** Shortens names so that they can still be told apart, if need be by a number. */
export function shortenedAll(names: string[], most: number): string[] {
  const long = names.filter((name) => name.length > most);
  if (long.length < 2) return names.map((name) => shortened(name, most));
  const backwards = (name: string) => name.split("").reverse().join("");
  const [start, end] = [sharedStart(long), sharedStart(long.map(backwards))];
  const ownPart = (name: string) => {
    const own = name.slice(start > 3 ? start : 0, end > 3 ? -end : undefined) || name;
    return shortened(`${start > 3 ? "…" : ""}${own}${end > 3 ? "…" : ""}`, most);
  };
  const short = names.map((name) => (name.length > most ? ownPart(name) : name));
  const counts = counted(short);
  return short.map((name, at) =>
    counts.get(name) === 1 || name === names[at] ? name : `${shortened(name, most - 3)} ${at + 1}`,
  );
}

/** A pattern for any of these names, and the longest where one begins another. */
export const anyOf = (names: string[]) =>
  names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"))
    .join("|");
