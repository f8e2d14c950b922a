"""A run as JSON: its input, settings, choices and position. `api/load.py` reads it back."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.data.matrix import DistanceMatrix
from phylostep.exports.codecs import NonNegative, data_json, version_needed
from phylostep.exports.stored import Format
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
from phylostep.methods.ystr.pipeline import OWNERS, YStrWalk
from phylostep.methods.ystr.trees import ClusterMatrix, ClusterTreeWalk
from phylostep.stepping.walk import Walk

MOST_NUMBERS = 10_000_000
MOST_BYTES = 30 * MOST_NUMBERS


@dataclass
class StoredRun:
    method: str
    position: NonNegative
    settings: Json
    data: Json


RUN = Format("phylostep-run", 2, StoredRun, "a saved run", "Use a .json file made by run.save.")


class Recipe(NamedTuple):
    method: str
    data: dict[str, Any]
    """By the names of `CODECS`."""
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
    heading = {"format": RUN.name, "version": version_needed(data), "method": method}
    return as_bytes(heading | {"position": position, "settings": settings, "data": data_json(data)})


def is_same_work(one: bytes, other: bytes) -> bool:
    """Whether two saved runs are of one method on the same input."""
    import orjson

    try:
        runs = orjson.loads(one), orjson.loads(other)
        return all(runs[0][key] == runs[1][key] for key in ("format", "version", "method", "data"))
    except (ValueError, LookupError, TypeError):
        return False
