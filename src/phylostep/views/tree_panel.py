"""A tree for the browser: its geometry once, and for each step how much of it has grown."""

from dataclasses import asdict, replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.stepping.panels import Note, TreePanel
from phylostep.views.layout import LAYOUTS, cladogram, default_layout, scale_bar_length
from phylostep.views.painting.pies import slices
from phylostep.views.payload import Payload, name_of

MOST_BRANCH_NUMBERS = 50
MOST_NOTES = 500
MOST_TIPS_FULLY_LABELLED = 15
# Too short to see, as a share of the longest branch.
SPECK = 5e-4
# Longer names all round a tree leave its middle too small for the names of inner nodes.
LONGEST_IN_THE_ROUND = 8

_geometries: WeakKeyDictionary[Tree, dict[object, tuple[Json, str]]] = WeakKeyDictionary()


def encode_tree(panel: TreePanel, payload: Payload) -> Json:
    known = _geometries.setdefault(panel.tree, {})
    room = panel.shortest, panel.reach, panel.has_tall_rows
    variant = tuple(panel.names), panel.height_axis, panel.shape_only, *room, *panel.rows
    if variant not in known:
        geometry = _geometry(panel, payload)
        known[variant] = geometry, name_of(geometry)
    has_all = panel.numbers_matter or panel.tree.root <= MOST_BRANCH_NUMBERS
    numbered = _drawn_branches(panel) if has_all else panel.fresh[:MOST_BRANCH_NUMBERS]
    numbers = {node: panel.branch and panel.branch(node) for node in numbered}
    grips = {node: (name, panel.tree.lengths[node]) for node, name in panel.grips.items()}
    return (
        ({"grips": grips} if grips else {})
        | {
            "kind": "tree",
            "title": panel.title,
            "geometry": payload.part(*known[variant]),
            "loose": list(panel.loose),
            "star": panel.star,
            "numbersMatter": panel.numbers_matter,
            "fresh": list(panel.fresh),
            "numbers": {node: payload.number(each) for node, each in numbers.items() if each},
            "hasMoreLengths": bool(panel.branch) and not has_all,
            "boldNames": panel.bold_names,
            "notes": [_note(note, payload) for note in panel.notes[:MOST_NOTES]],
            "boxesToCome": [_note(note, payload) for note in panel.boxes_to_come],
            "notesLeftOut": max(0, len(panel.notes) - MOST_NOTES),
        }
        | ({"targets": list(map(asdict, panel.targets))} if panel.targets else {})
    )


def _note(note: Note, payload: Payload) -> Json:
    looks = {"isStacked": note.is_stacked, "pie": note.pie and list(map(list, slices(note.pie)))}
    return {name: look for name, look in looks.items() if look} | {
        "node": note.node,
        "cells": [payload.number(cell) for cell in note.cells],
        "headings": note.headings,
        "onBranch": note.on_branch,
        "option": note.option and asdict(note.option),
    }


def _drawn_branches(panel: TreePanel) -> list[int]:
    children = panel.tree.children
    branches = [child for top in panel.loose or [panel.tree.root] for child in children[top]]
    branches = [node for node in branches if node not in panel.loose]
    for node in branches:
        branches.extend(children[node])
    return branches


def _geometry(panel: TreePanel, payload: Payload) -> Json:
    tree = panel.tree
    empty = [node for node, length in enumerate(tree.lengths) if panel.shortest and length == 0]
    drawn = tree
    if empty:
        drawn = replace(tree, lengths=tuple(each or panel.shortest for each in tree.lengths))
    default = panel.shape_only or panel.layout or default_layout(drawn)
    has_long_names = max(map(len, tree.labels)) > LONGEST_IN_THE_ROUND
    if panel.bold_names and has_long_names and not panel.shape_only:
        default = "rectangular"
    is_fixed = panel.height_axis or panel.shape_only or panel.reach
    layouts, wishes = {}, {"reach": panel.reach, "hasTallRows": panel.has_tall_rows}
    for name in [default] if is_fixed else dict.fromkeys([default, *LAYOUTS]):
        if name in LAYOUTS:
            layout = LAYOUTS[name](_directed(drawn) if name == "unrooted" else drawn)
        else:
            layout = cladogram(drawn, list(panel.rows))
        x = layout.x.max() - layout.x if panel.height_axis else layout.x
        bar = None if panel.height_axis else scale_bar_length(tree, layout)
        if bar and all(isinstance(length, int) for length in tree.lengths[:-1]):
            bar = max(bar, 1)
        layouts[name] = {
            "x": _six_figures(x),
            "y": _six_figures(layout.y),
            "elbows": layout.elbows,
            "scaleBar": bar and {"length": bar, "text": f"{bar:g}"},
        } | {name: wish for name, wish in wishes.items() if wish}
    known = [None if node in panel.unknown else length for node, length in enumerate(tree.lengths)]
    style = payload.style
    has_fractions = style.is_exact and len(tree.labels) <= MOST_TIPS_FULLY_LABELLED
    return {
        "tips": len(tree.labels),
        "rooted": tree.rooted,
        "names": list(panel.names[: len(tree.parents)]),
        "parents": tree.parents,
        "negative": [node for node, length in enumerate(tree.lengths) if length and length < 0],
        "empty": empty,
        "shapeOnly": bool(panel.shape_only),
        "lengths": ["" if each is None else style.decimal(each) for each in known],
        "fractions": [
            "" if each is None else style.exact(each) or style.decimal(each) for each in known
        ]
        if has_fractions
        else None,
        "layouts": layouts,
        "heightAxis": panel.height_axis,
    }


def _directed(tree: Tree) -> Tree:
    """With a speck of length for each branch that has none, so that it points somewhere.

    The page lengthens short branches if their labels need the room.
    """
    speck = SPECK * max(abs(float(length or 0)) for length in tree.lengths)
    if not speck or len(tree.labels) > MOST_TIPS_FULLY_LABELLED:
        return tree
    return replace(tree, lengths=tuple(max(abs(float(each or 0)), speck) for each in tree.lengths))


def _six_figures(coordinates: NDArray[np.float64]) -> list[float]:
    return [float(f"{each:.6g}") for each in coordinates.tolist()]
