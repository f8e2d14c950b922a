"""MEGA's .meg files of distances and of sequences."""

from __future__ import annotations

import re
from itertools import islice

from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.rows import gathered, row_of, triangle_widths
from phylostep.formats.separators import words_of
from phylostep.formats.sequences import Sequences, joined_blocks
from phylostep.formats.sources import Source
from phylostep.formats.tables import Table

COMMAND_OR_COMMENT = r"(?im)![^;]*;?|\[[^\]]*\]?|^title\b.*"


def _data(text: str) -> str:
    return re.sub(COMMAND_OR_COMMENT, "", text.lstrip()[len("#mega") :])


def mega_table(source: Source) -> Table:
    text = source.text()
    data = _data(text)
    check_limit(source.name, data.count("#"), MOST_TAXA, "taxa")
    names = [name.strip() for name in re.findall(r"#([^#\n]*)", data)]
    shape = "upper" if re.search(r"(?i)dataformat\s*=\s*upper", text) else "lower"
    widths = triangle_widths(len(names), shape, diagonal=False)
    cells = words_of(data.rpartition("#")[2].partition("\n")[2])
    rows = gathered(source.name, (row_of(list(islice(cells, width))) for width in widths))
    if list(map(len, rows)) != widths or next(cells, None):
        raise InputError(
            f"{source.name} names {len(names)} taxa, so it needs {sum(widths)} distances, but it "
            "has another number of them. Check that the file is complete, or export it again."
        )
    return Table(source.name, rows, names)


def mega_sequences(source: Source) -> Sequences:
    text = source.text()
    found = re.finditer("#([^#]*)", _data(text))
    records = ([*record[1].split(maxsplit=1), "", ""] for record in found)
    names, rows = joined_blocks(source.name, ((name, row) for name, row, *_ in records))
    usual = {"identical": ".", "missing": "?", "indel": "-"}
    declared = re.findall(r"(?i)\b(identical|missing|indel)\s*=\s*([^\s;])", text[:10_000])
    table = {ord(symbol): usual[key.lower()] for key, symbol in declared}
    return Sequences(source.name, names, [row.translate(table) for row in rows])
