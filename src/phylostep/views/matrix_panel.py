"""A matrix for the browser: whole, or as a heat map with a readable window."""

from base64 import b64encode

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.json_text import Json
from phylostep.stepping.panels import Margin, MatrixPanel
from phylostep.views.payload import Payload

WINDOW = 5
HEAT_MAP_SIDE = 80
MOST_ROWS_UNSHADED = 6
SHADED_PAIRS = 5


def encode_matrix(panel: MatrixPanel, payload: Payload) -> Json:
    places = _window(panel) if panel.windowed else np.arange(len(panel.nodes))
    nodes = panel.nodes[places].tolist()

    def cell(row: int, column: int) -> str | None:
        if panel.cell is None or (panel.upper_only and column <= row):
            return None
        quantity = panel.cell(nodes[row], nodes[column])
        return payload.number(quantity) if quantity else None

    return {
        "kind": "matrix",
        "title": panel.title,
        "symbol": panel.symbol,
        "size": len(panel.nodes),
        "places": places.tolist(),
        "nodes": nodes,
        "names": [panel.names[node] for node in nodes],
        "cells": [[cell(row, column) for column in range(len(nodes))] for row in range(len(nodes))],
        "margins": [encode_margin(margin, nodes, payload) for margin in panel.margins],
        "upperOnly": panel.upper_only,
        "pick": ["Join ", 0, "–", 1, " instead"] if panel.pickable else None,
        "invitesPicks": panel.pickable and panel.invites_picks,
        "holders": None if panel.holders is None else _places_of(panel.holders, panel),
        "heat": _heat_map(panel) if panel.windowed else None,
        "shades": _lowest(panel) if panel.is_searched and payload.points_out_answers else None,
    }


def encode_margin(margin: Margin, places: list[int], payload: Payload) -> Json:
    quantities = [margin.cell(place) if margin.cell else None for place in places]
    cells = [quantity and payload.number(quantity) for quantity in quantities]
    return {"symbol": margin.symbol, "cells": cells}


def _places_of(nodes: Indices, panel: MatrixPanel) -> list[int]:
    order = panel.nodes.argsort()
    places: list[int] = order[panel.nodes.searchsorted(nodes, sorter=order)].tolist()
    return places


def _focus_places(panel: MatrixPanel) -> Indices:
    return np.isin(panel.nodes, panel.focus).nonzero()[0]


def _window(panel: MatrixPanel) -> Indices:
    """The places of the nodes in focus, and of their nearest neighbors in reading order."""
    focus = np.isin(panel.nodes, (*panel.focus, *panel.sought)).nonzero()[0]
    away = abs(np.arange(len(panel.nodes))[:, None] - (focus if len(focus) else [0])).min(axis=1)
    return np.sort(away.argsort(kind="stable")[:WINDOW])


def _lowest(panel: MatrixPanel) -> list[list[float]] | None:
    """Shades for the few lowest numbers, up to 1, so that the eye need not search among many."""
    if panel.windowed or len(panel.nodes) <= MOST_ROWS_UNSHADED:
        return None
    values = panel.values(panel.nodes, panel.nodes).astype(float)
    above = np.triu_indices(len(values), 1)
    ranks = np.sort(values[above]).searchsorted(values[above])
    shades = np.zeros_like(values)
    shades[above] = np.maximum(0, 1 - ranks / SHADED_PAIRS).round(2)
    rows: list[list[float]] = shades.tolist()
    return rows


def _heat_map(panel: MatrixPanel) -> Json:
    """Shades from 1 (lowest) to 255 for evenly spaced nodes; 0 where there is no number."""
    size = len(panel.nodes)
    side = min(size, HEAT_MAP_SIDE)
    nodes = panel.nodes[np.arange(side) * size // side]
    shades = np.zeros((side, side), dtype=np.uint8)
    if panel.cell and side > 1:
        values = panel.values(nodes, nodes).astype(float)
        shown = ~np.tri(side, dtype=bool) if panel.upper_only else ~np.eye(side, dtype=bool)
        shown &= ~np.isnan(values)
        low, high = values[shown].min(initial=np.inf), values[shown].max(initial=-np.inf)
        spread = max(high - low, 1e-9 * abs(high)) or 1
        shades[shown] = 1 + 254 * (values[shown] - low) / spread
    return {
        "side": side,
        "shades": b64encode(shades.tobytes()).decode(),
        "focus": _focus_places(panel).tolist(),
    }
