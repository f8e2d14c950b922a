"""A tree as lines and labels, in millimetres."""

from dataclasses import replace

import numpy as np

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.teaching.homework.brackets import tree_in_words
from phylostep.teaching.sheet import Picture
from phylostep.views.layout import cladogram, drawn_lengths, rectangular, unrooted

MOST_TIPS_UNROOTED = 7
ROW_HEIGHT, LETTER_WIDTH, MARGIN = 7.5, 2.1, 6.0


def _points(tree: Tree, width: float, to_scale: bool, elbows: bool) -> list[complex]:
    if elbows:
        layout = rectangular(tree) if to_scale else cladogram(tree)
        across, down = width / (np.ptp(layout.x) or 1), ROW_HEIGHT
    else:
        layout = unrooted(tree if to_scale else replace(tree, lengths=(None,) * len(tree.lengths)))
        across = down = width / max(np.ptp(layout.x), 2.2 * np.ptp(layout.y))
    points = (layout.x - layout.x.min()) * across + 1j * (layout.y - layout.y.min()) * down
    return list(map(complex, points))


def drawing(picture: Picture, style: NumberStyle) -> Json:
    """With lengths on its branches, it is to scale if they all find room that way."""
    tree, caption, width = picture.tree, picture.caption, picture.width
    tips, names = len(tree.labels), picture.names or tree.labels
    on_branches = [each.written(style) for each in picture.on_branches]
    elbows = picture.has_elbows or tree.rooted or tips > MOST_TIPS_UNROOTED
    edges = list(enumerate(tree.parents[:-1]))
    points = _points(tree, width, bool(on_branches), elbows)

    def start(node: int, parent: int) -> complex:
        return complex(points[parent].real, points[node].imag) if elbows else points[parent]

    if on_branches and not (
        all(drawn_lengths(tree)[:-1])
        and all(abs(points[n] - start(n, p)) > 5 + 1.5 * len(on_branches[n]) for n, p in edges)
        and min(length or 0 for length in tree.lengths) >= 0
    ):
        points, caption = _points(tree, width, False, elbows), f"{caption} (not to scale)"
    room = LETTER_WIDTH * max(map(len, names[:tips]))
    corner = complex(MARGIN if elbows else MARGIN + room, MARGIN)
    points = [point + corner for point in points]
    lines, labels = [], []
    for node, parent in edges:
        ends = points[parent], start(node, parent), points[node]
        lines.append(([(each.real, each.imag) for each in ends], node in picture.thick))
        way = (ends[2] - ends[1]) / abs(ends[2] - ends[1])
        if node < tips:
            labels.append((names[node], "tip", points[node], way))
        if on_branches:
            up = way * (-1j if way.real >= 0 else 1j)
            labels.append((on_branches[node], "length", (ends[1] + ends[2]) / 2, up))
    labels += [(name, "node", points[at], 0j) for at, name in enumerate(names) if at >= tips]
    return {
        "is": "drawing",
        "caption": caption,
        "in_words": tree_in_words(picture, style),
        "width": max(point.real for point in points) + room + MARGIN / 2,
        "height": max(point.imag for point in points) + MARGIN,
        "lines": lines,
        "labels": [
            (words, look, at.real, at.imag, way.real, way.imag)
            for words, look, at, way in labels
            if words
        ],
    }
