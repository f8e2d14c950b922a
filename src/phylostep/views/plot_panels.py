"""Maps, charts and plain tables for the browser."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from phylostep.data.json_text import Json
from phylostep.stepping.plots import ChartPanel, Cloud, ScatterPanel
from phylostep.stepping.tables import TablePanel
from phylostep.views.payload import Payload, name_of

MOST_COLUMNS = 4
LONGEST_DETAIL = 60

_clouds: WeakKeyDictionary[Cloud, tuple[Json, str]] = WeakKeyDictionary()


def _short(values: ArrayLike, size: float | None = None) -> list[float]:
    """Rounded to a ten-thousandth of their size, which is finer than any screen."""
    array = np.asarray(values, dtype=float)
    size = size or float(abs(array).max(initial=0)) or 1
    rounded: list[float] = (array.round(4 - int(np.floor(np.log10(size)))) + 0).tolist()
    return rounded


def _cloud(cloud: Cloud) -> tuple[Json, str]:
    if cloud not in _clouds:
        size = float(abs(cloud.extent).max())
        part = {
            "names": list(cloud.names),
            "x": _short(cloud.points[:, 0], size),
            "y": _short(cloud.points[:, 1], size),
            "low": _short(cloud.extent.min(axis=0)[:2], size),
            "high": _short(cloud.extent.max(axis=0)[:2], size),
            "columns": [
                [name, [cell[:LONGEST_DETAIL] for cell in cells]]
                for name, cells in list(cloud.columns.items())[:MOST_COLUMNS]
            ],
        }
        _clouds[cloud] = part, name_of(part)
    return _clouds[cloud]


def encode_scatter(panel: ScatterPanel, payload: Payload) -> Json:
    places = payload.style.places
    return {
        "kind": "scatter",
        "title": panel.title,
        "cloud": payload.part(*_cloud(panel.cloud)),
        "groups": None if panel.groups is None else panel.groups.tolist(),
        "legend": list(panel.legend.items()),
        "numbered": panel.numbered,
        "looks": dict(panel.looks),
        "strengths": None if panel.strengths is None else panel.strengths.round(2).tolist(),
        "hollow": [] if panel.hollow is None else panel.hollow.nonzero()[0].tolist(),
        "values": panel.values
        and [panel.values[0], [f"{value:.{places}f}" for value in panel.values[1].tolist()]],
        "links": list(panel.links),
        "centres": [
            {"group": centre.group, "trail": _short(centre.trail[:, :2])}
            for centre in panel.centres
        ],
        "pick": panel.pick,
    }


def encode_chart(panel: ChartPanel, _payload: Payload) -> Json:
    return {
        "kind": "chart",
        "title": panel.title,
        "xTitle": panel.x_title,
        "yTitle": panel.y_title,
        "series": [
            {"x": _short(s.x), "y": _short(s.y), "style": s.style, "name": s.name, "hue": s.hue}
            for s in panel.series
        ],
        "level": panel.level,
        "wholeX": panel.whole_x,
    }


def encode_table(panel: TablePanel, payload: Payload) -> Json:
    return {
        "kind": "table",
        "title": panel.title,
        "aside": panel.aside,
        "headings": list(panel.headings),
        "rows": [
            {
                "name": row.name,
                "cells": [
                    c if isinstance(c, str) else {"key": payload.number(c)} for c in row.cells
                ],
                "node": row.node,
                "group": row.group,
                "bar": row.bar and round(row.bar, 3),
                "opens": row.opens,
            }
            for row in panel.rows
        ],
    }
