"""A tree on paper: how it is laid out, and how large."""

from dataclasses import replace

import numpy as np

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.json_text import Json
from phylostep.teaching.homework.brackets import tree_in_words
from phylostep.teaching.sheet import Picture
from phylostep.views.layout import TreeLayout, cladogram, rectangular, unrooted
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.marks import MILLIMETRE, Pen, cropped
from phylostep.views.painting.painter import Painter

MOST_TIPS_UNROOTED = 7
ROW_HEIGHT, MARGIN, NAME_TYPE, NUMBER_TYPE, NODE_TYPE = 28, 10, 14, 12.7, 11.5
THIN, THICK, HANDWRITING = Pen(width=1.1), Pen(width=3), "#0a4f8a"


def _fitted(layout: TreeLayout, picture: Picture) -> TreeLayout:
    width = picture.width * MILLIMETRE
    if layout.elbows:
        return layout.scaled(width / (np.ptp(layout.x) or 1), ROW_HEIGHT)
    scale = width / max(np.ptp(layout.x), 2.2 * np.ptp(layout.y))
    return layout.scaled(scale, scale)


def drawing(picture: Picture, style: NumberStyle) -> Json:
    """With lengths on its branches, it is to scale if they all find room that way."""
    tree, caption, tips = picture.tree, picture.caption, len(picture.tree.labels)
    names = picture.names or tree.labels
    numbers = [each.written(style) for each in picture.on_branches]
    elbows = picture.has_elbows or tree.rooted or tips > MOST_TIPS_UNROOTED
    layout = _fitted(rectangular(tree) if elbows else unrooted(tree), picture)

    def has_room(node: int) -> bool:
        start, end = layout.branch(node, tree.parents[node])[-2:]
        needed = (5 + 1.5 * len(numbers[node])) * MILLIMETRE
        return (tree.lengths[node] or 0) > 0 and abs(end - start) > needed

    if not numbers or not all(map(has_room, range(tree.root))):
        shape = replace(tree, lengths=(None,) * len(tree.lengths))
        layout = _fitted(cladogram(shape) if elbows else unrooted(shape), picture)
        caption += " (not to scale)" if numbers else ""
    painter = Painter(tree, layout)
    painter.branches({node: THICK if node in picture.thick else THIN for node in range(tree.root)})
    for node, name in enumerate(names[tips:], tips):
        painter.cover_node(node, TextBox(name, fill=ink.PAPER, edge=ink.INK), NODE_TYPE)
    # As the tables beside it have them.
    painter.name_tips({tip: TextBox(names[tip], bold=True) for tip in range(tips)}, NAME_TYPE)
    for node, number in (*enumerate(numbers[: tree.root]), *picture.tags.items()):
        painter.number_branch(node, TextBox(number, HANDWRITING), NUMBER_TYPE)
    whole = cropped(painter.marks, MARGIN)
    return {
        "is": "drawing",
        "caption": caption,
        "in_words": tree_in_words(picture, style),
        "width": whole.width / MILLIMETRE,
        "svg": ink.svg_element(whole, font_family="Libertinus Serif"),
    }
