"""Turning the steps of a walk into frames, which are all that the browser ever sees of a method."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict
from typing import Any

from phylostep.calculation.number_style import MOST_PLACES_WRITTEN_OUT
from phylostep.data.json_text import Json
from phylostep.stepping.grid import GridPanel
from phylostep.stepping.panels import AlignmentPanel, MatrixPanel, Panel, TreePanel
from phylostep.stepping.plots import ChartPanel, ScatterPanel
from phylostep.stepping.search_tree import SearchTreePanel
from phylostep.stepping.sketches import SketchPanel
from phylostep.stepping.step import Step
from phylostep.stepping.tables import LinesPanel, TablePanel
from phylostep.stepping.walk import Walk
from phylostep.views.alignment_panel import encode_alignment
from phylostep.views.grid_panel import encode_grid
from phylostep.views.matrix_panel import encode_matrix
from phylostep.views.names import encode_names
from phylostep.views.payload import Payload
from phylostep.views.plot_panels import encode_chart, encode_lines, encode_scatter, encode_table
from phylostep.views.search import encode_search, showing, spare_rows
from phylostep.views.search_tree_panel import encode_search_tree
from phylostep.views.sketch_panel import encode_sketch
from phylostep.views.tree_panel import encode_tree

# The place of a panel in its frame, and the row and column to bring into view.
Window = tuple[int, int, int]

ENCODERS: dict[type[Panel], Callable[[Any, Payload], Json]] = {
    AlignmentPanel: encode_alignment,
    GridPanel: encode_grid,
    MatrixPanel: encode_matrix,
    TreePanel: encode_tree,
    ScatterPanel: encode_scatter,
    ChartPanel: encode_chart,
    SketchPanel: encode_sketch,
    TablePanel: encode_table,
    SearchTreePanel: encode_search_tree,
    LinesPanel: encode_lines,
}


def encode_heading(walk: Walk) -> Json:
    """What can be said of a walk without saying how it goes."""
    style = walk.style
    return {
        "title": walk.title,
        "notes": walk.notes,
        "names": encode_names(walk),
        "hasFractions": style.is_exact,
        "prefersFractions": style.prefers_fractions,
        "cellWidth": style.whole_digits + min(style.places, MOST_PLACES_WRITTEN_OUT) + 2,
    }


def encode_outline(walk: Walk) -> Json:
    return encode_heading(walk) | {
        **encode_search(walk),
        "length": len(walk),
        "landmarks": list(walk.landmarks),
        "settings": [asdict(switch) for switch in walk.switches],
        "controls": [vars(control) for control in walk.controls],
        "chapters": list(walk.chapters.items()),
    }


def encode_lesson(walk: Walk, position: int) -> Json:
    """The outline of a walk, with every frame if it is small and otherwise just one."""
    positions = range(len(walk)) if walk.is_small else [position]
    return encode_outline(walk) | {"batch": encode_frames(walk, positions)}


def encode_frames(
    walk: Walk,
    positions: Iterable[int],
    already_sent: Collection[str] = (),
    window: Window | None = None,
    sought: str | None = None,
) -> Json:
    payload = Payload(walk.style, already_sent)
    frames = {at: encode_frame(showing(walk[at], sought), payload, window) for at in positions}
    return {"frames": frames, "sought": sought, **payload.json()}


def encode_frame(
    step: Step, payload: Payload, window: Window | None = None, with_spare_rows: bool = False
) -> Json:
    def encoded(panel: Panel) -> Json:
        part = ENCODERS[type(panel)](panel, payload)
        return part | spare_rows(panel, part, payload) if with_spare_rows else part

    panels = _moved(step.panels, window) if window else step.panels
    return {
        "title": step.title,
        "stage": step.stage,
        "prose": [payload.words_or_number(piece) for piece in step.prose],
        "panels": [payload.part(encoded(panel)) for panel in panels],
        "featured": [payload.number(quantity) for quantity in step.featured],
        "marks": dict(step.marks),
        "nodeMarks": dict(step.node_marks),
        "options": [asdict(option) for option in step.options],
    }


def _moved(panels: tuple[Panel, ...], window: Window) -> tuple[Panel, ...]:
    """Panels of one kind move together, so that a number's operands stay in view."""
    panel, row, column = window
    kind = type(panels[panel])
    return tuple(each.moved_to(row, column) if type(each) is kind else each for each in panels)
