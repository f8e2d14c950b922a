"""A question whose answer is the shape of a tree, built by clicking or written in brackets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from phylostep.data.tree import Tree
from phylostep.teaching.homework.brackets import (
    Groups,
    groups_of,
    in_alphabetical_order,
    read_groups,
    written,
)
from phylostep.teaching.questions import ChoiceQuestion, Mistake, Verdict
from phylostep.teaching.rounding import Rounded
from phylostep.trees.splits import smaller_side, tips_in

WRONG_GROUP = "Not quite. Look again at the group ({}): it does not fit."
MISSING_GROUP = "Nothing is wrong so far, but the group ({}) is still missing."


@dataclass(frozen=True, kw_only=True, repr=False)
class TreeQuestion(ChoiceQuestion):
    """Made by `of`. A choice is a tree's `Groups`, and `say` writes it in brackets."""

    tree: Tree
    """The first right tree, with its tips in an order that gives nothing away."""

    @classmethod
    def of(cls, right: Sequence[Tree], mistakes: Iterable[Mistake] = (), **fields: Any) -> Self:
        """The mistakes' answers are trees too. All count as rooted if the first right one is.

        `fields` are `name`, `prompt`, `rule`, `pointer`, and any others of a `ChoiceQuestion`.
        """
        first = in_alphabetical_order(right[0])
        brackets: dict[Groups, str] = {}

        def groups(tree: Tree) -> Groups:
            tree = tree.with_tips(first.labels)
            found = groups_of(first, tree.clades())
            brackets.setdefault(found, written(tree))
            return found

        return cls(
            tree=first,
            read=lambda answer: read_groups(str(answer), first),
            right=list(dict.fromkeys(map(groups, right))),
            say=brackets.__getitem__,
            mistakes=[replace(each, answers=list(map(groups, each.answers))) for each in mistakes],
            **fields,
        )

    def _judge(self, answer: object, rounded: Rounded | None) -> Verdict:
        given = self.read(answer)
        if given in self.right:
            others = " Other trees are right too." if len(self.right) > 1 else ""
            return Verdict(True, f"Right: {self.say(given)}.{others}", choice=given)
        named = self._diagnosis(lambda slip: slip == given)
        return named if named.mistakes else Verdict(False, self._difference(given))

    def _difference(self, given: Groups) -> str:
        """From the nearest right tree. js/src/page/trees.ts finds the same group."""
        nearest = min(self.right, key=lambda groups: len(groups ^ given))
        words = WRONG_GROUP if given - nearest else MISSING_GROUP
        sides = map(self._tips, given - nearest or nearest - given)
        smallest = min(sides, key=lambda tips: (len(tips), tips))
        return words.format(", ".join(self.tree.labels[tip] for tip in smallest))

    def _tips(self, group: int) -> list[int]:
        return tips_in(group) if self.tree.rooted else smaller_side(group, self.tree)
