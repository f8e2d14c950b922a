"""The methods that can be practised: how each problem becomes an exercise, and how one is made."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.methods.distances.models import model_named
from phylostep.methods.distances.problems import for_distances
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.farthest_first.problems import for_farthest_first
from phylostep.methods.fitch.exercise import FitchExercise
from phylostep.methods.fitch.lesson import FitchWalk
from phylostep.methods.joining import drafts
from phylostep.methods.joining import problems as matrices
from phylostep.methods.joining.history import History
from phylostep.methods.linkage.exercise import LinkageExercise
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Linkage
from phylostep.methods.linkage.rules import LINKAGES
from phylostep.methods.mds.samples import MOST_SHOWN_WHOLE, Samples
from phylostep.methods.neighbor_joining.exercise import NeighborJoiningExercise
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import notation_named
from phylostep.methods.neighbor_joining.rule import NeighborJoining
from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.problems import for_searching
from phylostep.methods.parsimony.search import Search
from phylostep.methods.sankoff.costs import Costs, preset
from phylostep.methods.sankoff.exercise import SankoffExercise
from phylostep.methods.sankoff.lesson import SankoffWalk
from phylostep.methods.sankoff.problems import for_scoring
from phylostep.methods.scoring.columns import Columns
from phylostep.methods.scoring.given_tree import top_to_bottom
from phylostep.methods.ystr.exercise import YStrExercise
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.pipeline import YStrWalk
from phylostep.methods.ystr.problems import ROUND_RATES, for_ystr
from phylostep.stepping.walk import Walk
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.order import Order
from phylostep.trees.patterns import SitePatterns

SAMPLES_TAKEN = 5
Data = dict[str, Any]


@dataclass(frozen=True)
class Problem:
    method: str
    data: Data
    """Any of a matrix, an alignment, a tree, costs, haplotypes and rates, by those names."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values, which another problem of the same kind keeps."""

    def exercise(self) -> Exercise:
        build = subject_named(self.method).exercise
        for name in self.settings.keys() - signature(build).parameters.keys():
            raise InputError(f'Practice for "{self.method}" has no setting "{name}".')
        return build(**self.data, **self.settings)

    def another(self, order: Order) -> Problem:
        subject = subject_named(self.method)
        return replace(self, data=subject.make(order.checked(subject.twists), self.settings))


@dataclass(frozen=True)
class Subject:
    exercise: Callable[..., Exercise]
    make: Callable[[Order, Mapping[str, Any]], Data]
    twists: tuple[str, ...] = ()


def _nj(
    matrix: DistanceMatrix, notation: str = "r/D", symbols: Mapping[str, str] | None = None
) -> NeighborJoiningExercise:
    check_by_hand(len(matrix), "taxa", fewest=3)
    history = History(matrix, NeighborJoining())
    return NeighborJoiningExercise(
        NeighborJoiningWalk(history, notation_named(notation), symbols or {}, False)
    )


def _linkage(rule: Linkage, matrix: DistanceMatrix) -> LinkageExercise:
    check_by_hand(len(matrix), "taxa", fewest=3)
    return LinkageExercise(LinkageWalk(History(matrix, rule)))


def _joining(exercise: Any, draft: Any, twists: tuple[str, ...]) -> Subject:
    return Subject(
        exercise,
        lambda order, _: {"matrix": matrices.matrix_problem(order, draft, exercise)},
        twists,
    )


def _distances(alignment: Alignment, model: str = "p") -> Exercise:
    return DistancesExercise(DistancesWalk(alignment, model_named(model, alignment)))


def _fitch(tree: Tree, alignment: Alignment) -> Exercise:
    return FitchExercise(FitchWalk(top_to_bottom(tree), Columns(SitePatterns.of(alignment))))


def _sankoff(tree: Tree, alignment: Alignment, costs: Numbers | None = None) -> Exercise:
    table = preset("transitions", alignment) if costs is None else Costs.of(costs, alignment.states)
    return SankoffExercise(
        SankoffWalk(top_to_bottom(tree), Columns(SitePatterns.of(alignment)), table)
    )


def _scoring_data(*sites: int) -> Callable[[Order, object], Data]:
    def make(order: Order, _settings: object) -> Data:
        tree, alignment = for_scoring(order, order.by_difficulty(*sites))
        return {"tree": tree, "alignment": alignment}

    return make


def _search(alignment: Alignment) -> Exercise:
    check_by_hand(len(alignment), "taxa", 4, SearchExercise.most_taxa)
    return SearchExercise(SearchWalk(Search.of(alignment)))


def _ystr(
    haplotypes: Haplotypes, rates: Mapping[str, float], weights: str = "1/rate", a: float = 0.75
) -> Exercise:
    return YStrExercise.of(MarkerNumbers(haplotypes, weights, rates), a)


SUBJECTS = {
    "nj": _joining(_nj, drafts.additive_draft, drafts.NJ_TWISTS),
    **{
        rule.name: _joining(partial(_linkage, rule), drafts.clustered_draft, drafts.LINKAGE_TWISTS)
        for rule in LINKAGES
    },
    "distances": Subject(
        _distances,
        lambda order, settings: {
            "alignment": for_distances(order, settings.get("model") == "poisson")
        },
    ),
    "fitch": Subject(_fitch, _scoring_data(1, 3, 5)),
    "sankoff": Subject(_sankoff, _scoring_data(1, 1, 2)),
    "parsimony": Subject(_search, lambda order, _: {"alignment": for_searching(order)}),
    "ystr": Subject(
        _ystr,
        lambda order, _: {"haplotypes": for_ystr(order), "rates": ROUND_RATES},
    ),
    "farthest_first": Subject(
        lambda matrix, a=0.75: FarthestFirstExercise(FarthestFirstWalk(Samples(matrix), a=a)),
        lambda order, _: {"matrix": for_farthest_first(order)},
    ),
}


def subject_named(method: str) -> Subject:
    if method not in SUBJECTS:
        methods = listed([f'"{name}"' for name in SUBJECTS], most=len(SUBJECTS))
        raise InputError(f'There is no practice for "{method}". There is for {methods}.')
    return SUBJECTS[method]


def _few_of(table: Haplotypes) -> Haplotypes:
    """A table too large to work by hand gives a few of its samples, evenly spaced."""
    if len(table) <= MOST_SHOWN_WHOLE:
        return replace(table, columns={})
    rows = np.linspace(0, len(table) - 1, SAMPLES_TAKEN).astype(int).tolist()
    markers = tuple(marker.among(rows) for marker in table.markers)
    notes = (*table.notes, f"These are {len(rows)} of the {len(table):,} samples.")
    return Haplotypes(tuple(table.labels[row] for row in rows), markers, notes=notes)


def problem_in(walk: Walk) -> Problem:
    """A walk's input and settings, without the choices made in it."""
    match walk:
        case NeighborJoiningWalk() if type(walk.history.rule) is NeighborJoining:
            settings = {"notation": walk.notation.name, "symbols": walk.symbols}
            return Problem("nj", {"matrix": walk.history.matrix}, settings)
        case LinkageWalk():
            return Problem(walk.rule.name, {"matrix": walk.history.matrix})
        case DistancesWalk():
            return Problem("distances", {"alignment": walk.alignment}, {"model": walk.model.name})
        case FitchWalk():
            return Problem("fitch", {"tree": walk.tree, "alignment": walk.columns.alignment})
        case SankoffWalk():
            costs = walk.costs.units / (walk.costs.units_in_one or 1)
            return Problem(
                "sankoff", {"tree": walk.tree, "alignment": walk.columns.alignment, "costs": costs}
            )
        case SearchWalk():
            return Problem("parsimony", {"alignment": walk.columns.alignment})
        case FarthestFirstWalk():
            matrix = walk.samples.matrix
            plain = DistanceMatrix(matrix.labels, matrix.values, matrix.notes)
            return Problem("farthest_first", {"matrix": plain}, {"a": walk.a})
        case YStrWalk(numbers=numbers, methods={"farthest-first": FarthestFirstWalk(a=a)}):
            data = {"haplotypes": _few_of(numbers.table), "rates": dict(numbers.own_rates or {})}
            return Problem("ystr", data, {"weights": numbers.weights.scheme, "a": a})
    raise InputError(f"{walk.title} has no practice. These do: {listed(list(SUBJECTS), 20)}.")
