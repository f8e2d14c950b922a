"""Matrices, alignments and plain tables, each at its natural size."""

import textwrap
from base64 import b64decode
from itertools import accumulate

import numpy as np

from phylostep.data.json_text import Json
from phylostep.views.painting import ink
from phylostep.views.painting.ink import Drawing, TextBox
from phylostep.views.slides.scene import Scene

ROW, CAPTION, HEAT_MAP_SIDE, SHADES = 34, 30, 150, 16
MOST_ROWS = 14
LOW_MIDDLE_HIGH = np.array([[23, 55, 110], [84, 165, 190], [244, 247, 226]])
SITE_LOOKS = {
    "chosen": TextBox("", ink.INK, True, ink.HIGHLIGHT),
    "tied": TextBox("", ink.INK, True, "#dfe0e2"),
    "new": TextBox("", ink.FRESH, True, "#eae4f4"),
    "notable": TextBox("", ink.NOTABLE, True, "#f6dee7"),
    None: TextBox("", ink.FAINT, False, ink.WASH),
}


def _grid(
    title: str, aside: str, rows: list[list[TextBox]], padding: float = 22, even: bool = False
) -> tuple[Drawing, list[float]]:
    """The first row is the headings. Also gives where each column begins."""
    widths = [
        padding + ink.BOLD_WIDENING * max(ink.width_of(cell.text) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    if even:
        usual = max(ink.width_of(cell.text) for row in rows[1:] or rows for cell in row[1:] or row)
        widths[1:] = [max(width, usual + padding, 2 * padding) for width in widths[1:]]
    lefts = [0, *accumulate(widths)]
    cells = "".join(
        cell.drawn(lefts[column], CAPTION + ROW * at, widths[column], ROW)
        for at, row in enumerate(rows)
        for column, cell in enumerate(row)
    )
    rule = ink.lines([[(0, CAPTION + ROW), (lefts[-1], CAPTION + ROW)]], ink.FAINT)
    width = max(lefts[-1], ink.width_of(title, 18) + ink.width_of(f"  {aside}", 14))
    height = CAPTION + ROW * len(rows)
    return Drawing(width, height, ink.caption(title, aside) + rule + cells), lefts


def _shown(count: int, size: int, what: str = "shown") -> str:
    return f"{count} of {size:,} {what}" if count < size else ""


def matrix(spec: Json, scene: Scene) -> Drawing:
    nodes, margins, cells = spec["nodes"], spec["margins"], spec["cells"]
    names = [scene.name(*each) for each in zip(nodes, spec["names"], strict=True)]
    places = range(len(nodes))
    row_places, columns = (places[:-1], places[1:]) if spec["upperOnly"] else (places, places)
    about = [scene.numbers[key].get("nodes", [None])[0] for key in scene.frame["featured"][:1]]
    own = nodes.index(about[0]) if about and about[0] in nodes else None

    def cell(row: int, column: int) -> TextBox:
        # A symmetric table holds each number twice, but it is used only once.
        is_twin = cells[row][column] == cells[column][row] and row != column
        is_used = row == own or (column != own and row < column)
        drawn = scene.cell(cells[row][column], lit=is_used or not is_twin)
        return drawn._replace(colour=ink.FAINT) if row == column else drawn

    headings = [scene.name(nodes[at], spec["names"][at], as_key=True) for at in columns]
    rows = [[TextBox(), *headings]]
    rows[0] += [TextBox(margin["symbol"], bold=True) for margin in margins]
    for row in row_places:
        rows.append([names[row], *(cell(row, column) for column in columns)])
        rows[-1] += [scene.cell(margin["cells"][row]) for margin in margins]
    title = f"{spec['title']} {spec['symbol'] if len(spec['symbol']) <= 2 else ''}"
    (width, height, svg), lefts = _grid(title, _shown(len(nodes), spec["size"]), rows, even=True)
    if margins:
        x = lefts[-1 - len(margins)]
        svg += ink.lines([[(x, CAPTION), (x, height)]], ink.RULE)
    if spec["heat"] and any(map(any, cells)):
        svg += _heat_map(spec).at(width + 16, CAPTION + 8)
        width, height = width + 16 + HEAT_MAP_SIDE, max(height, CAPTION + HEAT_MAP_SIDE + 32)
    return Drawing(width, height, svg)


def heat_squares(heat: Json) -> str:
    side = heat["side"]
    shades = np.frombuffer(b64decode(heat["shades"]), np.uint8).reshape(side, side)
    squares = ""
    for level in range(SHADES):
        along = 2 * level / (SHADES - 1)
        colour = bytes(int(np.interp(along, range(3), part)) for part in LOW_MIDDLE_HIGH.T).hex()
        places = np.argwhere((shades > 0) & (shades // (256 // SHADES) == level))
        d = "".join(f"M{column} {row}h1v1h-1z" for row, column in places.tolist())
        if d:
            squares += ink.tag("path", d=d, fill=f"#{colour}", shape_rendering="crispEdges")
    return Drawing(side, side, squares).at(0, 0, HEAT_MAP_SIDE / side)


def _heat_map(spec: Json) -> Drawing:
    size, focus = HEAT_MAP_SIDE, spec["heat"]["focus"] or [0]
    where = [size * (place + 0.5) / spec["size"] for place in (focus[-1], focus[0])]
    svg = ink.box(0, 0, size, size, ink.WASH) + heat_squares(spec["heat"])
    svg += ink.ring(where, 7)
    return Drawing(size, size, svg + ink.aside(0, size + 14, "darker is lower", size=14))


def _bars(heights: list[float], lefts: list[float], bottom: float) -> str:
    below = max(0, -min(heights))
    unit, svg = (ROW - 4) / (1 + below), ""
    for height, left, right in zip(heights, lefts, lefts[1:], strict=False):
        top = bottom - unit * (below + max(height, 0))
        colour = ink.NOTABLE if height < 0 else ink.FAINT
        svg += ink.box(left + 2, top, right - left - 4, unit * abs(height), colour)
    return svg


def alignment(spec: Json, scene: Scene) -> Drawing:
    kinds = [spec["kinds"][kind] if kind >= 0 else None for kind in spec["kindOfSite"]]
    numbers, every = spec["numbers"], 1 if max(spec["numbers"]) < 100 else 5

    def letter(row: int, site: int) -> TextBox:
        kind, is_marked = kinds[site], spec["nodes"][row] in spec["markedRows"]
        look = SITE_LOOKS[kind["mark"]] if kind and is_marked else TextBox()
        if spec["counts"] and spec["counts"][row][site]:
            look = SITE_LOOKS["chosen"]
        look = look if is_marked else look._replace(colour=ink.FAINT)
        return look._replace(text=spec["letters"][row][site])

    rows = [[TextBox(spec["corner"], ink.FAINT), *(TextBox() for _ in numbers)]]
    for row, (node, name) in enumerate(zip(spec["nodes"], spec["names"], strict=True)):
        heading = scene.name(node, name)
        heading = heading._replace(colour=ink.FRESH) if node == spec["newRow"] else heading
        rows.append([heading, *(letter(row, site) for site in range(len(numbers)))])
    if spec["kinds"]:
        rows.append(
            [TextBox(), *(TextBox(kind["sign"] if kind else "", ink.FAINT) for kind in kinds)]
        )
    for margin in spec["margins"]:
        rows.append([TextBox(margin["symbol"], ink.FAINT), *map(scene.cell, margin["cells"])])
    if bars := spec["bars"]:
        rows.append([TextBox(bars["symbol"], ink.FAINT), *(TextBox() for _ in numbers)])
    across = _shown(len(numbers), spec["size"], "columns")
    down = _shown(len(spec["nodes"]), spec["taxa"], "rows")
    title, aside = spec["title"], ", ".join(filter(None, (across, down)))
    (width, height, svg), lefts = _grid(title, aside, rows, 13, even=not spec["characters"])
    if bars:
        svg += _bars(bars["heights"], lefts[1:], height)
    if spec["secondGroup"]:
        y = CAPTION + ROW * (1 + spec["nodes"].index(spec["secondGroup"][0]))
        svg += ink.lines([[(0, y), (lefts[-1], y)]], ink.FAINT)
    for site in range(0, len(numbers), every):
        left, right = lefts[site + 1 : site + 3]
        svg += TextBox(str(numbers[site]), ink.FAINT).drawn(left, CAPTION, right - left, ROW, 14)
    if any(names := [ink.shortened(each["name"], 24) for each in spec["characters"]]):
        # The names go between the caption and the numbers.
        room, caption = 8 + max(ink.width_of(name, 17) for name in names), ink.caption(title, aside)
        svg = caption + Drawing(0, 0, svg.removeprefix(caption)).at(0, room)
        for name, left, right in zip(names, lefts[1:], lefts[2:], strict=False):
            turned = f"translate({(left + right) / 2:.1f} {CAPTION + room:.1f}) rotate(-90)"
            svg += ink.tag("g", ink.text(0, 0, ink.span(name), 17), transform=turned)
        height += room
    legend = [(line, ink.FAINT) for line in textwrap.wrap(spec["key"], max(30, int(width / 7.5)))]
    for kind in spec["kinds"]:
        legend.append((kind["sign"] + ink.GAP + kind["meaning"], SITE_LOOKS[kind["mark"]].colour))
    for words, colour in legend:
        svg += ink.text(0, height + 12, ink.span(words, colour), 15)
        width, height = max(width, ink.width_of(words, 15)), height + 20
    return Drawing(width, height, svg)


def table(spec: Json, scene: Scene) -> Drawing:
    shown = spec["rows"][:MOST_ROWS]
    rows = [[TextBox(), *(TextBox(ink.shortened(words), bold=True) for words in spec["headings"])]]
    for row in shown:
        cells = [
            TextBox(ink.shortened(c)) if isinstance(c, str) else scene.cell(c["key"])
            for c in row["cells"]
        ]
        blanks = [TextBox()] * (len(spec["headings"]) - len(cells))
        name = scene.name(row["node"], row["name"])
        if spec["listsNames"]:
            name = TextBox(scene.words(row["name"], as_keys=True))
        rows.append([name, *cells, *blanks])
    aside = _shown(len(shown), len(spec["rows"])) or spec["aside"]
    (width, height, svg), lefts = _grid(spec["title"], aside, rows)
    for at, row in enumerate(shown):
        y = CAPTION + ROW * (at + 1.5)
        if row["group"] is not None:
            svg += ink.marker((0, y), 14, row["group"])
        if row["bar"] is not None:
            svg += ink.box(lefts[-1], y - 6, 70 * row["bar"], 12, ink.HUES[0], rx=2)
            width = max(width, lefts[-1] + 70)
    return Drawing(width, height, svg)
