"""A handled tree on a slide: its shape, with what is written on its branches."""

from collections import defaultdict

from phylostep.data.json_text import Json
from phylostep.views.painting import ink
from phylostep.views.slides.scene import Scene

SMALL, LINE, ROW, SHORTEST = 16, 19, 36, 50
COLOURS = {"shared": ink.HUES[1], "repeated": ink.NOTABLE, "name": ink.INK}


def _jottings(node: Json, is_tip: bool) -> list[Json]:
    named = [{"text": node["label"], "kind": "name"}] if node["label"] and not is_tip else []
    return [*named, *node["notes"]]


def _span(jotting: Json) -> str:
    return ink.span(jotting["text"], COLOURS.get(jotting["kind"], ink.FAINT))


def _tree(spec: Json, scene: Scene) -> ink.Drawing:
    nodes, children = spec["nodes"], defaultdict(list)
    for node in nodes:
        children[node["parent"]].append(node["id"])
    tips = [node["id"] for node in nodes if not children[node["id"]]]
    jottings = {node["id"]: _jottings(node, node["id"] in tips) for node in nodes}
    row = max(ROW, LINE * max(map(len, jottings.values())) + 10)
    # Measured leftward from the tips: where each node lies, and where its branch must begin.
    back, reach = dict[int, float](), dict[int, float]()
    y = {tip: row * (at + 0.5) for at, tip in enumerate(tips)}
    for each in (node["id"] for node in reversed(nodes)):
        below = children[each]
        back[each] = max((reach[child] for child in below), default=0)
        widths = (ink.width_of(jotting["text"], SMALL) + 24 for jotting in jottings[each])
        reach[each] = back[each] + max([SHORTEST, *widths])
        if below:
            y[each] = (y[below[0]] + y[below[-1]]) / 2
    span, svg, longest = reach[nodes[0]["id"]], "", 0.0
    picked, _, _, ancestor, between, _ = spec["picked"] or ((), "", "", None, (), ())
    for node in nodes:
        each, parent = node["id"], node["parent"]
        left, right = span - back.get(parent, span), span - back[each]
        if parent is not None or spec["isRooted"]:
            path = [(left, y.get(parent, y[each])), (left, y[each]), (right, y[each])]
            svg += ink.lines([path], ink.ACCENT if each in between else ink.INK, 2.5)
        above = (len(jottings[each]) + 1) // 2
        for at, jotting in enumerate(jottings[each]):
            down = LINE * (at - above + 0.5) + (-3 if at < above else 3)
            svg += ink.text((left + right) / 2, y[each] + down, _span(jotting), SMALL, "middle")
        if each in tips:
            name = scene.name(each, node["label"], bold=each in picked)
            name = name._replace(colour=ink.ACCENT) if each in picked else name
            svg += ink.text(right + 8, y[each], name.spans())
            longest = max(longest, name.width(ink.TYPE))
        if each == ancestor:
            svg += ink.ring((right, y[each]), 9)
    return ink.Drawing(span + longest + 12, row * len(tips), svg)


def sketch(spec: Json, scene: Scene, width: float, height: float) -> str:
    figures = [f"{scene.numbers[key]['name']} {scene.text(key)}" for key in spec["figures"]]
    verdict = spec["picked"][1:2] if spec["picked"] else ()
    caption = ink.caption(" · ".join([*verdict, *figures]), "" if spec["isRooted"] else "Unrooted")
    legend = ink.span(2 * ink.GAP).join(map(_span, spec["legend"]))
    drawing = _tree(spec, scene)
    scale = min(1.3, width / drawing.width, (height - 2 * ROW + 14) / drawing.height)
    placed = drawing.at((width - scale * drawing.width) / 2, ROW - 8, scale)
    return caption + placed + (legend and ink.text(0, height - 10, legend, SMALL))
