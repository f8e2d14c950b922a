"""An alignment for the browser: a window of its sites, and where the marked ones lie."""

import numpy as np
from numpy.typing import NDArray

from phylostep.data.json_text import Json
from phylostep.stepping.panels import AlignmentPanel, Margin
from phylostep.views.matrix_panel import encode_margin
from phylostep.views.payload import Payload

STRIP_BINS = 200
MOST_OVERVIEW_ROWS = 48
MOST_LETTERS_ACROSS = 36
LONGEST_KEY = 160


def encode_alignment(panel: AlignmentPanel, payload: Payload) -> Json:
    alignment, size = panel.alignment, panel.alignment.n_sites
    start = max(0, min(panel.focus - panel.most_sites // 2, size - panel.most_sites))
    sites = np.arange(start, min(start + panel.most_sites, size))
    places = sites.tolist()
    rows = list(panel.rows[: panel.most_rows])
    columns = (sites if panel.site_numbers is None else panel.site_numbers[sites]).tolist()
    codes = alignment.codes[np.ix_(np.array(rows), sites)].tolist()
    letters = [[alignment.symbols[code].text for code in row] for row in codes]
    is_in_words = alignment.is_named and len(sites) == size and _fits_in_words(panel, columns)
    if is_in_words:
        letters = [list(map(alignment.in_words, columns, row)) for row in codes]
    kind_of = np.full(size, -1)
    for place, kind in reversed(list(enumerate(panel.kinds))):
        kind_of[kind.sites] = place
    return {
        "kind": "alignment",
        "title": panel.title,
        "taxa": len(panel.rows),
        "size": size,
        "start": start,
        "nodes": rows,
        "names": [alignment.labels[row] for row in rows],
        "markedRows": list(panel.marked_rows) or rows,
        "noun": alignment.noun,
        "numbers": list(map(alignment.number, columns)),
        "characters": [
            {"name": alignment.character(site).name, "about": alignment.described(site)}
            for site in (columns if alignment.is_named or alignment.n_ordered else ())
        ],
        "key": "" if is_in_words else _key(panel, columns),
        "letters": letters,
        "alphabet": alignment.kind,
        "kinds": [
            {
                "meaning": kind.meaning,
                "sign": kind.sign,
                "mark": kind.mark,
                "count": kind.count and payload.number(kind.count),
                "strip": _densities(kind_of == place),
            }
            for place, kind in enumerate(panel.kinds)
        ],
        "newRow": panel.new_row,
        "corner": panel.corner,
        "counts": panel.counted_by
        and [
            [(count := panel.counted_by(row, site)) and payload.number(count) for site in places]
            for row in rows
        ],
        "steps": panel.step_of and [panel.step_of(site) for site in places],
        "kindOfSite": kind_of[sites].tolist(),
        "margins": [encode_margin(margin, places, payload) for margin in panel.margins],
        "secondGroup": [row for row in rows if row in panel.second_group],
        "overview": _overview(panel) if panel.has_overview and len(sites) < size else [],
        "bars": panel.bars and _bars(panel.bars, panel.tallest_bar, places, payload),
    }


def _bars(bars: Margin, tallest: float, places: list[int], payload: Payload) -> Json:
    """Their heights are from −1 to 1."""
    quantities = [bars.cell(place) if bars.cell else None for place in places]
    heights = [round(float(each.value) / tallest, 2) if each else 0 for each in quantities]
    return encode_margin(bars, places, payload) | {"heights": heights}


def _overview(panel: AlignmentPanel) -> list[str]:
    """Rows are passed over evenly if there are very many."""
    alignment, apart = panel.alignment, set(panel.second_group)
    is_letter = np.array([symbol.text not in ("", "-") for symbol in alignment.symbols])
    rows = sorted(panel.rows, key=apart.__contains__)[:: 1 + len(panel.rows) // MOST_OVERVIEW_ROWS]
    return [_densities(is_letter[alignment.codes[row]], 2) for row in rows]


def _key(panel: AlignmentPanel, columns: list[int]) -> str:
    """What the states stand for: in all these columns if they agree, or else in the focus."""
    alignment = panel.alignment
    key = alignment.key(columns[0])
    if any(alignment.key(site) != key for site in columns):
        in_view = min(max(panel.focus, columns[0]), columns[-1])
        site = in_view if panel.site_numbers is None else columns[0]
        key = alignment.key(site) and f"{alignment.heading(site)}: {alignment.key(site)}"
    return key if len(key) <= LONGEST_KEY else ""


def _fits_in_words(panel: AlignmentPanel, columns: list[int]) -> bool:
    alignment = panel.alignment
    if any(alignment.key(s) and alignment.state_words(s) == alignment.states for s in columns):
        return False
    widths = (
        max(len(alignment.in_words(site, code)) for code in set(codes.tolist()))
        for site, codes in zip(columns, alignment.codes.T, strict=True)
    )
    return sum(width + 1 for width in widths) <= MOST_LETTERS_ACROSS


def _densities(sites: NDArray[np.bool_], power: float = 0.5) -> str:
    """For each stretch of the alignment, a digit from 0 (no such site) to 9 (all of them).

    A `power` below 1 makes a few such sites show, and one above it a few others.
    """
    stretches = np.arange(len(sites)) * min(STRIP_BINS, len(sites)) // len(sites)
    shares = np.bincount(stretches, weights=sites) / np.bincount(stretches)
    return (np.ceil(9 * shares**power).astype(np.uint8) + ord("0")).tobytes().decode()
