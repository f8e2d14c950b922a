"""The steps of branch and bound, and its search tree at each of them."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.data.wording import counted, listed
from phylostep.methods.parsimony.exact import Proof
from phylostep.methods.parsimony.pruning import Pruning, Trial
from phylostep.methods.parsimony.pruning_numbers import PruningNumbers, TreeCounts
from phylostep.methods.parsimony.scored_tree import ScoredTree
from phylostep.methods.scoring.columns import WHOLE_NUMBERS
from phylostep.stepping.panels import Mark, TreePanel
from phylostep.stepping.search_tree import Box, Fate, Level, SearchTreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.trees.topology import places_on

STAGE = "Branch and bound"
BOXES_A_ROW, LONG_BOXES_A_ROW = 15, 10


class Moment(NamedTuple):
    done: int
    """How many visits have been decided."""
    record: Trial | None
    """As in a visit."""
    current: Trial


def opening(start: ScoredTree, source: str, counts: TreeCounts) -> Step:
    score = start.score()
    prose = (
        f"{source} scores ",
        score,
        ": that is the bound to beat. We now grow all ",
        counts.possible,
        " trees, a taxon at a time. Adding a taxon never lowers a score, so a partial tree that"
        " must go over the bound is cut, with every tree that would grow from it.",
    )
    panels = (start.panel(f"The bound: score {start.value}"),)
    return Step("The bound to beat", STAGE, prose, panels, WHOLE_NUMBERS, (score,))


def _the_count(counts: TreeCounts) -> Prose:
    partial_trees = " partial tree and " if counts.partial.value == 1 else " partial trees and "
    prose: Prose = ("It scored ", counts.partial, partial_trees, counts.complete, " of the ")
    if not counts.spared.value:
        return *prose, counts.possible, " complete ones: these data let it cut nothing."
    return *prose, counts.possible, " complete ones, and was spared the other ", counts.spared, "."


def summing_up(proof: Proof, counts: TreeCounts) -> Step:
    """For a search too large to follow."""
    prose: Prose = ("This search is too large to follow tree by tree. ", *_the_count(counts))
    if proof.score < proof.start.score:
        prose += (f" On the way the bound fell from {proof.start.score} to {proof.score}.",)
    if proof.capped:
        prose += (" Once the list of equally good trees was full, ties were cut too.",)
    prose += (f" So no tree scores less than {proof.score}.",)
    panels = (counts.panel(),)
    return Step("The search in sum", STAGE, prose, panels, WHOLE_NUMBERS, (counts.spared,))


class PruningSteps:
    def __init__(self, pruning: Pruning) -> None:
        self.pruning, self.visits = pruning, pruning.visits

    @cached_property
    def numbers(self) -> PruningNumbers:
        return PruningNumbers(self.pruning)

    @cached_property
    def _turns(self) -> dict[Trial, int]:
        return {visit.trial: turn for turn, visit in enumerate(self.visits)}

    @property
    def steps(self) -> list[Callable[[], Step]]:
        steps: list[Callable[[], Step]] = []
        for turn, visit in enumerate(self.visits):
            steps.append(partial(self._going_on if visit.trial.offspring else self._cut, turn))
            if visit.better:
                steps.append(partial(self._better, turn, visit.better))
        return [*steps, self.closing]

    def _fate(self, trial: Trial, moment: Moment) -> Fate:
        if trial.taxa == self.pruning.n_taxa:
            return "worse" if trial.score > self.numbers.bound(moment.record).value else "best"
        if self._turns[trial] >= moment.done:
            return "waiting"
        return "grown" if trial.offspring else "cut"

    def _rows(self, moment: Moment) -> Iterator[dict[Trial, float]]:
        """For each size of tree, where those on show stand across the search tree.

        The small sizes have room for every family. Below them, only the current path is open.
        """
        row, possible = {self.visits[0].trial: 0.5}, 1
        path = moment.current.path
        for taxa in range(3, self.pruning.n_taxa):
            yield row
            size = places_on(taxa)
            possible *= size
            has_room = possible <= self._slots
            pitch = 1 / (possible if has_room else self._slots)
            half = size * pitch / 2
            row = {
                trial: min(max(x, half), 1 - half) - half + (at + 0.5) * pitch
                for parent, x in row.items()
                if self._turns[parent] < moment.done and (has_room or parent in path)
                for at, trial in enumerate(parent.offspring)
            }
        yield row

    @property
    def _slots(self) -> int:
        most = BOXES_A_ROW if self.pruning.start < 100 else LONG_BOXES_A_ROW
        return max(most, places_on(self.pruning.n_taxa - 1))

    def search_tree(self, moment: Moment) -> SearchTreePanel:
        numbers, path, levels = self.numbers, moment.current.path, []
        above: list[Trial] = []
        for taxa, row in enumerate(self._rows(moment), 3):
            boxes = []
            for trial, x in row.items():
                fate = self._fate(trial, moment)
                parent = above.index(trial.parent) if trial.parent else None
                spared = numbers.spared(trial) if fate == "cut" else None
                boxes.append(Box(numbers.score(trial), x, parent, fate, spared, trial in path))
            name = f"+ {numbers.taxon(taxa - 1)}" if taxa > 3 else "first three"
            to_come = numbers.to_come(taxa) if self.pruning.to_come[taxa] else None
            levels.append(Level(name, boxes, to_come))
            above = list(row)
        return SearchTreePanel("Search tree", numbers.bound(moment.record), levels, self._slots)

    def drawn(self, trial: Trial, with_offspring: bool = False) -> TreePanel:
        numbers, tree = self.numbers, self.numbers.tree(trial)
        notes = [
            tree.note(numbers.group(each), numbers.score(each), None)
            for each in trial.offspring
            if with_offspring
        ]
        kind = "Complete" if trial.taxa == self.pruning.n_taxa else "Partial"
        newest = [trial.taxa - 1] if trial.parent else []
        return tree.panel(f"{kind} tree: score {trial.score}", newest, notes)

    def step(
        self,
        title: str,
        moment: Moment,
        prose: Prose = (),
        featured: tuple[Quantity, ...] = (),
        with_offspring: bool = False,
    ) -> Step:
        trial = moment.current
        panels = self.search_tree(moment), self.drawn(trial, with_offspring)
        marks: dict[str, Mark] = {self.numbers.score(trial).key: "chosen"}
        newest: dict[int, Mark] = {trial.taxa - 1: "new"} if trial.parent else {}
        return Step(title, STAGE, prose, panels, WHOLE_NUMBERS, featured, marks, newest)

    def _weighed(self, turn: int) -> Prose:
        """The tree's score against the bound, up to the words "so"."""
        numbers, visit = self.numbers, self.visits[turn]
        trial, bound, least = (
            visit.trial,
            numbers.bound(visit.record),
            numbers.at_least(visit.trial),
        )
        prose: Prose = (f"With {numbers.name(trial)} the score is ", numbers.score(trial))
        if self.pruning.to_come[trial.taxa]:
            prose += (", and with ", numbers.to_come(trial.taxa), " sure to come, at least ", least)
        if least.value == bound.value:
            return *prose, ". That only equals the bound, ", bound, ", and may end in a tie, so"
        how = "under" if trial.offspring else "over"
        return *prose, f". That is {how} the bound, ", bound, ", so"

    def _first(self) -> Prose:
        numbers, first = self.numbers, self.visits[0].trial
        prose: Prose = (
            "The most different taxa come first, so that scores rise early:"
            f" {listed(numbers.labels[:3])} have one tree, of score ",
            numbers.score(first),
            ". ",
        )
        if self.pruning.to_come[3]:
            nouns = numbers.columns.alignment.nouns
            prose += (
                f"Later taxa bring {nouns.letter}s that these lack, so ",
                numbers.to_come(3),
                " more must come wherever they go; counting that lets us cut sooner. ",
            )
        return *prose, "Now"

    def _going_on(self, turn: int) -> Step:
        numbers, visit = self.numbers, self.visits[turn]
        trial, taxon = visit.trial, numbers.taxon(visit.trial.taxa)
        prose = self._weighed(turn) if turn else self._first()
        prose += (f" we try {taxon} on each of its {len(trial.offspring)} branches.",)
        if trial.taxa + 1 == self.pruning.n_taxa:
            bound = numbers.bound(visit.record).value
            if visit.better:
                prose += (" That makes complete trees, and the best beats the bound.",)
            elif ties := sum(each.score == bound for each in trial.offspring):
                prose += (
                    f" Of these complete trees, {counted(ties, 'ties', 'tie')} with the bound.",
                )
            else:
                prose += (" All these complete trees are over the bound.",)
        moment, featured = Moment(turn + 1, visit.record, trial), (numbers.at_least(trial),)
        return self.step(f"Go on: add {taxon}", moment, prose, featured, with_offspring=True)

    def _cut(self, turn: int) -> Step:
        numbers, visit = self.numbers, self.visits[turn]
        spared = numbers.spared(visit.trial)
        prose = (*self._weighed(turn), " we cut here, and are spared ", spared, " complete trees.")
        moment = Moment(turn + 1, visit.record, visit.trial)
        return self.step("Cut", moment, prose, (numbers.at_least(visit.trial), spared))

    def _better(self, turn: int, better: Trial) -> Step:
        numbers, was = self.numbers, self.numbers.bound(self.visits[turn].record)
        prose = (
            f"With {numbers.name(better)}, a complete tree scores ",
            numbers.score(better),
            ", which beats ",
            was,
            ". That is the new bound, so from now on we can cut sooner.",
        )
        moment = Moment(turn + 1, better, better)
        return self.step("The bound falls", moment, prose, (numbers.score(better),))

    def closing(self) -> Step:
        counts, record = self.numbers.counts, self.pruning.record
        best = counted(len(self.pruning.best), "tree")
        prose: Prose = ("The search is over. ", *_the_count(counts))
        prose += (
            " So no tree scores less than ",
            self.numbers.bound(record),
            f", a score reached by {best}.",
        )
        panels = (
            counts.panel(),
            self.search_tree(Moment(len(self.visits), record, self.pruning.best[0])),
        )
        return Step("The count", STAGE, prose, panels, WHOLE_NUMBERS, (counts.spared,))
