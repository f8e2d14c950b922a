"""Trees as a file: a figure, or text for other programs."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.exports.nexus import to_nexus
from phylostep.exports.typesetting import as_pdf, as_png
from phylostep.formats.newick import to_newick
from phylostep.trees.arranging import arranged
from phylostep.views.figure.composition import compose
from phylostep.views.figure.options import FigureOptions
from phylostep.views.painting import ink
from phylostep.views.painting.ink import Drawing

MOST_TREES_DRAWN, HEADING, GAP = 24, 30, 16
CONVERTERS = {".png": as_png, ".pdf": as_pdf}


def _headed(drawing: Drawing, title: str) -> Drawing:
    heading = ink.text(11, HEADING / 2 + 4, ink.span(title, bold=True), 14)
    width = max(drawing.width, 22 + ink.BOLD_WIDENING * ink.width_of(title, 14))
    return Drawing(width, drawing.height + HEADING, heading + drawing.at(0, HEADING))


def _sheet(trees: Sequence[Tree], titles: Sequence[str], options: FigureOptions) -> Drawing:
    """Several trees stand in rows, each under its title."""
    if len(trees) == 1:
        return compose(trees[0], options).drawing()
    count = min(len(trees), MOST_TREES_DRAWN)
    titles = titles or [f"Tree {at + 1} of {len(trees):,}" for at in range(count)]
    panels = [_headed(compose(trees[at], options).drawing(), titles[at]) for at in range(count)]
    widest, across = max(each.width for each in panels), math.ceil(math.sqrt(count / 3))
    panels = [each._replace(width=widest) for each in panels]
    rows = [ink.arranged(panels[at : at + across], True, GAP) for at in range(0, count, across)]
    if count < len(trees):
        rows.append(_headed(Drawing(0, 8, ""), f"These are the first {count} of {len(trees):,}."))
    return ink.arranged(rows, False, GAP)


def tree_file(
    trees: Sequence[Tree], path: PurePath, keywords: Mapping[str, Any], titles: Sequence[str] = ()
) -> bytes:
    """In the format of the suffix. `keywords` are a figure's options."""
    options, suffix = FigureOptions.of(keywords), path.suffix.lower()
    if suffix in (".svg", *CONVERTERS):
        sheet = _sheet(trees, titles, options)
        title = f"A tree of {len(trees[0].labels):,} taxa" if len(trees) == 1 else "Trees"
        svg = ink.svg_file(sheet, title)
        return (
            svg if suffix == ".svg" else CONVERTERS[suffix](svg, title, sheet.width, sheet.height)
        )
    if suffix not in (".nwk", ".nex"):
        raise InputError(
            f"{path}: the suffix says what to save. Use .svg, .png or .pdf for a figure, or .nwk or"
            " .nex for other programs."
        )
    for name in sorted(keywords.keys() - {"ladderize"}):
        raise InputError(f'{path} cannot hold the option "{name}". Save as .svg, .png or .pdf.')
    if options.ladderize:
        trees = [arranged(tree, ladderize=True).tree for tree in trees]
    if suffix == ".nex":
        return to_nexus(trees, titles).encode()
    return "".join(f"{to_newick(tree)}\n" for tree in trees).encode()
