"""Maps and charts."""

import math
from typing import Any

import numpy as np

from phylostep.data.json_text import Json
from phylostep.views.painting import ink
from phylostep.views.painting.ink import TextBox
from phylostep.views.painting.placing import Placer
from phylostep.views.slides.scene import Scene

MOST_NAMED, MOST_IN_LEGEND, LEGEND_TYPE = 20, 12, 15
FAINTEST = 0.22


def ticks(low: float, high: float, whole: bool = False) -> list[float]:
    rough = (high - low) / 5 or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough)
    step = max(step, 1) if whole else step
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _legend(spec: Json, width: float) -> ink.Drawing:
    svg, x, y = "", 0.0, 12.0
    entries, more = spec["legend"][:MOST_IN_LEGEND], len(spec["legend"]) - MOST_IN_LEGEND
    if more > 0:
        entries.append((None, f"and {more} more"))
    for group, words in entries:
        wide = 34 + ink.width_of(ink.shortened(words), LEGEND_TYPE)
        x, y = (0, y + 22) if x and x + wide > width else (x, y)
        svg += "" if group is None else ink.marker((x + 7, y), 13, spec["looks"].get(group, group))
        svg += ink.aside(x + 19, y, ink.shortened(words), size=LEGEND_TYPE)
        x += wide
    return ink.Drawing(width, y + 10 if entries else 0, svg)


def scatter(spec: Json, scene: Scene, width: float, height: float) -> str:
    cloud, legend = scene.parts[spec["cloud"]], _legend(spec, width)
    names, marks = cloud["names"], scene.frame["nodeMarks"]
    low, high = np.array(cloud["low"]), np.array(cloud["high"])
    room = np.array([width, height - 30 - legend.height])
    scale = ((room - 64) / np.where(high > low, high - low, 1e-300)).min() if any(high > low) else 0

    def pixels(points: object) -> np.ndarray:
        return np.asarray((points - (low + high) / 2) * [scale, -scale] + room / 2 + [0, 28])

    at = pixels(np.column_stack([cloud["x"], cloud["y"]]))
    groups = spec["groups"] or [1] * len(names)
    looks = [spec["looks"].get(group, group) for group in groups]
    side, hollow = max(5, min(18, 110 / len(names) ** 0.45)), set(spec["hollow"])
    svg = ink.caption(spec["title"]) + ink.box(0, 28, width, room[1], "none", stroke=ink.RULE)
    for a, b in spec["links"]:
        colour = ink.colour_of(looks[b]) if spec["groups"] and groups[b] > 0 else ink.ACCENT
        svg += ink.lines([at[[a, b]]], colour, 2 if len(spec["links"]) <= 15 else 0.7)
    for sample in np.argsort(np.sign(groups), kind="stable").tolist():
        strength = FAINTEST + (1 - FAINTEST) * spec["strengths"][sample] if spec["strengths"] else 1
        svg += ink.marker(at[sample], side, looks[sample], sample in hollow, strength)
    placer = Placer(0, complex(width, room[1] + 28))
    placer.ink([complex(*point - side / 3), complex(*point + side / 3)] for point in at)
    for centre in spec["centres"]:
        trail = pixels(np.array(centre["trail"]))
        svg += ink.lines([trail], ink.INK, 2) + _badge(trail[-1], centre["group"], spec)
        placer.take(complex(*trail[-1]), 26 + 26j)
    svg += "".join(ink.ring(at[node], side * 0.85, 2.5) for node in marks if node < len(at))
    if spec["numbered"] and not spec["centres"]:
        for group in sorted({each for each in groups if each > 0}):
            corners = np.percentile(at[np.equal(groups, group)], [90, 10], axis=0)
            number = TextBox(str(group), _colour(group, spec), True, ink.PAPER)
            svg += placer.label(number, 22, corners, gap=side)
    named = [*marks][:MOST_NAMED]
    if len(names) <= MOST_NAMED:
        named += range(len(names))
    for sample in dict.fromkeys(each for each in named if each < len(names)):
        cell = scene.name(sample, names[sample], bold=False)
        size, gap = 18 if len(names) <= 10 else 14, side * (1 if sample in marks else 0.6)
        close_by = placer.label(cell, size, [at[sample]], gap=gap)
        svg += close_by or placer.label(cell, size, [at[sample]], gap=16)  # Past a centre's badge.
    return svg + legend.at(0, height - legend.height)


def _colour(group: int, spec: Json) -> str:
    return ink.colour_of(spec["looks"].get(group, group))


def _badge(at: ink.Point, group: int, spec: Json) -> str:
    ring = ink.dot(at, 12, ink.PAPER, stroke=_colour(group, spec), stroke_width=3)
    return ring + ink.text(at[0], at[1], ink.span(str(group), bold=True), 15, "middle")


def chart(spec: Json, _scene: Scene, width: float, height: float) -> str:
    series = [each for each in spec["series"] if each["x"]]
    xs = [x for each in series for x in each["x"]] or [0]
    ys = [0, *(y for each in series for y in each["y"]), *(spec["level"] or ())[1:]]
    ys = spec["ySpan"] or ys
    low, high = np.array([min(xs), min(ys)]), np.array([max(xs), max(ys)])
    left, right, top, bottom = 74, width - 16, 44, height - 50
    scale = np.array([right - left - 20, top - bottom]) / np.where(high > low, high - low, 1)

    def pixels(x: Any, y: Any) -> np.ndarray:
        return np.asarray((np.column_stack([x, y]) - low) * scale + [left + 10, bottom])

    def faint(x: float, y: float, words: str, anchor: str = "middle") -> str:
        return ink.aside(x, y, words.replace("-", "−"), anchor)

    svg = ink.caption(spec["title"]) + faint((left + right) / 2, height - 12, spec["xTitle"])
    svg += ink.tag("g", faint(-(top + bottom) / 2, 10, spec["yTitle"]), transform="rotate(-90)")
    if spec["shaded"]:
        edge = pixels(spec["shaded"][1], 0)[0, 0]
        svg += ink.box(left, top, edge - left, bottom - top, ink.RULE, opacity=0.6)
        svg += ink.aside(left + 16, top + 14, spec["shaded"][0], "start")
    for value in ticks(low[1], high[1]):
        y = pixels(0, value)[0, 1]
        svg += ink.lines([[(left, y), (right, y)]], ink.RULE)
        svg += faint(left - 6, y, f"{value:g}", "end")
    for value in ticks(low[0], high[0], spec["wholeX"]):
        svg += faint(pixels(value, 0)[0, 0], bottom + 16, f"{value:g}")
    drawn = [pixels(each["x"], each["y"]) for each in series]
    placer = Placer(0, complex(width, bottom))
    placer.ink([complex(*point) for point in points] for points in drawn)
    for each, points in zip(series, drawn, strict=True):
        colour, style = ink.HUES[each["hue"] % len(ink.HUES)], each["style"]
        if style == "area":
            corners = [(points[0, 0], bottom), *points.tolist(), (points[-1, 0], bottom)]
            outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
            svg += ink.tag("polygon", points=outline, fill=colour, opacity=0.2)
        elif "line" in style or style == "thread":
            svg += ink.lines([points], colour, 1 if style == "thread" else 2.5)
        if style in ("ring", "bead"):
            svg += "".join(ink.ring(point, 10) for point in points)
        elif "dots" in style or style == "dust":
            radius, opacity = (2, 0.35) if style == "dust" else (4.5, 1)
            svg += "".join(ink.dot(point, radius, colour, opacity=opacity) for point in points)
        svg += placer.label(TextBox(each["name"], colour), 16, [points[-1]], gap=8)
    if spec["level"]:
        y = pixels(0, spec["level"][1])[0, 1]
        svg += ink.lines([[(left, y), (right, y)]], ink.ACCENT, 2, "7 5")
        ends = [(right, y), (left + 60, y)]
        svg += placer.label(TextBox(spec["level"][0], ink.ACCENT), 16, ends, [-1 - 1j, -1 + 1j])
    return svg
