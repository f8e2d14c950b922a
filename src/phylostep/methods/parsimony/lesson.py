"""A whole search: addition, NNI, any stronger search, and then the best trees."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.parsimony.decision_steps import DecisionSteps
from phylostep.methods.parsimony.pruning_numbers import TreeCounts
from phylostep.methods.parsimony.pruning_steps import PruningSteps, opening, summing_up
from phylostep.methods.parsimony.results import Results
from phylostep.methods.parsimony.search import SEARCHES, Search, SearchSettings
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE, WHOLE_NUMBERS, Columns
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.step import Choice, Prose, Step
from phylostep.stepping.walk import PagePlan, Switch, Walk
from phylostep.trees.showing import shape_panel
from phylostep.trees.splits import branches_not_in, tree_of_splits
from phylostep.trees.stepwise import Placement, Swap
from phylostep.trees.topology import count_of_trees

MOST_TAXA_SENT_AHEAD = 10
MOST_STEPS_SENT_AHEAD = 80
# Up to these sizes a search is quick enough to be one click away.
MOST_TAXA_TO_SWITCH = {"nni": 60, "spr": 60, "ratchet": 60, "exact": 12}
KEEP_EMPTY, COLLAPSE = "keep zeros", "collapse zeros"


def _as_shown(search: str) -> str:
    return search.upper() if search in ("nni", "spr") else search


@dataclass(frozen=True)
class Forks(Choices):
    decisions: tuple[tuple[int, int], ...] = ()
    """Each that the user took another way, and the option taken."""


class SearchWalk(Walk):
    title = "Maximum parsimony"
    style = WHOLE_NUMBERS
    has_counts_for_lengths = True
    settings: SearchSettings

    def __init__(self, search: Search) -> None:
        self.search, self.settings = search, search.settings
        self.alignment, self.columns = search.patterns.alignment, Columns(search.patterns)
        self.notes, self.taxa = self.columns.notes, len(self.alignment)
        self.decisions = DecisionSteps(search.stepwise, self.columns)

    @property
    def recipe(self) -> Recipe:
        forks = Forks(self.search.stepwise.forks)
        return Recipe("parsimony", {"alignment": self.alignment}, self.settings, forks)

    def with_choices(self, choices: Forks) -> Self:
        search = self.search
        for decision, option in choices.decisions:
            option_at(option_at(search.stepwise.decisions, decision).scores, option)
            search = search.fork(decision, option)
        return type(self)(search)

    @property
    def summary(self) -> str:
        best = self.search.best
        proof = "proven best" if self.settings.search == "exact" else "the best found"
        trees = counted(len(self.trees), "tree")
        if best.capped:
            return f"Score {int(best.score)} ({proof}), {trees} kept; there are more."
        return f"Score {int(best.score)} ({proof}), {trees}."

    @property
    def page_plan(self) -> PagePlan:
        """A ratchet must run again for every tie, so a page has it only if its run does."""
        is_ratchet = self.settings.search == "ratchet"
        return PagePlan(too_slow=[("search", "ratchet")], takes_ties=not is_ratchet)

    @cached_property
    def results(self) -> Results:
        return Results(self.search, self.columns.units)

    @cached_property
    def _steps(self) -> list[tuple[Callable[[], Step], int | None]]:
        """Each step, and the decision that is open at it."""
        steps: list[tuple[Callable[[], Step], int | None]]
        steps = [(self.opening, None), (self.decisions.first_tree, None)]
        for index, decision in enumerate(self.search.stepwise.decisions):
            if isinstance(decision, Placement):
                steps.append((partial(self.decisions.try_places, index, decision), index))
                steps.append((partial(self.decisions.place, index, decision), index))
            elif isinstance(decision, Swap):
                steps.append((partial(self.decisions.try_swaps, index, decision), index))
        if self.search.stepwise.decisions:
            steps.append((self.verdict, None))
        return steps + [(step, None) for step in (*self._bounding, *self.results.steps)]

    @cached_property
    def pruning(self) -> PruningSteps | None:
        pruning = self.search.pruning
        return PruningSteps(pruning) if pruning else None

    @cached_property
    def _bounding(self) -> list[Callable[[], Step]]:
        """The steps of branch and bound."""
        if self.pruning:
            return [self.first_bound, *self.pruning.steps]
        proof = self.search.proof
        return (
            [self.first_bound, partial(summing_up, proof, TreeCounts(proof.effort))]
            if proof
            else []
        )

    @cached_property
    def _bounding_at(self) -> range:
        end = len(self) - len(self.results.steps)
        return range(end - len(self._bounding), end)

    @cached_property
    def stored_order(self) -> Sequence[int]:
        """A saved run numbers the steps of branch and bound after the results."""
        bounding = self._bounding_at
        return [*range(bounding.start), *range(bounding.stop, len(self)), *bounding]

    def same_place(self, before: Walk, position: int) -> int:
        """The results stay in view when branch and bound comes or goes before them."""
        assert isinstance(before, SearchWalk)
        old, new = before._bounding_at, self._bounding_at
        if position >= old.stop:
            return position - old.stop + new.stop
        return new.stop if position in old and not new else position

    def __len__(self) -> int:
        return len(self._steps)

    def explain(self, position: int) -> Step:
        return self._steps[position][0]()

    def likeness(self, position: int) -> Hashable:
        """The settings bear only on what follows NNI, and that only by its score on the pruning."""
        if self.pruning and position in self._bounding_at[1:]:
            return id(self.pruning.pruning), "pruning", position - self._bounding_at.start
        if self._steps[position][1] is None:
            return super().likeness(position)
        return self.search.stepwise.forks, position

    @property
    def landmarks(self) -> list[int]:
        """Each taxon, the first swap, branch and bound, and the results."""
        first_swap = 2 + 2 * max(0, self.taxa - 3)
        bounding = self._bounding_at
        return sorted({*range(2, first_swap + 1, 2), bounding.start, bounding.stop})

    @property
    def is_small(self) -> bool:
        return (
            self.taxa <= MOST_TAXA_SENT_AHEAD
            and len(self) <= MOST_STEPS_SENT_AHEAD
            and self.alignment.n_sites <= MOST_SITES_ONE_BY_ONE
        )

    @property
    def trees(self) -> Sequence[Tree]:
        return self.results.trees

    @property
    def switches(self) -> tuple[Switch, ...]:
        name = self.settings.search
        near = [s for s in SEARCHES if self.taxa <= MOST_TAXA_TO_SWITCH[s] or s == name]
        empty = COLLAPSE if self.settings.collapse else KEEP_EMPTY
        collapsing = Switch("collapse", "Branches of length 0", empty, (KEEP_EMPTY, COLLAPSE))
        searching = Switch("search", "Search", _as_shown(name), tuple(map(_as_shown, near)))
        return (searching, collapsing) if len(near) > 1 else (collapsing,)

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "search":
            return type(self)(self.search.called(value))
        if name == "collapse":
            settings = replace(self.settings, collapse=value in (True, COLLAPSE))
            return type(self)(replace(self.search, settings=settings))
        return super().with_setting(name, value)

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is the number of an option, or names as `DecisionSteps.option_named` takes."""
        index = self._steps[position][1]
        if index is None:
            raise InputError(
                "There is nothing to choose here. Go to a step that adds a taxon or tries swaps."
            )
        if not isinstance(choice, int):
            choice = self.decisions.option_named(index, [str(name) for name in choice])
        elif choice not in range(len(self.search.stepwise.decisions[index].scores)):
            raise InputError(f"This step has no option {choice}.")
        return type(self)(self.search.fork(index, choice))

    def opening(self) -> Step:
        trees = f"are {count_of_trees(self.taxa)} trees" if self.taxa > 3 else "is only one"
        said = f"We seek the tree that needs the fewest {self.columns.units}. "
        prose = (f"{said}For {self.taxa:,} taxa there {trees}. ", *self.columns.introduction())
        star = shape_panel(tree_of_splits(frozenset(), self.alignment.labels), "No groups yet")
        panels = self.columns.panel([self.columns.informative]), star
        return Step("The data", "Start", prose, panels, self.style)

    def verdict(self) -> Step:
        """Where NNI stopped, beside any better tree that is known."""
        search, finder = self.search, self.search.second_opinion
        stuck = self.decisions.tree_before(len(search.stepwise.decisions))
        best = search.best_by(finder)
        score, panels = stuck.score(), [stuck.panel(f"Where NNI stopped: score {stuck.value}")]
        prose: Prose = ("No swap at any branch improves on ", score, ", so NNI stops. ")
        title, featured = "No swap helps", [score]
        if self._bounding:
            prose += ("A better tree may lie further off: branch and bound will settle that.",)
        elif best.score < stuck.value:
            better = self.decisions.scored(best.topologies[0], "better", best.score)
            differing = branches_not_in(better.shape.tree, stuck.shape.tree)
            panels.append(better.panel(f"A better tree: score {best.score}", differing))
            featured.append(better.score("score(better tree)"))
            title = "Stuck in a local optimum"
            prose += (f"Yet {self._described(finder)} reaches ", featured[1], ".")
            if not search.stepwise.best.capped:
                prose += (" NNI cannot get there, because every way leads through a worse tree.",)
        elif finder == "exact":
            trees = count_of_trees(self.taxa)
            prose += (f"An exact search proves that none of the {trees} trees is better.",)
        elif finder == "nni":
            prose += ('A better tree may lie further off: the search "ratchet" would look for it.',)
        else:
            prose += (f"Nor does {self._described(finder)} find better, though that is no proof.",)
        return Step(title, "End of the search", prose, tuple(panels), self.style, tuple(featured))

    def first_bound(self) -> Step:
        proof, decisions = self.search.proof, self.decisions
        assert proof
        tree, source = decisions.tree_before(len(self.search.stepwise.decisions)), "NNI’s tree"
        if not self.pruning and proof.start.score != tree.value:
            tree = decisions.scored(proof.start.topologies[0], "first bound", proof.start.score)
            source = "A short ratchet’s tree" if proof.is_from_ratchet else "NNI’s earlier tree"
        return opening(tree, source, TreeCounts(proof.effort))

    def _described(self, search: str) -> str:
        return {
            "spr": "SPR, which tries every subtree on every branch,",
            "ratchet": "the ratchet, which shakes the search loose by reweighting the "
            f"{self.alignment.noun}s,",
            "exact": "an exact search, which rules out all other trees,",
        }[search]
