"""What it takes to find a name in a large view: every name, and its row of any table.

A kernel is asked for frames whose windows show that row. A saved page can ask for nothing, so it
holds the other rows of each window's columns, as text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import isnan

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.exact import Number
from phylostep.data.json_text import Json
from phylostep.stepping.panels import AlignmentPanel, MatrixPanel, Panel, TreePanel
from phylostep.stepping.step import Step
from phylostep.stepping.tables import TablePanel
from phylostep.stepping.walk import Walk
from phylostep.views.alignment_panel import encode_alignment
from phylostep.views.payload import Payload

# Up to this many, every name is written on the tree and the map.
MOST_TAXA_WITHOUT_SEARCH = 15
NUMBERS_KEPT = 20_000


def encode_search(walk: Walk) -> Json:
    taxa = list(dict.fromkeys(label for labels in walk.labels_of_inputs for label in labels))
    if len(taxa) <= MOST_TAXA_WITHOUT_SEARCH:
        return {}
    if not (grouping := walk.grouping):
        return {"taxa": taxa}
    groups = [group._asdict() for group in grouping.groups]
    places = {"madeAt": grouping.made_at, "opensAt": grouping.opens_at}
    return {"taxa": taxa, "grouping": {"title": grouping.title, "groups": groups, **places}}


def showing(step: Step, label: str | None) -> Step:
    """With a taxon's row in every window, beside those that the step is about."""
    if label is None:
        return step

    def shown(panel: Panel) -> Panel:
        match panel:
            case MatrixPanel(windowed=True) if label in panel.names:
                lineage = np.array(_lineage(panel.names.index(label), step.panels))
                held = lineage[np.isin(lineage, panel.nodes)]
                return replace(panel, sought=tuple(held[:1].tolist()))
            case AlignmentPanel() if label in panel.alignment.labels:
                row, last = panel.alignment.labels.index(label), panel.most_rows - 1
                if row in _rows_left_out(panel):
                    others = [each for each in panel.rows if each != row]
                    return replace(panel, rows=[*others[:last], row, *others[last:]])
            case TablePanel() if label in panel.left_out:
                return replace(panel, rows=[*panel.rows[:-1], panel.left_out[label]()])
        return panel

    return replace(step, panels=tuple(map(shown, step.panels)))


def _lineage(taxon: int, panels: Iterable[Panel]) -> list[int]:
    """The taxon, and the nodes above it in the step's tree, of which a matrix may have one."""
    lineage = [taxon]
    for tree in [panel.tree for panel in panels if isinstance(panel, TreePanel)][:1]:
        while lineage[-1] < tree.root:
            lineage.append(tree.parents[lineage[-1]])
    return lineage


def _rows_left_out(panel: AlignmentPanel) -> Sequence[int]:
    """Where a step is about a few marked rows, any other can stand aside of them."""
    if panel.marked_rows and len(panel.rows) < panel.most_rows:
        return [row for row in range(len(panel.alignment)) if row not in panel.rows]
    return panel.rows[panel.most_rows :]


def spare_rows(panel: Panel, encoded: Json, payload: Payload) -> Json:
    """What to add to a panel's JSON on a saved page."""
    heads: Json
    match panel:
        case MatrixPanel(windowed=True):
            nodes = panel.nodes.tolist()
            heads = {"nodes": nodes, "names": [panel.names[node] for node in nodes]}
            rows = _matrix_rows(panel, encoded, payload.style)
        case AlignmentPanel() if others := _rows_left_out(panel):
            rest = replace(panel, rows=others, most_rows=len(others), counted_by=None, bars=None)
            whole = encode_alignment(rest, payload)
            heads = {name: whole[name] for name in ("nodes", "names", "markedRows")}
            rows = whole["letters"]
        case TablePanel() if panel.left_out:
            made = [make() for make in panel.left_out.values()]
            heads = {"nodes": [row.node for row in made], "names": list(panel.left_out)}
            rows = [[_text(cell, payload.style) for cell in row.cells] for row in made]
        case _:
            return {}
    # Apart, and by columns, since those recur from step to step and so pack well.
    columns = ["\t".join(column) for column in zip(*rows, strict=True)]
    return {"spare": [payload.part(heads), payload.part({"columns": columns})]}


def _matrix_rows(panel: MatrixPanel, encoded: Json, style: NumberStyle) -> list[list[str]]:
    """For each node its margins and its row, and then its column if that is not the same."""
    nodes, window, keys, cell = panel.nodes.tolist(), encoded["nodes"], encoded["cells"], panel.cell
    rows = [[_text(m.cell and m.cell(node), style) for m in panel.margins] for node in nodes]
    if cell is None:
        return rows
    if panel.upper_only or keys[0][-1] == keys[-1][0]:
        example = cell(window[0], window[-1])
        write = _writer(example.own_style(style) if example else style)
        values = panel.values(panel.nodes, np.array(window)).tolist()
        return [[*row, *map(write, more)] for row, more in zip(rows, values, strict=True)]
    for node, row in zip(nodes, rows, strict=True):
        row += [_text(cell(node, other), style) for other in window]
        row += [_text(cell(other, node), style) for other in window]
    return rows


def _text(cell: Quantity | str | None, style: NumberStyle) -> str:
    if isinstance(cell, Quantity):
        return cell.text or _writer(cell.own_style(style))(cell.value)
    return (cell or "").replace("\t", " ")


@lru_cache(maxsize=2)
def _writer(style: NumberStyle) -> Callable[[Number], str]:
    """Most numbers are the same for several steps."""
    return lru_cache(NUMBERS_KEPT)(lambda value: "" if isnan(value) else style.decimal(value))
