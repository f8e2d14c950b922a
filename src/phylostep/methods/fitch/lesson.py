"""The steps of Fitch's method: sets of states on the way up, and one state on the way down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.data.exact import Indices, Number
from phylostep.data.wording import counted
from phylostep.methods.fitch.engine import reconstruct, rise
from phylostep.methods.fitch.formulas import ordered_node_set
from phylostep.methods.sankoff.engine import best_sets
from phylostep.methods.scoring.reconstruction import Reconstruction
from phylostep.methods.scoring.walk import ScoringWalk
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Mark, Note, SiteKind
from phylostep.stepping.step import Prose
from phylostep.trees.patterns import Flags

MOST_STATES_IN_A_FULL_SET = 5
# Past this, a site's sum leaves out the ancestors that count nothing.
MOST_TIPS_ALL_SUMMED = 10
UNORDERED_RISE = (
    "Each ancestor gets what its children’s sets share. If they share nothing it gets all their"
    " states, and we count a change."
)
ORDERED_RISE = (
    "Each ancestor gets the states that leave the fewest steps below it, and we count the steps"
    " that it takes to bring its children together."
)


class FitchWalk(ScoringWalk):
    title = "Fitch parsimony"

    @property
    def recipe(self) -> Recipe:
        return Recipe("fitch", {"tree": self.tree, "alignment": self.alignment})

    @cached_property
    def reconstruction(self) -> Reconstruction:
        return reconstruct(self.tree, self.columns.patterns)

    def rise_at(self, column: int) -> tuple[list[Flags], Indices]:
        tips = self.columns.tip_sets(column)
        tips[:, len(self.states_at(column)) :] = False
        if self.columns.is_ordered(column):
            return best_sets(self.tree, tips, self.columns.steps(column))
        return rise(self.tree, tips)

    def follows_from_sets(self, column: int, node: int) -> bool:
        """It may not in an ordered character, above a polymorphic leaf such as (02)."""
        if not self.columns.is_ordered(column):
            return True
        sets, steps = self.risen_at(column)[0], self.columns.steps(column)
        own, count = ordered_node_set([sets[child] for child in self.tree.children[node]], steps)
        return count == self.count_at(column, node) and np.array_equal(own, sets[node].ravel())

    def _is_plain_pair(self, column: int, node: int) -> bool:
        return len(self.tree.children[node]) == 2 and self.follows_from_sets(column, node)

    def members(self, column: int, node: int) -> list[int]:
        return list(map(int, np.flatnonzero(self.risen_at(column)[0][node])))

    def count_at(self, column: int, node: int) -> int:
        return int(self.risen_at(column)[1][node, 0])

    def state_set(self, column: int, node: int) -> Quantity:
        """Its value has a bit for each state."""
        members, children = self.members(column, node), self.tree.children[node]
        letters, is_pair = self.states_at(column), self._is_plain_pair(column, node)
        text = "{" + ",".join(letters[state] for state in members) + "}"
        if len(members) == len(letters) > MOST_STATES_IN_A_FULL_SET:
            text = "{any}"

        def combined() -> Expression:
            left, right = (self.state_set(column, child) for child in children)
            return left | right if self.count_at(column, node) else left & right

        if node < self.tips:
            meaning = f"the data have {self.symbol(column, node)} here"
        elif self.columns.is_ordered(column) and (not is_pair or self.count_at(column, node)):
            meaning, is_pair = "the states that leave the fewest steps below it", False
        elif len(children) != 2:
            meaning = "the states that most of its children allow"
        elif self.count_at(column, node):
            meaning = "∪ is the union: all that is in either set"
        else:
            meaning = "∩ is the intersection: what is in both sets"
        return Quantity(
            f"set:{column}:{node}",
            f"set({self.names[node]})",
            sum(1 << state for state in members),
            combined if is_pair else None,
            meaning,
            text=text,
        )

    leaf = state_set

    def node_changes(self, column: int, node: int) -> Quantity:
        count = self.count_at(column, node)
        meaning = "no state suits all its children" if count else "one state suits all its children"
        if self.columns.is_ordered(column):
            meaning = "the steps that it takes to bring its children together"
        name = f"{self.site_score_name}({self.names[node]})"
        return Quantity(f"count:{column}:{node}", name, count, meaning=meaning)

    def chosen_state(self, column: int, node: int) -> Quantity:
        key, name = f"state:{column}:{node}", f"state({self.names[node]})"
        why, letter = self._why_chosen(column, node)[0], self.letter(column, node)
        return Quantity(key, name, self.state(column, node), meaning=why, text=letter)

    def _why_chosen(self, column: int, node: int) -> tuple[str, str, str]:
        """In brief, and then as the words of a sentence before and after the state."""
        name, own = self.names[node], self.state_set(column, node).text
        members, parent = self.members(column, node), self.tree.parents[node]
        first = f"{'the only state' if len(members) == 1 else 'the first'} in its set {own}"
        if node == self.tree.root:
            if len(members) == 1:
                return first, f"The root {name} has just one state in its set, so it takes ", "."
            return first, f"Any state in {own} does equally well at the root {name}. We take ", "."
        above = self.letter(column, parent)
        has = f"{name}’s parent {self.names[parent]} has {above}"
        if self.state(column, node) not in members:
            fewer = f"fewer steps than any state in {own}"
            why = f"from its parent’s {above}, this takes {fewer}"
            return why, f"{has}. {name} takes ", f", which from there needs {fewer}."
        if above == self.letter(column, node):
            why = f"its parent’s state, which is in its set {own}"
            return why, f"{has}, which is in {own}, so {name} keeps ", "."
        takes = f"{has}, which is not in {own}, so {name} takes "
        if self.columns.is_ordered(column):
            return f"the nearest in its set {own} to its parent’s {above}", takes, ", the nearest."
        return f"{first}, which lacks its parent’s {above}", takes, " instead."

    def change_score(self, column: int, start: int, end: int) -> tuple[Number, str]:
        if not self.columns.is_ordered(column):
            return 1, "the two ends of this branch differ"
        count = int(self.columns.steps(column)[start, end])
        return count, f"the two ends of this branch are {counted(count, 'step')} apart"

    def site_arithmetic(self, column: int) -> Expression:
        counts, nodes = self.risen_at(column)[1][:, 0], list(self.up)
        if self.tips > MOST_TIPS_ALL_SUMMED:
            nodes = np.flatnonzero(counts).tolist()
        name, total = f"sum of {self.site_score_name} at the ancestors", int(counts.sum())
        return Sum(name, len(nodes), lambda at: self.node_changes(column, nodes[at]), total)

    def risen(self, column: int, node: int) -> Note:
        return Note(node, (self.state_set(column, node), *self._charges(column, [node])))

    def _charges(self, column: int, nodes: Sequence[int]) -> Iterator[Quantity]:
        """The "+1" of each node that counts a change."""
        for node in nodes:
            if count := self.count_at(column, node):
                key = f"plus:{column}:{node}"
                yield replace(self.node_changes(column, node), key=key, text=f"+{count}")

    def fallen(self, column: int, node: int) -> Note:
        headings = (self.state_set(column, node).text,) if self.falls_node_by_node else ()
        return Note(node, (self.chosen_state(column, node),), headings)

    def marks(self, column: int, risen: Sequence[int], fallen: Sequence[int]) -> dict[str, Mark]:
        marks: dict[str, Mark] = {each.key: "notable" for each in self._charges(column, risen)}
        return marks | {self.chosen_state(column, node).key: "chosen" for node in fallen}

    @property
    def site_kinds(self) -> list[SiteKind]:
        return [self.columns.informative]

    def introduction(self) -> Prose:
        noun, units = self.alignment.noun, self.columns.units
        said = f"We count the fewest {units} that this tree needs, {noun} by {noun}. "
        return (said, *self.columns.introduction())

    def about_leaves(self, column: int) -> str:
        sizes = [len(self.members(column, tip)) for tip in range(self.tips)]
        said = "Each leaf starts with a set that holds just its own state."
        if max(sizes) > 1:
            symbol = self.symbol(column, sizes.index(max(sizes)))
            said += (
                f" Where that is uncertain, as with {symbol}, the set holds all that it could be."
            )
        return said

    def explain_rise(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]:
        own = self.state_set(column, nodes[-1])
        if len(nodes) == 1:
            before, after = self._words_around_set(column, nodes[0])
            return (before, own, after), own
        return (ORDERED_RISE if self.columns.is_ordered(column) else UNORDERED_RISE,), own

    def _words_around_set(self, column: int, node: int) -> tuple[str, str]:
        name, count = self.names[node], self.count_at(column, node)
        children, steps = self.children_of(node), counted(count, "step")
        if self.columns.is_ordered(column) and not self._is_plain_pair(column, node):
            said = f"{name} gets the states that leave the fewest steps below it, "
            return said, f". Bringing {children} together adds {steps}."
        if self.columns.is_ordered(column) and count:
            said = f"At their nearest, the sets of {children} are {steps} apart. "
            said += f"So {name} gets those nearest states and any between them, "
            return said, f", and we count {count}."
        if len(self.tree.children[node]) != 2:
            said = f"{name} gets the states that most of {children} allow, "
            return said, f". We count {counted(count, 'change')}, one for each child left out."
        if count:
            said = f"The sets of {children} have no state in common, so {name} gets them all, "
            return said, ", and we count one change."
        said = f"The sets of {children} overlap, so {name} gets what they share, "
        return said, ". No change is needed."

    def explain_fall(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]:
        state = self.chosen_state(column, nodes[0])
        if len(nodes) == 1:
            _, before, after = self._why_chosen(column, nodes[0])
            return (before, state, after), state
        said = "Each ancestor takes its parent’s state if its own set allows it, and otherwise"
        if self.columns.is_ordered(column):
            return (f"{said} the state that needs the fewest steps from there.",), state
        return (f"{said} the first in its set.",), state
