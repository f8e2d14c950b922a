"""The downloads of a saved page, which has no Python to make them when they are asked for."""

from __future__ import annotations

from collections.abc import Hashable

from phylostep.data.json_text import Json
from phylostep.exports.downloads import Download, table_downloads, tree_downloads
from phylostep.stepping.walk import Walk

# Characters, before packing. Layouts other than the usual one give way first.
ROOM, ROOM_FOR_LAYOUTS = 1_500_000, 400_000


class HeldFiles:
    """A page's variants share those in which they do not differ."""

    def __init__(self) -> None:
        self.offers: list[Json] = []
        self._places: dict[Hashable, int] = {}
        self._size = 0

    def of(self, walk: Walk) -> list[int]:
        """Their places in `offers`. The page makes a PNG from an SVG by itself."""
        places = []
        if trees := tree_downloads(walk, [".svg"]):
            usual, newick = trees[0].layout, trees[-2]
            likeness = newick.content() if newick.size <= ROOM else id(walk)
            for each in trees:
                room = ROOM if each.layout in ("", usual) else ROOM_FOR_LAYOUTS
                places += self._place(each, likeness, room)
        for each in table_downloads(walk):
            places += self._place(each, each.size <= ROOM and each.content(), ROOM)
        return places

    def _place(self, download: Download, likeness: Hashable, room: int) -> list[int]:
        key = download.name, likeness
        if key not in self._places and self._size + download.size <= room:
            self._size += download.size
            self._places[key] = len(self.offers)
            self.offers.append(download.held())
        return [self._places[key]] if key in self._places else []
