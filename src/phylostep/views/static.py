"""A table and a tree in plain HTML, for places where widgets do not run."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.inner_labels import name_and_support
from phylostep.data.tree import Tree
from phylostep.stepping.grid import GridPanel
from phylostep.stepping.panels import AlignmentPanel, MatrixPanel
from phylostep.stepping.plots import ScatterPanel
from phylostep.stepping.step import Step
from phylostep.stepping.tables import TablePanel
from phylostep.stepping.walk import Walk
from phylostep.views.figure.composition import compose
from phylostep.views.figure.options import FigureOptions
from phylostep.views.painting import ink
from phylostep.views.slides.grid import grid
from phylostep.views.slides.scene import Scene

MOST_ROWS = 12
MOST_LABELS = 100
MOST_TREES = 3
MOST_DESCRIBED = 25
MOST_POINTS, MAP_WIDTH, MARGIN = 500, 360, 14


def tree_in_words(tree: Tree) -> str:
    tips = len(tree.labels)
    sentences = [f"A tree of {tips:,} taxa."]
    if tips > MOST_DESCRIBED:
        return sentences[0]
    names, branches = list(tree.labels), list[str]()
    for node, length in enumerate(tree.lengths):
        facts = [] if length is None else [f"length {float(length):.4g}"]
        if node >= tips:
            name, support = name_and_support(tree.drawn_labels[node])
            names.append(name or f"node {node - tips + 1}")
            facts += [f"support {support}"] if support else []
            below = " and ".join(branches[child] for child in tree.children[node])
            sentences.append(f"{names[node]} joins {below}.")
        branches.append(f"{names[node]} ({', '.join(facts)})" if facts else names[node])
    return " ".join(sentences)


def _svg(drawing: ink.Drawing, words: str) -> str:
    look = {"style": "max-width:100%;height:auto", "font_family": ink.FONTS}
    return ink.svg_element(drawing, role="img", aria_label=ink.safe(words), **look)


def tree_svg(tree: Tree) -> str:
    """In the colour of the text around it."""
    options = FigureOptions("phylogram", names=len(tree.labels) <= MOST_LABELS, font_size=10)
    return _svg(compose(tree, options, "currentColor").drawing(), tree_in_words(tree))


def map_svg(panel: ScatterPanel) -> str:
    """Each sample is written as the number of its group, so that no colours are needed."""
    points = panel.cloud.points[:, :2] * (1, -1)
    extent = np.ptp(points, axis=0).max() or 1
    pixels = MARGIN + (points - points.min(axis=0)) * MAP_WIDTH / extent
    groups = np.zeros(len(points), dtype=int) if panel.groups is None else panel.groups
    every = 1 + len(points) // MOST_POINTS
    marks = "".join(
        f'<text x="{x:.0f}" y="{y:.0f}">{group if group > 0 else "×" if group else "•"}</text>'
        for (x, y), group in zip(pixels[::every].tolist(), groups[::every].tolist(), strict=True)
    )
    width, height = (pixels.max(axis=0) + MARGIN).round().astype(int)
    words = f"{panel.title}: {len(points):,} samples. {', '.join(panel.legend.values())}"
    lettered = ink.tag("g", marks, font_size=10, fill="currentColor")
    return _svg(ink.Drawing(width, height, lettered), words)


def _matrix(panel: MatrixPanel, style: NumberStyle) -> str:
    nodes, size = panel.nodes[:MOST_ROWS], len(panel.nodes)
    names = [panel.names[node] for node in nodes]
    rows = [map(style.text, values) for values in panel.values(nodes, nodes).tolist()]
    part = f", the first {MOST_ROWS} of {size:,}" if size > MOST_ROWS else ""
    return _table(panel.title + part, names, names, rows)


def _characters(alignment: Alignment, title: str = "Characters") -> str:
    sites = range(min(alignment.n_sites, MOST_ROWS))
    rows = [map(alignment.in_words, sites, codes) for codes in alignment.codes[:MOST_ROWS]]
    is_part = max(alignment.codes.shape) > MOST_ROWS
    part = f", the first of {len(alignment):,} taxa by {alignment.n_sites:,}" if is_part else ""
    return _table(title + part, map(alignment.heading, sites), alignment.labels, rows)


def _has_grid(step: Step) -> bool:
    return any(isinstance(each, GridPanel) for each in step.panels)


def _grid(step: Step, walk: Walk) -> str:
    """As on a slide, and so on white."""
    scene = Scene(step, walk)
    width, height, svg = grid(scene.parts[scene.frame["panels"][0]], scene)
    paper = ink.box(0, 0, width + 2 * MARGIN, height + 2 * MARGIN, ink.PAPER)
    picture = paper + ink.Drawing(width, height, svg).at(MARGIN, MARGIN)
    return _svg(ink.Drawing(width + 2 * MARGIN, height + 2 * MARGIN, picture), step.sentence)


def _plain_table(panel: TablePanel, style: NumberStyle) -> str:
    def text(cell: Quantity | str) -> str:
        return cell if isinstance(cell, str) else cell.written(style)

    rows = [map(text, row.cells) for row in panel.rows[:MOST_ROWS]]
    return _table(panel.title, panel.headings, (row.name for row in panel.rows), rows)


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _table(title: str, columns: Iterable[str], names: Iterable[str], rows: list[map[str]]) -> str:
    body = "".join(
        f"<tr>{_cells('th', [name])}{_cells('td', row)}</tr>"
        for name, row in zip(names, rows, strict=False)
    )
    return (
        '<div style="overflow-x:auto" tabindex="0">'
        f'<table style="border-spacing:0.6em 0"><caption>{escape(title)}</caption>'
        f"<tr><td></td>{_cells('th', columns)}</tr>{body}</table></div>"
    )


def as_plain_text(html: str) -> str:
    """Keeps MathJax from reading dollar signs in users' labels."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def walk_html(walk: Walk) -> str:
    """The input, and the finished map and trees."""
    first, opening = walk.table, walk[0]
    data = [each.alignment for each in opening.panels if isinstance(each, AlignmentPanel)]
    figures = [_characters(alignment) for alignment in data if alignment.is_named]
    figures += [_matrix(first, walk.style)] if first else []
    if aligned := walk.result_alignment:
        figures.append(_characters(aligned, "The alignment"))
    if walk.result_rows:
        figures += [map_svg(each) for each in walk[-1].panels if isinstance(each, ScatterPanel)]
    if _has_grid(opening):
        figures.append(_grid(next(filter(_has_grid, reversed(walk))), walk))
    figures += map(tree_svg, walk.trees[:MOST_TREES])
    if not figures:
        tables = (each for each in walk[-1].panels if isinstance(each, TablePanel))
        figures += (_plain_table(each, walk.style) for each in tables)
    boxes = "".join(f'<div style="max-width:100%">{figure}</div>' for figure in figures)
    doubt = walk.why_no_result and f" {walk.why_no_result}"
    return as_plain_text(
        f"<p><b>{escape(walk.title)}</b> has {len(walk):,} steps."
        f" Run this cell in Jupyter to go through them.{escape(doubt)}</p>"
        f'<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:center">{boxes}</div>'
    )
