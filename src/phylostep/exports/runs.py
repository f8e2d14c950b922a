"""A run as JSON: its input, settings, choices and position. `api/load.py` reads it back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Number
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.json_text import Json
from phylostep.data.matrix import LARGEST_DISTANCE, DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.exports.codecs import CODECS, version_needed
from phylostep.exports.stored import expect, texts
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.bootstrap.lesson import BootstrapWalk
from phylostep.methods.checks.lesson import CheckWalk
from phylostep.methods.compare.lesson import TreeComparisonWalk
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.methods.farthest_first.lesson import FarthestFirstWalk
from phylostep.methods.fitch.lesson import FitchWalk
from phylostep.methods.fn_dbscan.lesson import FnDbscanWalk
from phylostep.methods.fuzzy_c_means.lesson import FuzzyCMeansWalk
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.mds.lesson import MdsWalk
from phylostep.methods.mds.samples import DescribedMatrix
from phylostep.methods.mds.walk import MapWalk
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.root.lesson import RootingWalk
from phylostep.methods.sankoff.lesson import SankoffWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.pipeline import OWNERS, YStrWalk
from phylostep.methods.ystr.trees import ClusterMatrix, ClusterTreeWalk
from phylostep.stepping.walk import Walk

FORMAT, VERSION = "phylostep-run", 2
MOST_NUMBERS = 10_000_000
MOST_BYTES = 30 * MOST_NUMBERS


def _tree(tree: Tree) -> Json:
    lengths = [str(each) if isinstance(each, Fraction) else each for each in tree.lengths]
    return {**CODECS["tree"][0](tree), "lengths": lengths}


def _read_length(saved: str | float | None) -> Number | None:
    # Fraction would also take an exponent, and work out 1e999999999.
    length = Fraction(*map(int, saved.split("/"))) if isinstance(saved, str) else saved
    expect(length is None or -LARGEST_DISTANCE <= length <= LARGEST_DISTANCE)
    return length


def _read_tree(saved: Json) -> Tree:
    tree = CODECS["tree"][1](saved)
    lengths = tuple(map(_read_length, saved["lengths"]))
    expect(len(lengths) == len(tree.parents))
    return replace(tree, lengths=lengths)  # type: ignore[no-any-return]


def _markers(numbers: MarkerNumbers) -> Json:
    table = CODECS["haplotypes"][0](numbers.table) | {"columns": dict(numbers.table.columns)}
    return {**table, "rates": dict(numbers.own_rates or {})}


def _read_markers(saved: Json) -> tuple[Haplotypes, dict[str, float]]:
    columns = {name: texts(cells) for name, cells in saved["columns"].items()}
    expect(all(len(cells) == len(saved["labels"]) for cells in columns.values()))
    return replace(CODECS["haplotypes"][1](saved), columns=columns), saved["rates"]


# Unlike an exercise, a run needs its trees' lengths and its table's other columns.
RUN_CODECS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = CODECS | {
    "tree": (_tree, _read_tree),
    "second tree": (_tree, _read_tree),
    "markers": (_markers, _read_markers),
}


class Recipe(NamedTuple):
    method: str
    data: dict[str, Any]
    """By the names of `RUN_CODECS`."""
    settings: Json
    """With the user's choices. They tell apart any two walks of one method on the same data."""


def _on(matrix: DistanceMatrix, method: str, **settings: Any) -> Recipe:
    """Distances made from haplotypes are stored as those, since their worked lines need them."""
    if isinstance(matrix, ClusterMatrix):
        settings["cluster"] = {"number": matrix.number, "inside": matrix.inside.tolist()}
        return _on(matrix.whole.matrix, method, **settings)
    if isinstance(matrix, DescribedMatrix) and matrix.derive:
        numbers = matrix.derive.__self__  # type: ignore[attr-defined]
        return Recipe(method, {"markers": numbers}, settings | {"weights": numbers.weights.scheme})
    return Recipe(method, {"matrix": matrix}, settings)


def _joins(walk: JoiningWalk) -> Json:
    """The rounds, from 0, in which the user overruled the method."""
    return {
        "joins": [
            [round_, walk.names[join.left], walk.names[join.right]]
            for round_, join in enumerate(walk.history.joins)
            if (join.left, join.right) != join.lowest
        ]
    }


def _own_settings(walk: MapWalk) -> Json:
    own = {each.name: getattr(walk, each.name) for each in fields(walk) if each.name in OWNERS}
    return own | ({"centres": walk.first} if isinstance(walk, FarthestFirstWalk) else {})


MAP_METHODS = {
    MdsWalk: "mds",
    FarthestFirstWalk: "farthest_first",
    FuzzyCMeansWalk: "fuzzy_c_means",
    FnDbscanWalk: "fn_dbscan",
    YStrWalk: "ystr",
}


def _map(walk: MapWalk) -> Recipe:
    settings = {"dimensions": walk.samples.dimensions, "column": walk.column, "picked": walk.picked}
    if isinstance(walk, YStrWalk):
        for method in walk.methods.values():
            settings |= _own_settings(method)
        trees = [
            {"cluster": number, "notation": tree.notation.name, **_joins(tree)}
            for number, tree in sorted(walk.joined.items())
        ]
        changed = [tree for tree in trees if tree["joins"] or tree["notation"] != "r/D"]
        settings |= {"clustering": walk.clustering, "opened": walk.opened, "trees": changed}
    return _on(walk.samples.matrix, MAP_METHODS[type(walk)], **settings, **_own_settings(walk))


def recipe_of(walk: Walk) -> Recipe:
    settings: Json
    match walk:
        case NeighborJoiningWalk():
            settings = {"notation": walk.notation.name, **_joins(walk)}
            if isinstance(walk, ClusterTreeWalk):
                return _on(walk.history.matrix, "cluster_tree", column=walk.column, **settings)
            settings |= {"symbols": walk.symbols, "clamp_negative": walk.clamp}
            method = "bionj" if isinstance(walk, BionjWalk) else "nj"
            return _on(walk.history.matrix, method, **settings)
        case LinkageWalk():
            return _on(walk.history.matrix, walk.rule.name, **_joins(walk))
        case MapWalk():
            return _map(walk)
        case CheckWalk():
            method = f"check_{walk.wanted.adjective}"
            return _on(walk.building.history.matrix, method, tolerance=walk.tolerance)
        case DistancesWalk():
            return Recipe("distances", {"alignment": walk.alignment}, {"model": walk.model.name})
        case BootstrapWalk(result=result):
            settings = {"method": walk.method, "model": result.model.name, "seed": result.seed}
            settings["replicates"] = result.replicates
            return Recipe("bootstrap", {"alignment": result.alignment}, settings)
        case TreeComparisonWalk(given=(first, second)):
            data = {"tree": first, "second tree": second}
            return Recipe("compare", data, {"titles": walk.titles, "notes": walk.notes})
        case RootingWalk():
            settings = {"outgroup": walk.outgroup, "notes": walk.notes}
            return Recipe("root", {"tree": walk.given}, settings)
        case FitchWalk():
            return Recipe("fitch", {"tree": walk.tree, "alignment": walk.columns.alignment}, {})
        case SankoffWalk(costs=costs):
            table = {} if costs.name else {"costs": costs.units / (costs.units_in_one or 1)}
            scored = {"tree": walk.tree, "alignment": walk.columns.alignment, **table}
            return Recipe("sankoff", scored, {"preset": costs.name})
        case SearchWalk(search=search):
            settings = {"search": search.name, "seed": search.seed, "rounds": search.rounds}
            settings |= {"max_trees": search.stepwise.most_trees, "collapse": walk.collapse}
            settings["decisions"] = search.stepwise.forks
            return Recipe("parsimony", {"alignment": walk.columns.alignment}, settings)
    raise TypeError(f"{walk.title} has no recipe.")


def as_bytes(value: object) -> bytes:
    import orjson

    def plain(other: Any) -> object:
        return tuple(other) if isinstance(other, tuple) else float(other)

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def run_json(walk: Walk, position: int) -> bytes:
    method, data, settings = recipe_of(walk)
    for each in data.values():
        cells: Any = each.codes if isinstance(each, Alignment) else getattr(each, "values", ())
        if np.size(cells) > MOST_NUMBERS:
            raise InputError(
                f"This run's input has {np.size(cells):,} cells, and a saved run holds up to"
                f" {MOST_NUMBERS:,}. Keep the input file, and save the result as .nwk or .csv."
            )
    written = {name: RUN_CODECS[name][0](each) for name, each in data.items()}
    heading = {"format": FORMAT, "version": version_needed(data), "method": method}
    return as_bytes(heading | {"position": position, "settings": settings, "data": written})


def is_same_work(one: bytes, other: bytes) -> bool:
    """Whether two saved runs are of one method on the same input."""
    import orjson

    try:
        runs = orjson.loads(one), orjson.loads(other)
        return all(runs[0][key] == runs[1][key] for key in ("format", "version", "method", "data"))
    except (ValueError, LookupError, TypeError):
        return False
