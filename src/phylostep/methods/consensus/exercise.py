"""A consensus by hand: count each group, build the tree, and label a branch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from phylostep.methods.consensus import mistakes, words
from phylostep.methods.consensus.lesson import ConsensusWalk, GroupsTaken
from phylostep.stepping.panels import Panel
from phylostep.stepping.step import Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.sheet import Blank, Part, Picture, Section, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import prompted
from phylostep.teaching.tree_question import TreeQuestion
from phylostep.trees.splits import tips_in

MOST_TREES = 6
MOST_GROUPS = 20
LONGEST_ROW_BESIDE_TREES = 24


class ConsensusExercise(Exercise):
    walk: ConsensusWalk
    kinds: ClassVar = {"count": "Counting groups", "per cent": "Percentages", "tree": "The tree"}

    def __init__(self, walk: ConsensusWalk) -> None:
        check_by_hand(len(walk.groups.trees), "trees", 2, MOST_TREES)
        check_by_hand(len(walk.groups), "different groups", 1, MOST_GROUPS)
        super().__init__(walk)
        self.numbers, table = walk.numbers, walk.groups

        def by_name(group: int) -> tuple[int, list[int]]:
            return table.side(group).bit_count(), tips_in(table.side(group))

        # The table's own order would give the counts away.
        self.groups = sorted(table.ranked, key=by_name)

    @property
    def task(self) -> str:
        noun = self.numbers.noun
        counting = "Add up the weights of" if self.numbers.is_weighted else "Count"
        return (
            f"{counting} the trees that have each {noun}. {words.MEANINGS[noun]}\n"
            f"Then find their consensus. {self._rule}"
        )

    @property
    def _rule(self) -> str:
        return words.RULES[self.walk.settings.rule].format(noun=self.numbers.noun)

    def data(self) -> Iterator[Part]:
        for panel in map(self.numbers.given_panel, range(len(self.numbers.trees))):
            yield Picture(panel.tree, caption=panel.title, has_elbows=True)

    def _step(self, title: str, *panels: Panel) -> Step:
        return Step(title, "", (), panels, self.walk.style)

    @cached_property
    def _trees(self) -> list[Panel]:
        """Drawn as they are written, so that a split shows now by one side and now by the other."""
        panels = map(self.numbers.given_panel, range(len(self.numbers.trees)))
        return [replace(each, shape_only="cladogram") for each in panels]

    @cached_property
    def _table(self) -> Panel:
        numbers, groups = self.numbers, self.groups
        return numbers.table_panel(
            groups, ["found"], lambda row: [numbers.found(groups[row])], most=len(groups)
        )

    def _beside_the_trees(self, title: str, group: int) -> Step:
        """A table of long names would leave them no room, so then it has just this group's row."""
        numbers, table = self.numbers, self._table
        if max(len(numbers.name(each)) for each in self.groups) > LONGEST_ROW_BESIDE_TREES:
            table = TablePanel("", ["found"], [Row(f"This {numbers.noun}", [numbers.found(group)])])
        return self._step(title, table, *self._trees)

    def _count(self, group: int) -> NumberQuestion:
        numbers = self.numbers
        asking = "What is the weight of the trees that" if numbers.is_weighted else "How many trees"
        return NumberQuestion(
            name=f"count:{group}",
            kind="count",
            prompt=f"{asking} have the {numbers.noun} {numbers.name(group)}?",
            quantity=numbers.found(group),
            style=self.walk.style.with_places(4),
            advice=f"Seek a branch with just {numbers.spoken(group)} on one side.",
            mistakes=list(mistakes.in_counting(self.walk, group)),
            screen=lambda _: self._beside_the_trees("Count the trees", group),
            group="counts",
        )

    def _per_cent(self) -> NumberQuestion:
        numbers, group = self.numbers, self.groups[0]
        return NumberQuestion(
            name="per cent",
            kind="per cent",
            prompt=f"What percentage of the trees have the {numbers.noun} {numbers.name(group)}?",
            quantity=numbers.per_cent(group),
            style=self.walk.style,
            mistakes=list(mistakes.in_per_cent(self.walk, group)),
            screen=lambda _: self._beside_the_trees("A percentage", group),
        )

    def _right_trees(self) -> list[frozenset[int]]:
        """The walk's own, and then all that other ways through the ties give."""
        walks, found = [self.walk], {frozenset(self.walk.result.kept): None}
        for walk in walks:
            result = walk.result
            for group, rivals in result.rivals.items():
                for rival in rivals:
                    move = result.kept[group], walk.groups.ranked.index(rival)
                    other = walk.with_choices(GroupsTaken((*walk.choices.taken, move)))
                    if (kept := frozenset(other.result.kept)) not in found:
                        found[kept] = None
                        walks.append(other)
        return list(found)

    def _tree(self) -> TreeQuestion:
        right = self._right_trees()
        return TreeQuestion.of(
            list(map(self.numbers.tree_of, right)),
            [each for each in mistakes.in_the_tree(self.walk, right) if each.answers],
            name="consensus",
            kind="tree",
            prompt=f"Build the {self.walk.title.lower()} of the {len(self.numbers.trees)} trees.",
            rule=self._rule,
            pointer=f"Give a branch to each {self.numbers.noun} that is kept, and to no other.",
            screen=lambda _: self._step("The consensus", self._table),
        )

    def ask(self) -> Iterator[Section]:
        numbers = self.numbers
        rows: list[list[SheetCell]] = [[numbers.noun, "found"]]
        for group in self.groups:
            name = numbers.name(group)
            # A key lists the worked lines away from their rows.
            in_key = replace(numbers.found(group), name=f"found({name})")
            rows.append([name, Blank.of(self._count(group), [name])._replace(answer=in_key)])
        yield Section("The table", [SheetTable("", rows), prompted(self._per_cent())])
        yield Section("The consensus", [prompted(self._tree())])
