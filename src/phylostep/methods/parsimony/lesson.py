"""A whole search: addition, NNI, any stronger search, and then the best trees."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.parsimony.decision_steps import DecisionSteps
from phylostep.methods.parsimony.ratchet import ROUNDS
from phylostep.methods.parsimony.results import Results
from phylostep.methods.parsimony.scored_tree import shape_panel
from phylostep.methods.parsimony.search import MOST_TREES_KEPT, SEARCHES, Search
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE, WHOLE_NUMBERS, Columns
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.settings import MOST_SEED, Settings, bounded, flag, one_of
from phylostep.stepping.step import Choice, Prose, Step
from phylostep.stepping.walk import PagePlan, Switch, Walk
from phylostep.trees.plateau import MOST_TREES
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
class SearchSettings(Settings):
    search: str = one_of("nni", SEARCHES, "how far to go")
    seed: int = bounded(0, 0, MOST_SEED, "for the ratchet", whole=True)
    rounds: int = bounded(ROUNDS, 1, 1_000_000, "of the ratchet", whole=True)
    max_trees: int = bounded(
        MOST_TREES, 1, MOST_TREES_KEPT, "how many equally good trees to keep", whole=True
    )
    collapse: bool = flag("remove branches of length 0")


@dataclass(frozen=True)
class Forks(Choices):
    decisions: tuple[tuple[int, int], ...] = ()
    """Each that the user took another way, and the option taken."""


@dataclass(frozen=True, eq=False, repr=False)
class SearchWalk(Walk):
    search: Search
    settings: SearchSettings = SearchSettings()

    title = "Maximum parsimony"
    style = WHOLE_NUMBERS

    def __post_init__(self) -> None:
        object.__setattr__(self, "notes", self.columns.notes)

    @classmethod
    def start(cls, alignment: Alignment, settings: SearchSettings) -> Self:
        search = Search.of(
            alignment, settings.search, settings.seed, settings.rounds, settings.max_trees
        )
        return cls(search, settings)

    @property
    def recipe(self) -> Recipe:
        inputs = {"alignment": self.columns.alignment}
        return Recipe("parsimony", inputs, self.settings, Forks(self.search.stepwise.forks))

    def with_choices(self, choices: Forks) -> Self:
        search = self.search
        for decision, option in choices.decisions:
            option_at(option_at(search.stepwise.decisions, decision).scores, option)
            search = search.fork(decision, option)
        return replace(self, search=search)

    @property
    def summary(self) -> str:
        best = self.search.best
        proof = "proven best" if self.search.name == "exact" else "the best found"
        trees = counted(len(self.trees), "tree")
        if best.capped:
            return f"Score {int(best.score)} ({proof}), {trees} kept; there are more."
        return f"Score {int(best.score)} ({proof}), {trees}."

    @property
    def page_plan(self) -> PagePlan:
        """A ratchet must run again for every tie, so a page has it only if its run does."""
        return PagePlan(too_slow=[("search", "ratchet")], takes_ties=self.search.name != "ratchet")

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.search.patterns)

    @cached_property
    def decisions(self) -> DecisionSteps:
        return DecisionSteps(self.search.stepwise, self.columns)

    @cached_property
    def results(self) -> Results:
        return Results(self.search, self.settings.collapse, self.columns.unit)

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
        return steps + [(step, None) for step in self.results.steps]

    def __len__(self) -> int:
        return len(self._steps)

    def explain(self, position: int) -> Step:
        return self._steps[position][0]()

    def likeness(self, position: int) -> Hashable:
        """The settings bear only on what follows NNI."""
        if self._steps[position][1] is None:
            return super().likeness(position)
        return self.search.stepwise.forks, position

    @property
    def landmarks(self) -> list[int]:
        """Each taxon, the first swap, and the results."""
        first_swap = 2 + 2 * max(0, len(self.columns.alignment) - 3)
        return sorted({*range(2, first_swap + 1, 2), len(self) - len(self.results.steps)})

    @property
    def is_small(self) -> bool:
        taxa = len(self.columns.alignment)
        return (
            taxa <= MOST_TAXA_SENT_AHEAD
            and len(self) <= MOST_STEPS_SENT_AHEAD
            and self.columns.alignment.n_sites <= MOST_SITES_ONE_BY_ONE
        )

    @property
    def trees(self) -> Sequence[Tree]:
        return self.results.trees

    @property
    def switches(self) -> tuple[Switch, ...]:
        taxa, name = len(self.columns.alignment), self.search.name
        near = tuple(s for s in SEARCHES if taxa <= MOST_TAXA_TO_SWITCH[s] or s == name)
        empty = COLLAPSE if self.settings.collapse else KEEP_EMPTY
        collapsing = Switch("collapse", "Branches of length 0", empty, (KEEP_EMPTY, COLLAPSE))
        searching = Switch("search", "Search", _as_shown(name), tuple(map(_as_shown, near)))
        return (searching, collapsing) if len(near) > 1 else (collapsing,)

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "search":
            settings = replace(self.settings, search=value)
            return replace(self, search=self.search.called(settings.search), settings=settings)
        if name == "collapse":
            return replace(
                self, settings=replace(self.settings, collapse=value in (True, COLLAPSE))
            )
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
        return replace(self, search=self.search.fork(index, choice))

    def opening(self) -> Step:
        taxa = len(self.columns.alignment)
        prose = (
            f"We seek the tree that needs the fewest {self.columns.unit}s. For {taxa:,} taxa there "
            f"{'are ' + count_of_trees(taxa) + ' trees' if taxa > 3 else 'is only one'}. ",
            *self.columns.introduction(),
        )
        star = tree_of_splits(frozenset(), self.columns.alignment.labels)
        panel = self.columns.panel([self.columns.informative])
        return Step(
            "The data",
            "Start",
            prose,
            (panel, shape_panel(star, taxa, "No groups yet")),
            self.style,
        )

    def verdict(self) -> Step:
        """Where NNI stopped, beside any better tree that is known."""
        search = self.search
        stuck = self.decisions.tree_before(len(search.stepwise.decisions))
        finder, best = search.second_opinion
        score, panels = stuck.score(), [stuck.panel(f"Where NNI stopped: score {stuck.value}")]
        prose: Prose = ("No swap at any branch improves on ", score, ", so NNI stops. ")
        title, featured = "No swap helps", [score]
        if best.score < stuck.value:
            better = self.decisions.scored(best.topologies[0], "better", best.score)
            differing = branches_not_in(better.tree, stuck.tree)
            panels.append(better.panel(f"A better tree: score {best.score}", differing))
            featured.append(better.score("score(better tree)"))
            title = "Stuck in a local optimum"
            prose += (f"Yet {self._described(finder)} reaches ", featured[1], ".")
            if not search.stepwise.best.capped:
                prose += (" NNI cannot get there, because every way leads through a worse tree.",)
        elif finder == "exact":
            trees = count_of_trees(len(self.columns.alignment))
            prose += (f"An exact search proves that none of the {trees} trees is better.",)
        elif finder == "nni":
            prose += ('A better tree may lie further off: the search "ratchet" would look for it.',)
        else:
            prose += (f"Nor does {self._described(finder)} find better, though that is no proof.",)
        return Step(title, "End of the search", prose, tuple(panels), self.style, tuple(featured))

    def _described(self, search: str) -> str:
        return {
            "spr": "SPR, which tries every subtree on every branch,",
            "ratchet": "the ratchet, which shakes the search loose by reweighting the "
            f"{self.columns.alignment.noun}s,",
            "exact": "an exact search, which rules out all other trees,",
        }[search]
