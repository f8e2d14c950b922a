"""Sending the front end to the browser once, however many widgets a notebook has."""

from __future__ import annotations

from functools import cache
from zlib import crc32

import anywidget
import traitlets

from phylostep.views.payload import STATIC


class Bundle(anywidget.AnyWidget):
    """Never shown. anywidget resends `_esm` with each instance, so the bulk lives here instead."""

    _esm = "export default {}"
    source = traitlets.Unicode().tag(sync=True)
    checksum = traitlets.Int().tag(sync=True)


@cache
def _bundle() -> Bundle:
    source = (STATIC / "view.js").read_bytes()
    return Bundle(source=source.decode(), checksum=crc32(source))


def is_open(widget: anywidget.AnyWidget) -> bool:
    return widget.comm is not None


class BundledWidget(anywidget.AnyWidget):
    """A widget that is drawn by the function of the bundle that `renderer` names."""

    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    bundle = anywidget.WidgetTrait().tag(sync=True)
    renderer = traitlets.Unicode().tag(sync=True)

    def __init__(self, renderer: str, **traits: object) -> None:
        if not is_open(_bundle()):
            _bundle.cache_clear()
        super().__init__(bundle=_bundle(), renderer=renderer, **traits)
