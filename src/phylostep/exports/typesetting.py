"""What Typst is needed for besides worksheets: its fonts, and an SVG as a PNG or a PDF."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

from phylostep.data.errors import InputError

if TYPE_CHECKING:
    import typst

PAGE = b"""#set document(title: sys.inputs.title, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: float(sys.inputs.inches) * 1in)"""
PIXELS_AN_INCH, USUAL_DPI, LEAST_DPI = 96, 300, 72
# Each takes some ten bytes while it is drawn, and Binder gives a student about 1 GB.
MOST_PIXELS = 25_000_000
# Acrobat opens no page that is longer.
MOST_INCHES = 200


@cache
def fonts() -> typst.Fonts:
    """Typst's own, and the machine's for scripts that those lack."""
    import typst

    return typst.Fonts()


def _inputs(svg: bytes, title: str, width: float) -> dict[str, str]:
    return {"svg": svg.decode(), "title": title, "inches": str(width / PIXELS_AN_INCH)}


def as_pdf(svg: bytes, title: str, width: float, height: float) -> bytes:
    import typst

    scale = min(1, MOST_INCHES * PIXELS_AN_INCH / max(width, height))
    return typst.compile(PAGE, font_paths=fonts(), sys_inputs=_inputs(svg, title, scale * width))


def as_png(svg: bytes, title: str, width: float, height: float) -> bytes:
    import typst

    dpi = min(USUAL_DPI, PIXELS_AN_INCH * math.sqrt(MOST_PIXELS / (width * height)))
    if dpi < LEAST_DPI:
        raise InputError(
            "This figure is too large for a PNG that could be read. Save it as SVG or PDF, or"
            " leave out the names (names=False) or collapse some clades."
        )
    inputs = _inputs(svg, title, width)
    png = typst.compile(PAGE, format="png", ppi=dpi, font_paths=fonts(), sys_inputs=inputs)
    assert isinstance(png, bytes)
    return png
