/** Comparing a tree with those that Python has judged, as teaching/tree_question.py does. */
import { groupsIn, isWhole, read, type TreeWanted, tipsOf } from "../builder/brackets";
import type { Verdict } from "./progress";

export type TreeAsked = TreeWanted & Record<"wrongGroup" | "missingGroup", string>;

type Group = number[];

/** Its clades if it is rooted, and otherwise the smaller side of each split. */
function groupsOf(text: string, { labels, rooted }: TreeWanted): Group[] {
  const all = [...labels.keys()];
  const groups = groupsIn(read(text, labels).pieces).map((group) => {
    const within = new Set(tipsOf(group));
    if (rooted) return all.filter((tip) => within.has(tip));
    const [far, near] = [false, true].map((isNear) =>
      all.filter((tip) => (within.has(tip) === within.has(0)) === isNear),
    );
    return near.length < far.length ? near : far;
  });
  const telling = groups.filter(({ length }) => length > 1 && length < all.length);
  return [...new Map(telling.map((group) => [group.join(), group])).values()];
}

const without = (groups: Group[], others: Group[]) =>
  groups.filter((group) => !others.some((other) => other.join() === group.join()));

const bySize = (one: Group, other: Group) =>
  one.length - other.length || (one.map((tip, at) => tip - other[at]).find(Boolean) ?? 0);

/** Undefined for a text that is no tree of these names. */
export function judgeTree(text: string, tree: TreeAsked, replies: Verdict[]): Verdict | undefined {
  if (!isWhole(read(text, tree.labels))) return undefined;
  const given = groupsOf(text, tree);
  const compared = replies
    .map((reply) => {
      const groups = groupsOf(String(reply.answer), tree);
      const [wrong, missing] = [without(given, groups), without(groups, given)];
      return { reply, wrong, missing, apart: wrong.length + missing.length };
    })
    .sort((one, other) => one.apart - other.apart);
  if (compared[0].apart === 0) return compared[0].reply;
  const [{ wrong, missing }] = compared.filter(({ reply }) => reply.correct);
  const [smallest] = (wrong.length ? wrong : missing).sort(bySize);
  const names = smallest.map((tip) => tree.labels[tip]).join(", ");
  const words = wrong.length ? tree.wrongGroup : tree.missingGroup;
  return { message: words.replace("{}", () => names), counted: true };
}
