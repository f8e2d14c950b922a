"""Cutting an alignment's ragged ends or gappy columns."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.wording import counted, listed, listed_in_quotes

Mask = NDArray[np.bool_]


def gaps_in(alignment: Alignment) -> Mask:
    return np.array([symbol.text == "-" for symbol in alignment.symbols])[alignment.codes]


def columns_cut(alignment: Alignment, trim: str, most_gaps: float) -> Mask:
    is_gappy: Mask = 100 * gaps_in(alignment).sum(axis=0) > most_gaps * len(alignment)
    if trim == "ends":
        runs = np.logical_and.accumulate
        return runs(is_gappy) | runs(is_gappy[::-1])[::-1]
    return is_gappy & (trim == "gappy")


def about_cut(cut: Mask, trim: str, most_gaps: float) -> str:
    rule = (
        f"more than {most_gaps:g}% of the sequences have a gap" if most_gaps else "there is a gap"
    )
    where = " at the ends" if trim == "ends" else ""
    if not cut.any():
        return f"There is no column{where} in which {rule}, so nothing is trimmed."
    edges = np.flatnonzero(np.diff(cut, prepend=False, append=False)).reshape(-1, 2).tolist()
    spans = [f"{a + 1}–{b}" if b > a + 1 else str(b) for a, b in edges]
    if len(spans) > 6:
        spans[5:] = [counted(sum(b - a for a, b in edges[5:]), "other")]
    return (
        f"We trimmed {counted(int(cut.sum()), 'column')}{where} in which {rule}: {listed(spans)}."
        f" That leaves {int((~cut).sum()):,} of {len(cut):,}."
    )


def trimmed(alignment: Alignment, trim: str, most_gaps: float) -> Alignment:
    """Its last note says what went."""
    if trim == "nothing":
        return alignment
    cut = columns_cut(alignment, trim, most_gaps)
    if cut.all():
        raise InputError(
            f"In every column more than {most_gaps:g}% of the sequences have a gap, so trimming"
            " would leave nothing. Allow more gaps, or leave out the shortest sequences."
        )
    note, rest = about_cut(cut, trim, most_gaps), replace(alignment, codes=alignment.codes[:, ~cut])
    if emptied := [rest.labels[row] for row in np.flatnonzero(gaps_in(rest).all(axis=1))]:
        note += f" No letter is left of {listed_in_quotes(emptied)}."
    return replace(rest, notes=(*rest.notes, note))
