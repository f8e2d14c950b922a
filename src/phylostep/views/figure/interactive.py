"""A figure's marks as Plotly traces, to zoom into and point at."""

from __future__ import annotations

from collections import defaultdict
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from phylostep.views.figure.composition import Figure
from phylostep.views.painting import ink
from phylostep.views.painting.marks import Badge, Patch, Strokes, Words

# In the order of `ink.SHAPES`.
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "star", "cross")
POSITIONS = {"start": "middle right", "middle": "middle center", "end": "middle left"}
# By default Plotly offers a button that uploads the chart, and reads $…$ in labels as TeX.
CONFIG = {"showSendToCloud": False, "typesetMath": False, "displaylogo": False}


def _configured(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"config": CONFIG | (options.get("config") or {})}


class TreeFigure(go.Figure):  # type: ignore[misc]
    """Carries CONFIG into every way of showing it, since a plain Figure cannot hold one."""

    def show(self, *args: Any, **options: Any) -> Any:
        return super().show(*args, **_configured(options))

    def to_html(self, **options: Any) -> Any:
        return super().to_html(**_configured(options))

    def write_html(self, file: Any, **options: Any) -> Any:
        return super().write_html(file, **_configured(options))

    def _repr_mimebundle_(self, *args: Any, **options: Any) -> Any:
        return super()._repr_mimebundle_(*args, **_configured(options))

    def _ipython_display_(self) -> None:
        self.show()


def _plain(text: str) -> str:
    """Plotly reads tags in text, and of the entities only these three reliably."""
    return escape(text, quote=False)


def _marked_up(cell: ink.TextBox) -> str:
    slanted, upright = _plain(cell.text[: cell.italic]), _plain(cell.text[cell.italic :])
    text = f"<i>{slanted}</i>{upright}" if slanted else upright
    return f"<b>{text}</b>" if cell.bold else text


def _trace(name: str, points: list[complex], **look: Any) -> go.Scatter:
    at = np.array(points)
    return go.Scatter(x=at.real, y=at.imag, name=name, **({"hoverinfo": "skip"} | look))


def _pointable(figure: Figure) -> go.Scatter:
    content = figure.composition.content
    tree, at = content.tree, figure.composition.painter.at
    nodes = [node for node, parent in enumerate(tree.parents) if parent not in content.triangles]
    texts = [_plain(tree.drawn_labels[node]) for node in nodes]
    for place, node in enumerate(nodes):
        if (length := tree.lengths[node]) is not None:
            texts[place] = f"{texts[place]} · branch {float(length):.6g}".removeprefix(" · ")
    look = {"mode": "markers", "marker": {"color": ink.INK, "opacity": 0}, "hoverinfo": "text"}
    return _trace("nodes", [at[node] for node in nodes], hovertext=texts, **look)


def plotly_figure(figure: Figure) -> TreeFigure:
    composition, scale = figure
    traces, turned = [], []
    level: dict[tuple[str, float, str], list[Words]] = defaultdict(list)
    badges: dict[tuple[float, int, str], list[complex]] = defaultdict(list)
    for mark in composition.marks:
        match mark:
            case Strokes(paths, pen, name):
                points = [at for path in paths for at in (*path, complex(np.nan, np.nan))]
                dash = pen.dashes and ",".join(f"{each}px" for each in pen.dashes.split())
                line = {"color": pen.colour, "width": scale * pen.width, "dash": dash}
                traces.append(_trace(name, points, mode="lines", line=line))
            case Patch(corners, pen, fill):
                look = {"mode": "lines", "line_color": pen.colour, "line_width": scale * pen.width}
                name, look["fillcolor"] = "slice" if fill else "collapsed", fill
                traces.append(_trace(name, [*corners, corners[0]], fill="toself", **look))
            case Badge(at, side, group, colour):
                badges[side, group, colour].append(at)
            case Words() if mark.way == 1:
                level[mark.name, mark.size, mark.cell.colour].append(mark)
            case Words():
                # Only an annotation can be turned.
                turned.append(
                    {"x": mark.centre.real, "y": mark.centre.imag, "textangle": mark.degrees}
                    | {"text": _marked_up(mark.cell), "showarrow": False}
                    | {"font": {"size": scale * mark.size, "color": mark.cell.colour}}
                )
    for (side, group, colour), points in badges.items():
        symbol = "x" if group < 0 else SYMBOLS[(group - 1) % len(SYMBOLS)]
        marker = {"symbol": symbol, "size": 0.8 * scale * side, "color": colour}
        traces.append(_trace("group", points, mode="markers", marker=marker))
    for (name, size, colour), labels in level.items():
        lettering = {
            "text": [_marked_up(each.cell) for each in labels],
            "textposition": [POSITIONS[each.anchor] for each in labels],
            "textfont": {"size": scale * size, "color": colour},
        }
        traces.append(_trace(name, [each.at for each in labels], mode="text", **lettering))
    low, high = composition.low, composition.high
    layout = {
        "template": "none",
        "showlegend": False,
        "hovermode": "closest",
        "font": {"family": ink.FONTS},
        "width": scale * (high - low).real,
        "height": scale * (high - low).imag,
        "margin": dict.fromkeys("lrtb", 0),
        "xaxis": {"visible": False, "range": [low.real, high.real]},
        "yaxis": {"visible": False, "range": [high.imag, low.imag]},
        "annotations": turned,
    }
    if not composition.painter.layout.elbows:
        layout["yaxis_scaleanchor"] = "x"
    return TreeFigure([*traces, _pointable(figure)], layout)
