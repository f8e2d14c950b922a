"""A table between two sequences, with what stands beside it."""

import math
import textwrap
from collections.abc import Iterator

from phylostep.data.json_text import Json
from phylostep.views.painting import ink
from phylostep.views.painting.ink import Drawing, Point, TextBox
from phylostep.views.slides.scene import PALE_HIGHLIGHT, Scene
from phylostep.views.slides.tables import CAPTION, HEAT_MAP_SIDE, ROW, heat_squares

SIDE, HEADING, LETTER, SMALL_TYPE = 380, 44, 19, 14
TOWARDS = {"diagonal": (-1, -1), "up": (0, -1), "left": (-1, 0)}
ARROW_LOOKS = {
    "plain": (ink.FAINT, 1.3, None),
    "tied": (ink.FRESH, 2.2, "3 2"),
    "taken": (ink.ACCENT, 3, None),
}


def grid(spec: Json, scene: Scene) -> Drawing:
    beside = [Drawing(SIDE, 0, ""), *_beside(spec, scene)]
    return ink.arranged([_table(spec, scene), ink.arranged(beside, False, 14)], True, 36)


def _arrow(middle: Point, move: str, look: str) -> str:
    colour, width, dashes = ARROW_LOOKS[look]
    across, down = TOWARDS[move]

    def from_point(start: Point, length: float, turn: float = 0) -> Point:
        angle = math.atan2(down, across) + turn
        return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)

    tip = from_point(middle, 9)
    head = [from_point(tip, -7, 0.55), tip, from_point(tip, -7, -0.55)]
    shaft = ink.lines([[from_point(middle, -9), tip]], colour, width, dashes)
    return shaft + ink.lines([head], colour, width)


def _own_width(spec: Json) -> int:
    """Of a cell, without its small numbers."""
    return int(max(54, 12 * spec["digits"] + 24))


def _table(spec: Json, scene: Scene) -> Drawing:
    wide, tall = _own_width(spec) + (8 * spec["digits"] + 26 if spec["layers"] else 0), 44
    left, top = CAPTION + HEADING + 14, CAPTION + HEADING
    width, height = left + wide * len(spec["along"]), top + tall * len(spec["down"])
    side, along = (
        scene.name(at, name, bold=False).spans() for at, name in enumerate(spec["names"])
    )
    turned = f"translate(12 {(top + height) / 2}) rotate(-90)"
    svg = ink.tag("g", ink.text(0, 0, side, 17, "middle"), transform=turned)
    svg += ink.text((left + width) / 2, 12, along, 17, "middle")
    svg += TextBox(spec["symbol"], bold=True).drawn(CAPTION, CAPTION, HEADING, HEADING)
    row, column = spec["current"] or (None, None)
    for at, (place, letter) in enumerate(spec["along"]):
        svg += _heading((left + wide * (at + 0.5), top - 20), place, letter, place == column)
    for at, (place, letter) in enumerate(spec["down"]):
        svg += _heading((left - 30, top + tall * (at + 0.5)), place, letter, place == row)
    rules = [[(left, y), (width, y)] for y in range(top, height + 1, tall)]
    rules += [[(x, top), (x, height)] for x in range(left, width + 1, wide)]
    svg += ink.lines(rules, ink.RULE)
    arrows = ""
    for down, cells in enumerate(spec["cells"]):
        for across, cell in enumerate(cells):
            x, y = left + wide * across, top + tall * down
            svg += _cell(cell, spec, scene, wide, tall).at(x, y) if cell else ""
            for move, look in (cell or {}).get("arrows", {}).items():
                dx, dy = TOWARDS[move]
                arrows += _arrow(
                    (x + _own_width(spec) * (1 + dx) / 2, y + tall * (1 + dy) / 2), move, look
                )
    return Drawing(width, height, svg + arrows)


def _heading(middle: Point, place: int, letter: str, is_current: bool) -> str:
    spans = ink.span(letter, ink.ACCENT if is_current else ink.INK, bold=True)
    return ink.text(
        middle[0], middle[1], spans + ink.span(f" {place}", ink.FAINT, size=12), 20, "middle"
    )


def _cell(cell: Json, spec: Json, scene: Scene, wide: int, tall: int) -> Drawing:
    box = scene.cell(cell["key"])
    if cell.get("path") == "taken" and box.fill == "none":
        box = box._replace(fill=PALE_HIGHLIGHT, bold=True)
    elif cell.get("path") == "tied" and not box.edge:
        box = box._replace(edge=ink.FRESH, dashes="4 3")
    own = _own_width(spec)
    svg = box.behind(0, 0, wide, tall) + ink.text(own / 2, tall / 2, box.spans(), anchor="middle")
    for at, key in enumerate(cell.get("small", ())):
        colour = ink.HUES[scene.hues[key]] if key in scene.hues else ink.FAINT
        words = ink.span(f"{spec['layers'][at]} {scene.text(key)}", colour)
        svg += ink.text(own - 8, tall / 2 + 16 * at - 8, words, SMALL_TYPE)
    return Drawing(wide, tall, svg)


def _beside(spec: Json, scene: Scene) -> Iterator[Drawing]:
    if spec["overview"]:
        yield _overview(spec, scene)
    if spec["candidates"]:
        yield _candidates(spec["candidates"], scene)
    if spec["stretch"]:
        yield _stretch(spec["stretch"])
    for paragraph in spec["legend"]:
        lines = textwrap.wrap(paragraph, 54)
        svg = "".join(ink.aside(0, 10 + 19 * at, line) for at, line in enumerate(lines))
        yield Drawing(SIDE, 19 * len(lines), svg)


def _overview(spec: Json, scene: Scene) -> Drawing:
    overview, (rows, columns), side = spec["overview"], spec["size"], HEAT_MAP_SIDE

    def place(cell: list[int]) -> Point:
        return side * (cell[1] + 0.5) / columns, side * (cell[0] + 0.5) / rows

    filled = side * overview["rowsFilled"] / rows
    svg = heat_squares(scene.parts[overview["heat"]])
    svg += ink.box(0, filled, side, side - filled, ink.WASH, rx=0)
    svg += ink.lines([map(place, overview["path"])], ink.ACCENT, 2.5)
    svg += ink.ring(place(overview["focus"]), 7)
    words = "The whole table,", f"{rows:,} × {columns:,};", "darker is lower"
    svg += "".join(ink.aside(side + 14, 12 + 20 * at, line) for at, line in enumerate(words))
    return Drawing(SIDE, side, svg)


def _candidates(candidates: list[Json], scene: Scene) -> Drawing:
    svg = ink.caption("Ways into this cell")
    for at, each in enumerate(candidates):
        y, wins = CAPTION + ROW * at, each["wins"]
        svg += ink.box(0, y + 1, SIDE - 30, ROW - 2, PALE_HIGHLIGHT) if wins else ""
        if each["move"]:
            svg += _arrow((18, y + ROW / 2), each["move"], "taken" if wins else "plain")
        svg += ink.text(42, y + ROW / 2, ink.span(each["words"], bold=wins))
        total = ink.span(scene.text(each["number"]), bold=wins)
        svg += ink.text(SIDE - 40, y + ROW / 2, total, anchor="end")
    return Drawing(SIDE, CAPTION + ROW * len(candidates), svg)


def _stretch(stretch: Json) -> Drawing:
    svg = ink.caption(stretch["title"], stretch["aside"])
    for at, (upper, lower) in enumerate(zip(*stretch["rows"], strict=True)):
        x = LETTER * at
        if at in range(*stretch["fresh"]):
            svg += ink.box(x, CAPTION, LETTER, 68, ink.HIGHLIGHT, rx=0)
        for line, letter in enumerate([upper, "|" if upper == lower else "", lower]):
            look = TextBox(letter.replace("-", "–"), ink.FAINT if line == 1 else ink.INK)
            svg += look.drawn(x, CAPTION + 2 + 21 * line, LETTER, 22, 14 if line == 1 else 20)
    return Drawing(max(SIDE, LETTER * len(stretch["rows"][0])), CAPTION + 68, svg)
