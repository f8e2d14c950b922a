"""Opening a saved run, by doing again what `exports/runs.py` wrote down."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from phylostep.api import clustering, questions
from phylostep.api.joining import METHODS, NeighborJoiningRun
from phylostep.api.parsimony import ParsimonyRun, ScoringRun, fitch, parsimony, tree_and_columns
from phylostep.api.sequences import distances
from phylostep.api.ystr import ystr
from phylostep.data.json_text import Json
from phylostep.exports.codecs import Texts, data_from
from phylostep.exports.stored import checked
from phylostep.formats.sources import as_source
from phylostep.methods.compare.lesson import TreeComparisonWalk
from phylostep.methods.mds.samples import Samples
from phylostep.methods.sankoff.costs import Costs, preset
from phylostep.methods.sankoff.lesson import SankoffWalk
from phylostep.methods.ystr.numbers import MarkerNumbers
from phylostep.methods.ystr.trees import ClusterMatrix, ClusterTreeWalk
from phylostep.views.frames import encode_frames


def _matrix(data: Json, settings: Json) -> Any:
    if "matrix" in data:
        return data["matrix"]
    table, rates = data["markers"]
    matrix = MarkerNumbers(table, settings.pop("weights"), rates).described
    if cluster := settings.pop("cluster", None):
        matrix = ClusterMatrix.of(Samples(matrix), cluster["number"], np.array(cluster["inside"]))
    return matrix


def _joined(walk: Any, joins: list[Any]) -> Any:
    for round_, *pair in joins:
        walk = walk.choose(walk.landmarks[round_], pair)
    return walk


def _with_centres(walk: Any, centres: list[int]) -> Any:
    """Each is checked to be among the farthest, as it was when the user chose it."""
    for count in range(2, len(centres) + 1):
        step, first = ("pair", 0) if count == 2 else (("centre", count - 1), count - 1)
        walk = walk.choose(walk.positions[step], walk.names_of(centres[first:count]))
    return walk


def _map(method: str, data: Json, settings: Json) -> Any:
    column, picked = settings.pop("column"), settings.pop("picked")
    centres = settings.pop("centres", [])
    run: Any
    if method == "ystr":
        (table, rates), opened = data["markers"], settings.pop("opened")
        trees = settings.pop("trees")
        run = ystr(table, rates=rates, **settings)
        first = _with_centres(run.steps.methods["farthest-first"], centres)
        walk = replace(run.steps, methods={**run.steps.methods, "farthest-first": first})
        for tree in trees:
            noted = walk.tree_walk(tree["cluster"]).with_setting("notation", tree["notation"])
            walk.joined[tree["cluster"]] = _joined(noted, tree["joins"])
        walk = walk if opened is None else walk.with_setting("cluster", opened)
    else:
        matrix, dimensions = _matrix(data, settings), settings.pop("dimensions")
        run = getattr(clustering, method)(matrix, **settings)
        walk = _with_centres(replace(run.steps, samples=Samples(matrix, dimensions)), centres)
    for sample in reversed(picked):
        walk = walk.with_setting("sample", walk.samples.names[sample])
    return type(run)(walk.with_setting("column", column))


def _run(method: str, data: Json, settings: Json) -> Any:
    run: Any
    match method:
        case _ if method in METHODS:
            joins = settings.pop("joins")
            run = METHODS[method][1](_matrix(data, settings), **settings)
            return type(run)(_joined(run.steps, joins))
        case "cluster_tree":
            tree = ClusterTreeWalk.on(_matrix(data, settings), settings["column"])
            noted = tree.with_setting("notation", settings["notation"])
            return NeighborJoiningRun(_joined(noted, settings["joins"]))
        case "mds" | "farthest_first" | "fuzzy_c_means" | "fn_dbscan" | "ystr":
            return _map(method, data, settings)
        case "check_additive" | "check_ultrametric":
            return getattr(questions, method)(_matrix(data, settings), **settings)
        case "distances":
            return distances(data["alignment"], **settings)
        case "bootstrap":
            return questions.bootstrap(data["alignment"], **settings)
        case "compare":
            titles = checked(tuple[str, str], settings["titles"])
            compared = TreeComparisonWalk(data["tree"], data["second tree"], titles)
            compared.notes = checked(Texts, settings.get("notes", []))
            return questions.ComparisonRun(compared)
        case "root":
            run = questions.root(data["tree"], settings["outgroup"])
            run.steps.notes = checked(Texts, settings["notes"])
            return run
        case "fitch":
            return fitch(data["tree"], data["alignment"])
        case "sankoff":
            shape, columns = tree_and_columns(data["tree"], data["alignment"])
            name, rows = settings["preset"], columns.alignment
            costs = preset(name, rows) if name else Costs.of(data["costs"], rows.states)
            return ScoringRun(SankoffWalk(shape, columns, costs))
        case "parsimony":
            decisions = settings.pop("decisions")
            walk = parsimony(data["alignment"], **settings).steps
            for decision, option in decisions:
                walk = replace(walk, search=walk.search.fork(decision, option))
            return ParsimonyRun(walk)
    raise LookupError(method)


def load(path: str | PathLike[str] | bytes) -> Any:
    """The run that `run.save("run.json")` saved, with its settings, choices, edits and position."""
    from phylostep.exports import runs

    source = as_source(path if isinstance(path, bytes) else Path(path))
    assert source
    text = source.whole(runs.MOST_BYTES)
    with runs.RUN.opened(text, source.name) as saved:
        run = _run(saved.method, data_from(saved.data), saved.settings)
        run.go_to(saved.position)
        # Steps are made lazily, so damage must be looked for.
        encode_frames(run.steps, {0, run.position, len(run.steps) - 1})
        return run
