"""A table between two sequences for the browser: whole, or as a window on a picture of it."""

from base64 import b64encode

import numpy as np

from phylostep.data.json_text import Json
from phylostep.stepping.grid import Cell, GridCell, GridPanel, Overview
from phylostep.views.payload import Payload

POINTS_ON_A_PATH = 100


def encode_grid(panel: GridPanel, payload: Payload) -> Json:
    size = [len(letters) + 1 for letters in panel.letters]
    rows, columns = map(_around, panel.focus, panel.window, size)
    focus = [max(0, min(at, end - 1)) for at, end in zip(panel.focus, size, strict=True)]
    stretch = panel.stretch
    return {
        "kind": "grid",
        "title": f"Table {panel.symbol}",
        "symbol": panel.symbol,
        "names": list(panel.names),
        "size": size,
        "down": _headings(rows, panel.letters[0]),
        "along": _headings(columns, panel.letters[1]),
        "cells": [[_cell(panel.cell(i, j), payload) for j in columns] for i in rows],
        "current": panel.current,
        "digits": panel.digits,
        "layers": list(panel.layers),
        "overview": panel.overview and _overview(panel.overview, focus, payload),
        "candidates": [
            each._asdict() | {"number": payload.number(each.number)} for each in panel.candidates
        ],
        "stretch": stretch
        and stretch._asdict() | {"fresh": [stretch.fresh.start, stretch.fresh.stop]},
        "legend": list(panel.legend),
    }


def _around(focus: int, count: int, size: int) -> range:
    start = max(0, min(focus - count // 2, size - count))
    return range(start, min(start + count, size))


def _headings(places: range, letters: str) -> list[tuple[int, str]]:
    return [(at, letters[at - 1] if at else "") for at in places]


def _cell(cell: GridCell | None, payload: Payload) -> Json | None:
    if cell is None:
        return None
    optional = {
        "arrows": dict(cell.arrows),
        "small": list(map(payload.number, cell.small)),
        "path": cell.path,
    }
    return {"key": payload.number(cell.number)} | {k: each for k, each in optional.items() if each}


def _overview(overview: Overview, focus: list[int], payload: Payload) -> Json:
    """The shades are those of a matrix's heat map, and are sent once for all the steps."""
    values, path = overview.values, overview.path
    shades = (1 + 254.0 * (values - values.min()) / (np.ptp(values) or 1)).astype(np.uint8)
    points: list[Cell] = [*path[:: 1 + len(path) // POINTS_ON_A_PATH], *path[-1:]]
    return {
        "heat": payload.part({"side": len(values), "shades": b64encode(shades.tobytes()).decode()}),
        "focus": focus,
        "rowsFilled": overview.rows_filled,
        "path": points,
    }
