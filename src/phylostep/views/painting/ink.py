"""Plain SVG shapes and text, with no CSS, which PowerPoint and LibreOffice would ignore."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

# The light theme of js/src/styles/base.css and the looks of scatter/looks.ts; tests compare them.
PAPER, WASH, INK, FAINT, RULE = "#fff", "#f5f6f8", "#1c2530", "#5d6877", "#d6dbe2"
ACCENT, HIGHLIGHT, FRESH, NOTABLE = "#b4480b", "#ffdf8a", "#6b3fb0", "#c01650"
HUES = ("#0a62a8", "#00704f", "#a03479", "#6f6000")
GROUP_COLOURS = "#0072b2 #d55e00 #009e73 #b8559a #c99700 #3fa9e0 #5b3a8c #7a4b21"
SHAPES = (
    "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0z",
    "M3 3h14v14H3z",
    "M10 0l10 17H0z",
    "M10 0l10 10-10 10L0 10z",
    "M10 20L0 3h20z",
    "M10 0l3.2 6 6.8 1.3-4.8 5 1 6.7-6.2-3-6.2 3 1-6.7L0 7.3 6.8 6z",
    "M7 1h6v6h6v6h-6v6H7v-6H1V7h6z",
)
CROSS = "M5.5 3 10 7.5 14.5 3 17 5.5 12.5 10l4.5 4.5-2.5 2.5-4.5-4.5L5.5 17 3 14.5 7.5 10 3 5.5z"
MARK_COLOURS = {"chosen": ACCENT, "tied": FRESH, "new": FRESH, "notable": NOTABLE}
BOLD_WIDENING = 1.06
TYPE, GAP = 20, "\N{EN SPACE}"
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
FONTS = "Arial, 'Liberation Sans', Helvetica, sans-serif"
# About as in Arial, in ems. Other letters are 0.56 wide, and capitals 0.7.
WIDTHS = {
    letter: width
    for letters, width in [
        ("ijl'|", 0.23),
        (" .,:;!ftI/[]", 0.28),
        ("r()-{}", 0.34),
        ("cksvxyzJ", 0.5),
        ("FLTZ", 0.6),
        ("wGOQ", 0.76),
        ("mM%", 0.85),
        ("W@…→—", 1.0),
    ]
    for letter in letters
}

Point = Sequence[float]


class Drawing(NamedTuple):
    width: float
    height: float
    svg: str

    def at(self, x: float, y: float, scale: float = 1) -> str:
        return tag("g", self.svg, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.4g})")


def arranged(drawings: Sequence[Drawing], across: bool, gap: float) -> Drawing:
    """In a row, or else in a column."""
    svg, along = "", 0.0
    for each in drawings:
        svg += each.at(along, 0) if across else each.at(0, along)
        along += gap + (each.width if across else each.height)
    if across:
        return Drawing(along - gap, max(each.height for each in drawings), svg)
    return Drawing(max(each.width for each in drawings), along - gap, svg)


def svg_element(drawing: Drawing, **attributes: object) -> str:
    width, height = math.ceil(drawing.width), math.ceil(drawing.height)
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    return tag("svg", drawing.svg, xmlns="http://www.w3.org/2000/svg", **size, **attributes)


def svg_file(drawing: Drawing, title: str) -> bytes:
    """On white paper."""
    paper = box(0, 0, math.ceil(drawing.width), math.ceil(drawing.height), PAPER, rx=0)
    whole = drawing._replace(svg=tag("title", safe(title)) + paper + drawing.svg)
    return f"{svg_element(whole, font_family=FONTS)}\n".encode()


def safe(words: str) -> str:
    return escape(NOT_IN_XML.sub("\ufffd", words))


def tag(name: str, inside: str = "", **attributes: object) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def width_of(words: str, size: float = TYPE) -> float:
    def other(letter: str) -> float:
        is_wide = unicodedata.east_asian_width(letter) in "WF"
        return 1 if is_wide else 0.7 if letter.isupper() else 0.56

    return size * sum(WIDTHS.get(letter) or other(letter) for letter in words)


def shortened(name: str, most: int = 32) -> str:
    return name if len(name) <= most else f"{name[: most - most // 3 - 1]}…{name[-(most // 3) :]}"


def span(words: str, colour: str = INK, bold: bool = False, size: float | None = None) -> str:
    weight = "bold" if bold else None
    return tag("tspan", safe(words), fill=colour, font_weight=weight, font_size=size)


def text(x: float, y: float, spans: str, size: float = TYPE, anchor: str = "start") -> str:
    """`y` is the middle of the line."""
    # LibreOffice would otherwise drop the spaces at the ends of spans.
    look = {"font_size": size, "text_anchor": anchor, "xml:space": "preserve"}
    return tag("text", spans, x=x, y=y + 0.35 * size, **look)


def aside(x: float, y: float, words: str, anchor: str = "start", size: float = 15) -> str:
    """Small and faint, as on an axis."""
    return text(x, y, span(words, FAINT), size, anchor)


def box(x: float, y: float, width: float, height: float, fill: str, **more: object) -> str:
    return tag("rect", "", x=x, y=y, width=width, height=height, fill=fill, **({"rx": 4} | more))


def lines(
    paths: Iterable[Iterable[Point]], colour: str, width: float = 1, dashes: str | None = None
) -> str:
    d = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in path) for path in paths)
    look = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
    return tag("path", "", d=d, fill="none", stroke_linejoin="round", **look) if d else ""


def dot(at: Point, radius: float, fill: str, **more: object) -> str:
    return tag("circle", "", cx=float(at[0]), cy=float(at[1]), r=radius, fill=fill, **more)


def ring(at: Point, radius: float, thick: float = 3) -> str:
    """What points out a place."""
    return dot(at, radius, "none", stroke=ACCENT, stroke_width=thick)


def colour_of(group: int) -> str:
    colours = GROUP_COLOURS.split()
    return colours[(group - 1) % len(colours)] if group > 0 else FAINT


def marker(
    at: Point, side: float, group: int, hollow: bool = False, opacity: float = 1, colour: str = ""
) -> str:
    shape = CROSS if group < 0 else SHAPES[max(group - 1, 0) % len(SHAPES)]
    colour = colour or colour_of(group)
    fill, edge, thick = (PAPER, colour, 3) if hollow and group >= 0 else (colour, PAPER, 1)
    path = tag("path", d=shape, fill=fill, stroke=edge, stroke_width=thick, opacity=opacity)
    return Drawing(20, 20, path).at(at[0] - side / 2, at[1] - side / 2, side / 20)


def caption(title: str, more: str = "") -> str:
    return text(0, 12, span(title, FAINT) + span(more and f"{GAP}{more}", FAINT, size=14), 18)


class TextBox(NamedTuple):
    text: str = ""
    colour: str = INK
    bold: bool = False
    fill: str = "none"
    edge: str | None = None
    dashes: str | None = None
    italic: int = 0
    """How many of its first letters are."""

    def width(self, size: float) -> float:
        return width_of(self.text, size) * (BOLD_WIDENING if self.bold else 1)

    def spans(self) -> str:
        slanted, upright = self.text[: self.italic], self.text[self.italic :]
        spans = span(upright, self.colour, self.bold) if upright else ""
        if slanted:
            return tag("tspan", span(slanted, self.colour, self.bold), font_style="italic") + spans
        return spans

    def behind(self, x: float, y: float, width: float, height: float, line: float = 2) -> str:
        edge = {"stroke": self.edge, "stroke_width": line, "stroke_dasharray": self.dashes}
        has_box = self.edge or self.fill != "none"
        return box(x + 1, y + 1, width - 2, height - 2, self.fill, **edge) if has_box else ""

    def drawn(self, x: float, y: float, width: float, height: float, size: float = TYPE) -> str:
        words = self.text and text(x + width / 2, y + height / 2, self.spans(), size, "middle")
        return self.behind(x, y, width, height) + words
