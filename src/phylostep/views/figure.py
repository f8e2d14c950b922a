"""A finished tree as a Plotly figure."""

from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from phylostep.data.tree import Tree
from phylostep.views.layout import TreeLayout, lay_out, scale_bar_length

INK, NEGATIVE = "#1f2933", "#c2410c"
MOST_LABELS = 300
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


def _branches(tree: Tree, layout: TreeLayout, negative: bool) -> go.Scatter:
    corners = [
        corner
        for node, parent in enumerate(tree.parents[:-1])
        if ((tree.lengths[node] or 0) < 0) == negative
        for corner in (*layout.branch(node, parent), (np.nan, np.nan))
    ]
    x, y = np.array(corners).reshape(-1, 2).T
    line = {"color": NEGATIVE, "dash": "dot"} if negative else {"color": INK}
    name = "negative branches" if negative else "branches"
    return go.Scatter(x=x, y=y, mode="lines", line=line, name=name, hoverinfo="skip")


def _nodes(tree: Tree, layout: TreeLayout, nodes: range, name: str, size: int) -> go.Scatter:
    labels = [_plain(tree.drawn_labels[node]) for node in nodes]
    lengths = [tree.lengths[node] for node in nodes]
    x, y = layout.x[nodes], layout.y[nodes]
    leftward = [not layout.elbows and layout.x[tree.parents[n]] > layout.x[n] for n in nodes]
    return go.Scatter(
        x=x,
        y=y,
        name=name,
        mode="markers+text" if len(tree.labels) <= MOST_LABELS else "markers",
        text=labels,
        textposition=["middle left" if left else "middle right" for left in leftward],
        hovertext=[
            label if length is None else f"{label} · branch {float(length):.6g}".strip(" ·")
            for label, length in zip(labels, lengths, strict=True)
        ],
        hoverinfo="text",
        marker={"color": INK, "size": size},
        cliponaxis=False,
    )


def tree_figure(tree: Tree, layout_name: str | None = None) -> TreeFigure:
    layout, tips = lay_out(tree, layout_name), len(tree.labels)
    figure = TreeFigure(
        [
            _branches(tree, layout, negative=False),
            _branches(tree, layout, negative=True),
            _nodes(tree, layout, range(tips), "tips", size=7),
            _nodes(tree, layout, range(tips, len(tree.parents)), "inner nodes", size=3),
        ]
    )
    room = min(30 + 8 * max(map(len, tree.labels)), 300)
    figure.update_layout(
        template="simple_white",
        showlegend=False,
        height=max(420, 16 * tips) if layout.elbows and tips <= MOST_LABELS else 520,
        margin={"l": 20 if layout.elbows else room, "r": room, "t": 30, "b": 40},
        xaxis={"visible": False},
        yaxis={"visible": False, "autorange": "reversed"},
    )
    if layout.elbows and not tree.rooted:
        place = {"x": 0, "y": 1, "xref": "paper", "yref": "paper", "yanchor": "bottom"}
        figure.add_annotation(text="Unrooted: the base is arbitrary", showarrow=False, **place)
    if not layout.elbows:
        figure.update_yaxes(scaleanchor="x")
    if bar := scale_bar_length(tree, layout):
        left = float(layout.x.min())
        figure.add_shape(
            type="line",
            x0=left,
            x1=left + bar,
            y0=-0.02,
            y1=-0.02,
            yref="paper",
            opacity=1,
            line={"color": INK, "width": 2},
            label={"text": f"{bar:g}", "yanchor": "top"},
        )
    return figure
