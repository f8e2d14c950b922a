"""The steps of a consensus: count each tree's groups, and then go down the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.data.wording import counted
from phylostep.formats.limits import MOST_TREES_READ
from phylostep.methods.consensus import words
from phylostep.methods.consensus.engine import Consensus, GroupTable, first_conflict
from phylostep.methods.consensus.numbers import GroupNumbers
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.panels import Mark, Option, TreePanel
from phylostep.stepping.settings import Settings, bounded, one_of
from phylostep.stepping.step import Choice, Prose, Step
from phylostep.stepping.tables import TablePanel
from phylostep.stepping.walk import Walk

MOST_TAXA = 2_000
MOST_TAXA_SENT_AHEAD = 15
MOST_TREES_COUNTED_IN_TURN = 8
TREES_COUNTED_OF_MANY = 3
MOST_SIDE_BY_SIDE = 4
# Further down the table, only a group that is kept has a step.
ROWS_TAKEN_IN_TURN = 40
MOST_OPTIONS = 3


@dataclass(frozen=True)
class ConsensusSettings(Settings):
    rule: str = one_of("majority", words.TITLES, "which groups are kept", label="Rule")
    by: str | None = one_of(None, ("clades", "splits"), "what to count; clades if all are rooted")
    burn_in: int = bounded(0, 0, MOST_TREES_READ, "how many first trees to leave out", whole=True)


@dataclass(frozen=True)
class GroupsTaken(Choices):
    taken: tuple[tuple[int, int], ...] = ()
    """Each row at which the user took another of tied groups, and that group's usual row."""


def _table_of(given: Trees, settings: ConsensusSettings) -> GroupTable:
    if len(given.labels) > MOST_TAXA:
        raise InputError(
            f"A consensus takes up to {MOST_TAXA:,} taxa, and these trees have"
            f" {len(given.labels):,}. Leave some out with trees.without(…)."
        )
    if settings.burn_in >= len(given):
        raise InputError(
            f"A burn_in of {settings.burn_in:,} leaves none of the {len(given):,} trees. Use less."
        )
    trees = given[settings.burn_in :]
    rooted = settings.by == "clades" if settings.by else all(tree.rooted for tree in trees)
    return GroupTable(trees, rooted)


class ConsensusWalk(Walk):
    style = NumberStyle(places=1, prefers_fractions=False, is_exact=False, whole_digits=3)
    settings: ConsensusSettings

    def __init__(
        self,
        given: Trees,
        settings: ConsensusSettings,
        counted_already: GroupTable | None = None,
        choices: GroupsTaken = GroupsTaken(),
    ) -> None:
        self.given, self.settings, self.choices = given, settings, choices
        self.groups = _table_of(given, settings) if counted_already is None else counted_already
        self.numbers = GroupNumbers(self.groups)
        self.result = Consensus(self.groups, settings.rule, choices.taken)
        self.title = words.TITLES[settings.rule]
        self.notes = (*given.notes, *words.notes(self.result, settings.burn_in))

    @cached_property
    def tree(self) -> Tree:
        tree = self.numbers.labelled(self.numbers.tree_of(self.result.kept))
        return replace(tree, notes=tuple(words.about_ties(self.result)))

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    @property
    def recipe(self) -> Recipe:
        return Recipe("consensus", {"trees": self.given}, self.settings, self.choices)

    @property
    def summary(self) -> str:
        kept, trees = len(self.result.kept), counted(len(self.groups.trees), "tree")
        said = f"Kept {kept:,} of the {counted(len(self.groups), self.numbers.noun)} in {trees}."
        return " ".join([said, *words.about_ties(self.result)])

    @property
    def is_small(self) -> bool:
        return len(self.groups.labels) <= MOST_TAXA_SENT_AHEAD

    def with_choices(self, choices: GroupsTaken) -> Self:
        return type(self)(self.given, self.settings, self.groups, choices)

    def with_setting(self, name: str, value: Any) -> Self:
        if name != "rule":
            return super().with_setting(name, value)
        return type(self)(self.given, replace(self.settings, rule=value), self.groups)

    def same_place(self, before: Walk, position: int) -> int:
        return len(self) - 1 if position == len(before) - 1 else min(position, len(self) - 1)

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is that of an option, or the names in a tied group."""
        row, table = self._steps[position][1], self.groups
        rivals = [] if row is None else self.result.rivals.get(self.result.rows[row], [])
        if row is None or not rivals:
            raise InputError("There is nothing to choose here. Go to a step that tells of a tie.")
        if not isinstance(choice, int):
            choice = table.ranked.index(words.group_named(choice, rivals, self.numbers))
        earlier = tuple(move for move in self.choices.taken if move[0] < row)
        walk = self.with_choices(GroupsTaken(earlier))
        if choice in range(len(table)) and walk.result.rows[row] == table.ranked[choice]:
            return walk
        return self.with_choices(GroupsTaken((*earlier, (row, choice))))

    @cached_property
    def _counted_in_turn(self) -> int:
        count = len(self.groups.trees)
        return count if count <= MOST_TREES_COUNTED_IN_TURN else TREES_COUNTED_OF_MANY

    @cached_property
    def _steps(self) -> list[tuple[Callable[[], Step], int | None]]:
        """Each step, and the row of the table that it decides."""
        result = self.result
        counting = [partial(self._counting, at) for at in range(self._counted_in_turn)]
        rows = sorted({*range(min(result.seen, ROWS_TAKEN_IN_TURN)), *result.kept.values()})
        opening: list[Callable[[], Step]] = [self._opening, *counting, self._ranking]
        closing = [self._stopping] if result.seen < len(result.rows) else []
        return [
            *((step, None) for step in opening),
            *((partial(self._deciding, row), row) for row in rows),
            *((step, None) for step in (*closing, self._ending)),
        ]

    def __len__(self) -> int:
        return len(self._steps)

    def explain(self, position: int) -> Step:
        return self._steps[position][0]()

    @property
    def landmarks(self) -> Sequence[int]:
        return [1, 1 + self._counted_in_turn, len(self) - 1]

    def _opening(self) -> Step:
        shown = range(min(len(self.groups.trees), MOST_SIDE_BY_SIDE))
        prose = (words.opening(self.numbers, len(shown)),)
        panels = tuple(map(self.numbers.given_panel, shown))
        return Step("The trees", "Start", prose, panels, self.style)

    def _counting(self, at: int) -> Step:
        numbers, own = self.numbers, self.groups.groups_in(at)
        earlier = [each for tree in range(at) for each in sorted(self.groups.groups_in(tree))]
        groups = list(dict.fromkeys([*earlier, *sorted(own)]))
        new = own.difference(earlier)
        table = numbers.table_panel(
            groups,
            ["found so far"],
            lambda row: [numbers.found(groups[row], at + 1)],
            len(groups) - len(new) if new else 0,
        )
        marks: dict[str, Mark] = {
            numbers.found(group, at + 1).key: "new" if group in new else "chosen" for group in own
        }
        return Step(
            f"Count its {numbers.noun}s",
            f"Tree {at + 1:,} of {len(self.groups.trees):,}",
            (words.counting(numbers, at, len(own), len(new)),),
            (table, numbers.given_panel(at, is_marked=True)),
            self.style,
            marks=marks,
        )

    def _table(self, decided: int, around: int) -> TablePanel:
        """With the verdicts of the first `decided` rows."""
        numbers, result = self.numbers, self.result

        def cells(row: int) -> list[Quantity | str]:
            group = result.rows[row]
            verdict = "" if row >= decided else "✓" if group in result.kept else "✗"
            return [numbers.found(group), numbers.per_cent(group), verdict]

        return numbers.table_panel(result.rows, ["found", "%", "kept"], cells, around)

    @cached_property
    def _tip_order(self) -> tuple[str, ...]:
        labels = self.tree.labels
        return tuple(labels[node] for node in self.tree.preorder() if node < len(labels))

    def _grown(self, decided: int, fresh: Sequence[int] = ()) -> TreePanel:
        groups = [group for group, row in self.result.kept.items() if row < decided]
        return self.numbers.grown_panel(groups, self._tip_order, "The consensus so far", fresh)

    def _ranking(self) -> Step:
        is_all_counted = self._counted_in_turn == len(self.groups.trees)
        prose = (words.ranking(self.numbers, self.settings.rule, is_all_counted),)
        panels = self._table(0, 0), self._grown(0)
        featured = tuple(map(self.numbers.per_cent, self.result.rows[:1]))
        return Step("Commonest first", "The table", prose, panels, self.style, featured)

    def _about_row(self, row: int, title: str, prose: Prose, fresh: Sequence[int]) -> Step:
        group, numbers = self.result.rows[row], self.numbers
        decided = row + 1 if row < self.result.seen else len(self.groups)
        members = set(self.groups.names(self.groups.side(group)))
        share = numbers.per_cent(group)
        return Step(
            title,
            f"{numbers.noun.capitalize()} {row + 1:,} of {len(self.groups):,}",
            prose,
            (self._table(decided, row), self._grown(decided, fresh)),
            self.style,
            (share,),
            {share.key: "chosen"},
            {tip: "chosen" for tip, label in enumerate(self._tip_order) if label in members},
        )

    def _deciding(self, row: int) -> Step:
        result, numbers, group = self.result, self.numbers, self.result.rows[row]
        if (conflict := first_conflict(group, result.kept)) is not None:
            prose = words.conflict(numbers, group, conflict)
            return self._about_row(row, "It does not fit", prose, [conflict])
        before = max((each for each in result.kept.values() if each < row), default=-1)
        passed_over = row - max(before + 1, ROWS_TAKEN_IN_TURN)
        prose = words.keeping(numbers, result, group, max(passed_over, 0))
        rivals = result.rivals.get(group, [])[:MOST_OPTIONS]
        step = self._about_row(row, "A tie" if rivals else "Keep it", prose, [group])
        tied: dict[str, Mark] = {numbers.per_cent(each).key: "tied" for each in rivals}
        options = tuple(
            Option(f"Keep {numbers.spoken(each)} instead", self.groups.ranked.index(each))
            for each in rivals
        )
        return replace(step, marks={**step.marks, **tied}, options=options)

    def _stopping(self) -> Step:
        row = self.result.seen
        if self.settings.rule != "extended":
            return self._about_row(row, "Stop here", words.too_rare(self.numbers, self.result), ())
        step = self._deciding(row)
        is_last = row + 1 == len(self.groups)
        return step if is_last else replace(step, prose=(*step.prose, words.no_room(self.numbers)))

    def _ending(self) -> Step:
        panel = replace(self._grown(len(self.groups)), title="")
        prose = (words.ending(self.numbers, self.result),)
        return Step("The consensus", "Finish", prose, (panel,), self.style)
