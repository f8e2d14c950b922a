"""A search tree for the browser and for slides, with each line's ends worked out."""

from collections.abc import Iterator

from phylostep.data.json_text import Json
from phylostep.stepping.search_tree import SearchTreePanel
from phylostep.views.payload import Payload

LEGEND = "△ cut off, with the trees spared   ⋮ searched before"


def _boxes(panel: SearchTreePanel, row: int, payload: Payload) -> Iterator[Json]:
    levels = panel.levels
    parents = {box.parent for level in levels[row + 1 : row + 2] for box in level.boxes}
    for at, box in enumerate(levels[row].boxes):
        yield {
            "key": payload.number(box.score),
            "x": round(box.x, 4),
            "from": None if box.parent is None else round(levels[row - 1].boxes[box.parent].x, 4),
            "fate": "searched" if box.fate == "grown" and at not in parents else box.fate,
            "spared": box.spared and payload.number(box.spared),
            "isOnPath": box.is_on_path,
        }


def encode_search_tree(panel: SearchTreePanel, payload: Payload) -> Json:
    return {
        "kind": "search",
        "title": panel.title,
        "bound": payload.number(panel.bound),
        "legend": LEGEND,
        "slots": panel.slots,
        "levels": [
            {
                "name": level.name,
                "toCome": level.to_come and payload.number(level.to_come),
                "boxes": list(_boxes(panel, row, payload)),
            }
            for row, level in enumerate(panel.levels)
        ],
    }
