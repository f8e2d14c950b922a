/** Buttons that list the members of a cluster, to pick one from. */
import { button, h } from "../dom";
import type { Group } from "../frame";
import type { Scene } from "../scene";
import type { Words } from "../shown-names";
import { membersOf } from "./search";

/** Just the words, in a lesson that has no search. */
export function listing(title: string, labels: () => string[], words: Words, scene: Scene): Words {
  const list = () => scene.source.search?.list(title, labels());
  if (!scene.lesson.taxa) return words;
  return [button({ title: `List the members of ${title}` }, list, ...words)];
}

export const listingGroup = (group: Group, text: string, scene: Scene) =>
  listing(group.name, () => membersOf(group, scene.lesson), [text], scene);

export function membersCell(number: number | null, scene: Scene): HTMLElement | undefined {
  const group = scene.lesson.grouping?.groups.find((each) => each.number === number);
  return group && h("td", {}, ...listingGroup(group, "members", scene));
}
