"""What an instructor would write today: buttons, an HTML table and a Plotly FigureWidget."""

import ipywidgets
import numpy as np
import pandas as pd
import plotly.graph_objects as go


def _rounds(values):
    """Each round's two matrices, pair and branches so far, worked out beforehand."""
    names = [f"T{number}" for number in range(len(values))]
    frame = pd.DataFrame(values, index=names, columns=names)
    places = {name: (1.0, float(row)) for row, name in enumerate(names)}
    rounds, x, y = [], [], []
    while len(frame) > 2:
        d = frame.to_numpy(copy=True)
        r = d.sum(axis=1) / (len(d) - 2)
        adjusted = d - r[:, None] - r + np.diag(np.full(len(d), np.inf))
        i, j = divmod(int(adjusted.argmin()), len(d))
        left, right, node = frame.index[i], frame.index[j], f"N{len(rounds)}"
        rounds.append((frame, adjusted, (i, j), x, y, [places[left], places[right]]))
        (x0, y0), (x1, y1) = places[left], places[right]
        places[node] = min(x0, x1) - d[i, j] / 2, (y0 + y1) / 2
        x = [*x, x0, places[node][0], x1, None]
        y = [*y, y0, places[node][1], y1, None]
        d[i] = d[:, i] = (d[i] + d[j] - d[i, j]) / 2
        labels = [node if name == left else name for name in frame.index]
        frame = pd.DataFrame(d, index=labels, columns=labels).drop(index=right, columns=right)
    return names, rounds


def _table(names, values, lit):
    def cell(row, column):
        style = ' style="background:gold"' if (row, column) == lit else ""
        return f"<td{style}>{values[row, column]:.2f}</td>"

    places = range(len(names))
    head = "".join(f"<th>{name}</th>" for name in names)
    rows = (f"<tr><th>{names[i]}</th>{''.join(cell(i, j) for j in places)}</tr>" for i in places)
    return f"<table><tr><td></td>{head}</tr>{''.join(rows)}</table>"


def plain_widget(values):
    names, rounds = _rounds(values)
    tips = go.Scatter(x=[1] * len(names), y=list(range(len(names))), text=names, mode="text")
    figure = go.FigureWidget([go.Scatter(mode="lines"), tips, go.Scatter(mode="markers")])
    table, position = ipywidgets.HTML(), [0]

    def show(by):
        position[0] = min(max(position[0] + by, 0), len(rounds) - 1)
        frame, adjusted, pair, x, y, ends = rounds[position[0]]
        heading = f'<p data-position="{position[0]}">Join {" and ".join(frame.index[[*pair]])}</p>'
        tables = (_table(frame.index, each, pair) for each in (frame.to_numpy(), adjusted))
        table.value = heading + "".join(tables)
        with figure.batch_update():
            figure.data[0].update(x=x, y=y)
            figure.data[2].update(x=[end[0] for end in ends], y=[end[1] for end in ends])

    buttons = []
    for description, by in (("Previous step", -1), ("Next step", 1)):
        buttons.append(ipywidgets.Button(description=description, tooltip=description))
        buttons[-1].on_click(lambda _, by=by: show(by))
    show(0)
    return ipywidgets.VBox([ipywidgets.HBox(buttons), ipywidgets.HBox([table, figure])])
