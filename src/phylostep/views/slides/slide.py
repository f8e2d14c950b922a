"""The slide: a heading, tables at the left and drawings at the right, worked lines, a sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from phylostep.calculation.worked_line import filled
from phylostep.data.json_text import Json
from phylostep.stepping.step import Tip
from phylostep.stepping.walk import Walk
from phylostep.views.painting import ink
from phylostep.views.painting.ink import Drawing
from phylostep.views.slides import plots, tables
from phylostep.views.slides.grid import grid
from phylostep.views.slides.growing_tree import tree
from phylostep.views.slides.scene import Scene
from phylostep.views.slides.search_tree import search_tree
from phylostep.views.slides.sketch import sketch

WIDTH, HEIGHT, MARGIN, GAP, TOP = 1280, 720, 40, 28, 84
INSIDE = WIDTH - 2 * MARGIN
LARGEST_SCALE, TYPE, LEADING, MOST_LINES = 1.35, 21, 30, 9

TABLES = {
    "matrix": tables.matrix,
    "alignment": tables.alignment,
    "table": tables.table,
    "grid": grid,
}

# Words, their colour, and whether they are bold.
Piece = tuple[str, str, bool]


def _worked_line(key: str, scene: Scene) -> Iterator[Piece]:
    number = scene.numbers[key]
    yield scene.words(number["name"], as_keys=True), ink.INK, True
    if "formula" in number:
        operands, formula = number["operands"], scene.formulas[number["formula"]]
        names = [scene.words(scene.numbers[operand]["name"], as_keys=True) for operand in operands]
        sign = " ≈ " if any(map(scene.is_rounded, operands)) else " = "
        values = [*map(scene.text, operands)]
        in_decimals = not scene.step.style.prefers_fractions and formula.get("decimals")
        numbers = in_decimals or formula["numbers"]
        sides = [(" = ", formula["symbols"], names)]
        if filled(numbers, values) != scene.text(key):
            sides.append((sign, numbers, values))
        for sign, template, texts in sides:
            for piece in (sign, *template):
                if isinstance(piece, str):
                    yield scene.words(piece, as_keys=True), ink.INK, False
                else:
                    yield texts[piece], ink.HUES[scene.hues[operands[piece]]], False
    yield " ≈ " if scene.is_rounded(key) else " = ", ink.INK, False
    yield scene.text(key), ink.INK, True


def _wrapped(pieces: Sequence[Piece], width: float) -> list[str]:
    rows: list[list[Piece]] = [[]]
    used, may_break = 0.0, False
    for words, colour, bold in pieces:
        for word in re.findall(r"\S{1,60} *|\s+", words):
            wide = ink.width_of(word, TYPE) * (ink.BOLD_WIDENING if bold else 1)
            if used + wide > (width if may_break else width + 40):
                rows.append([])
                used = 0
            rows[-1].append((word, colour, bold))
            used, may_break = used + wide, word.endswith(" ")
    return [
        "".join(
            ink.span("".join(p[0] for p in run), *look)
            for look, run in groupby(row, lambda p: p[1:])
        )
        for row in rows
    ]


def _words(scene: Scene, notes: Sequence[str]) -> Drawing:
    featured = [[*_worked_line(key, scene)] for key in scene.frame["featured"]]
    worked = [row for line in featured for row in _wrapped(line, INSIDE - 70)]
    prose = [
        (scene.words(p), ink.INK, False)
        if isinstance(p, str)
        else (scene.text(p["key"]), ink.INK, True)
        for p in scene.frame["prose"]
    ]
    svg, y = "", 0
    if worked:
        svg = ink.box(0, 0, INSIDE, LEADING * len(worked) + 12, ink.WASH)
        svg += "".join(ink.text(14, 21 + LEADING * at, row, TYPE) for at, row in enumerate(worked))
        y = LEADING * len(worked) + 20
    for row in _wrapped(prose, INSIDE - 40):
        svg += ink.text(0, y + LEADING / 2, row, TYPE)
        y += LEADING
    small_print = _wrapped([(" ".join(notes), ink.FAINT, False)], TYPE / 13 * INSIDE - 60)
    for row in small_print[:3] if notes else ():
        svg += ink.text(0, y + 12, row, 13)
        y += 18
    return Drawing(INSIDE, y, svg)


def _lines(spec: Json, scene: Scene, width: float, height: float) -> str:
    rows: list[str] = []
    for line in spec["lines"]:
        rows += [*_wrapped([(scene.words(line), ink.INK, False)], width - 40), ""]
    top = (height - LEADING * (len(rows) - 2)) / 2
    svg = "".join(ink.text(0, top + LEADING * at, row, TYPE) for at, row in enumerate(rows))
    return ink.caption(spec["title"]) + svg


DRAWINGS: dict[str, Callable[[Json, Scene, float, float], str]] = {
    "tree": tree,
    "sketch": sketch,
    "scatter": plots.scatter,
    "chart": plots.chart,
    "search": search_tree,
    "lines": _lines,
}


def _figure(scene: Scene, height: float) -> str:
    specs = [scene.parts[name] for name in scene.frame["panels"]]
    sheets = [TABLES[spec["kind"]](spec, scene) for spec in specs if spec["kind"] in TABLES]
    pictures = [spec for spec in specs if spec["kind"] not in TABLES]
    svg, left = "", 0.0
    if sheets:
        room = INSIDE * (1, 0.58, 0.45)[min(len(pictures), 2)]

        def scale(sheet: Drawing) -> float:
            return min(LARGEST_SCALE, room / sheet.width, height / sheet.height)

        sheet = max(
            ink.arranged(sheets, True, GAP), ink.arranged(sheets, False, GAP / 2), key=scale
        )
        left = scale(sheet) * sheet.width + GAP
        svg = sheet.at(0 if pictures else (INSIDE + GAP - left) / 2, 0, scale(sheet))
    for at, spec in enumerate(pictures):
        share = (INSIDE + GAP - left) / len(pictures)
        picture = DRAWINGS[spec["kind"]](spec, scene, share - GAP, height)
        svg += Drawing(share, height, picture).at(left + at * share, 0)
    return svg


def slide_svg(walk: Walk, position: int) -> bytes:
    step = walk[position].without(Tip)
    scene = Scene(step, walk)
    words = _words(scene, walk.notes)
    # Many worked lines are set smaller, so as to leave the figure its room.
    scale = min(1, MOST_LINES * LEADING / (words.height or 1))
    words_top = HEIGHT - 22 - scale * words.height
    about = f"{ink.GAP * 2}{walk.title} · {step.stage}"
    title = scene.words(step.title)
    heading = ink.span(title, bold=True) + ink.span(about, ink.FAINT, size=20)
    size = min(32, 32 * 760 / (ink.width_of(title, 32) or 1))
    svg = (
        ink.text(MARGIN, 44, heading, size)
        + Drawing(0, 0, _figure(scene, words_top - 14 - TOP)).at(MARGIN, TOP)
        + words.at(MARGIN, words_top, scale)
    )
    return ink.svg_file(Drawing(WIDTH, HEIGHT, svg), f"{walk.title}: {step.title}")
