"""A search tree on a slide."""

from phylostep.data.json_text import Json
from phylostep.views.painting import ink
from phylostep.views.slides.scene import PALE_HIGHLIGHT, Scene

NAMES, TOP, FOOT = 90, 34, 24
PLAIN: Json = {"fill": ink.PAPER, "edge": ink.FAINT}
LOOKS: dict[str, Json] = {
    "cut": {"colour": ink.NOTABLE, "edge": ink.NOTABLE, "dashes": "3 2"},
    "best": {"fill": PALE_HIGHLIGHT, "edge": ink.INK, "bold": True},
    "worse": {"colour": ink.FAINT, "edge": None},
}


def search_tree(spec: Json, scene: Scene, width: float, height: float) -> str:
    across, pitch = width - NAMES, (height - TOP - FOOT) / (len(spec["levels"]) - 0.5)
    in_ems = ink.width_of(scene.text(spec["bound"]) + "0", 1)
    size = min(20, across / spec["slots"] / in_ems, pitch / 3.6)
    wide, tall, small = size * in_ems, 1.4 * size, max(0.8 * size, 9)
    lines = boxes = ""
    for row, level in enumerate(spec["levels"]):
        y = TOP + row * pitch
        boxes += ink.aside(0, y + tall / 2, ink.shortened(scene.words(level["name"], True), 12))
        if level["toCome"]:
            boxes += ink.aside(
                0, y + tall / 2 + 16, f"{scene.text(level['toCome'])} to come", size=12
            )
        for box in level["boxes"]:
            x, foot = NAMES + across * box["x"], y + tall
            if box["from"] is not None:
                path = [(NAMES + across * box["from"], foot - pitch), (x, y)]
                lines += ink.lines(
                    [path], *((ink.ACCENT, 3) if box["isOnPath"] else (ink.FAINT, 1))
                )
            cell = scene.cell(box["key"], lit=False)
            if not cell.edge:
                cell = cell._replace(**PLAIN | LOOKS.get(box["fate"], {}))
            boxes += cell.drawn(x - wide / 2, y, wide, tall, size)
            base = foot + 0.7 * size
            if box["spared"]:
                corners = [(x, foot), (x - size / 2, base), (x + size / 2, base), (x, foot)]
                lines += ink.lines([corners], ink.NOTABLE)
                count = ink.span(scene.text(box["spared"]), ink.NOTABLE)
                boxes += ink.text(x, base + 0.7 * small, count, small, "middle")
            elif box["fate"] == "searched":
                lines += ink.lines([[(x, foot + 2), (x, base + 4)]], ink.FAINT, 2, "2 3")
    caption = ink.caption(f"{spec['title']}: bound {scene.text(spec['bound'])}")
    return caption + lines + boxes + ink.aside(0, height - 8, spec["legend"], size=13)
