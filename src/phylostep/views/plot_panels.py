"""Maps, charts and plain tables for the browser."""

import numpy as np
from numpy.typing import ArrayLike

from phylostep.calculation.memory import remembered
from phylostep.data.json_text import Json
from phylostep.stepping.plots import ChartPanel, Cloud, ScatterPanel
from phylostep.stepping.tables import LinesPanel, TablePanel
from phylostep.views.payload import Payload, name_of

MOST_COLUMNS = 4
LONGEST_DETAIL = 60


def _rounded(values: ArrayLike, size: float | None = None) -> list[float]:
    """Rounded to a ten-thousandth of their size, which is finer than any screen."""
    array = np.asarray(values, dtype=float)
    size = size or float(abs(array).max(initial=0)) or 1
    # Adding 0 turns -0.0 into 0.0.
    rounded: list[float] = (array.round(4 - int(np.floor(np.log10(size)))) + 0).tolist()
    return rounded


@remembered
def _cloud(cloud: Cloud) -> tuple[Json, str]:
    size = float(abs(cloud.extent).max())
    part = {
        "names": list(cloud.names),
        "x": _rounded(cloud.points[:, 0], size),
        "y": _rounded(cloud.points[:, 1], size),
        "low": _rounded(cloud.extent.min(axis=0)[:2], size),
        "high": _rounded(cloud.extent.max(axis=0)[:2], size),
        "columns": [
            [name, [cell[:LONGEST_DETAIL] for cell in cells]]
            for name, cells in list(cloud.columns.items())[:MOST_COLUMNS]
        ],
    }
    return part, name_of(part)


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
            {"group": centre.group, "trail": _rounded(centre.trail[:, :2])}
            for centre in panel.centres
        ],
        "pick": panel.pick,
    }


def encode_chart(panel: ChartPanel, _payload: Payload) -> Json:
    span = panel.y_span

    def heights(y: ArrayLike) -> list[float]:
        return _rounded(np.clip(np.asarray(y), *span), span[1] - span[0]) if span else _rounded(y)

    return {
        "kind": "chart",
        "title": panel.title,
        "xTitle": panel.x_title,
        "yTitle": panel.y_title,
        "series": [
            {"x": _rounded(s.x), "y": heights(s.y), "style": s.style, "name": s.name, "hue": s.hue}
            for s in panel.series
        ],
        "level": panel.level,
        "wholeX": panel.whole_x,
        "ySpan": span,
        "shaded": panel.shaded,
        "hasKey": panel.has_key,
    }


def encode_table(panel: TablePanel, payload: Payload) -> Json:
    return {
        "kind": "table",
        "title": panel.title,
        "aside": panel.aside,
        "headings": list(panel.headings),
        "listsNames": panel.lists_names,
        "rows": [
            {
                "name": row.name,
                "cells": [payload.words_or_number(cell) for cell in row.cells],
                "node": row.node,
                "group": row.group,
                "bar": row.bar and round(row.bar, 3),
                "opens": row.opens,
            }
            for row in panel.rows
        ],
    }


def encode_lines(panel: LinesPanel, _payload: Payload) -> Json:
    answers = list(panel.names) if panel.is_clickable else []
    return {"kind": "lines", "title": panel.title, "lines": panel.numbered, "answers": answers}
