"""Matrices that programs print as reports: EMBOSS distmat and Clustal's percent identities."""

import re

import numpy as np

from phylostep.data.errors import InputError
from phylostep.formats.rows import NumberRows, spaced_row
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix


def emboss_table(source: Source) -> RawMatrix:
    """An upper triangle, with each name and its number at the end of its row."""
    names, rows = [], NumberRows(source.name)
    for line, text in source.lines():
        cells = text.rsplit(maxsplit=2)
        if len(cells) == 3 and re.match(r"\s*-?\d+\.\d", text):
            names.append(cells[1])
            rows.add(spaced_row(source.name, cells[0], line))
    note = "EMBOSS gives distances as substitutions per 100 sites; they were kept that way."
    return RawMatrix(source.name, rows, names, None, (note,))


def percent_identity_table(source: Source) -> RawMatrix:
    names, rows = [], NumberRows(source.name)
    for line, text in source.lines():
        if text.lstrip().startswith("#"):
            continue
        if not (match := re.match(r"\s*\d+:\s*(\S+)\s+(?=\S)", text)):
            raise InputError(
                f"{source.name}, line {line}: this is not a numbered name followed by percent "
                "identities. Remove the line, or download the file again."
            )
        row = spaced_row(source.name, text[match.end() :], line)
        # Rounding takes away only the noise of the subtraction.
        with np.errstate(over="ignore"):
            row.values = np.round(1 - row.values / 100, 12)
        names.append(match[1])
        rows.add(row)
    note = "The file holds percent identities. Each became a distance: 1 − identity / 100."
    return RawMatrix(source.name, rows, names, None, (note,))
