"""MEGA's .meg files of distances and of sequences."""

from __future__ import annotations

import re
from itertools import chain, islice

from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.rows import row_of, triangle_widths
from phylostep.formats.sequences import Sequences, joined_blocks
from phylostep.formats.sources import Source
from phylostep.formats.tables import Table

COMMAND_OR_COMMENT = re.compile(r"![^;]*;?|\[[^\]]*\]?|^title\b.*", re.IGNORECASE | re.MULTILINE)


def _data(text: str) -> str:
    return COMMAND_OR_COMMENT.sub("", text.lstrip()[len("#mega") :])


def mega_table(source: Source) -> Table:
    text = source.text()
    data = _data(text)
    names = [name.strip() for name in re.findall(r"#([^#\n]*)", data)]
    check_limit(source.name, len(names), MOST_TAXA, "taxa")
    shape = "upper" if re.search(r"(?i)dataformat\s*=\s*upper", text) else "lower"
    widths = triangle_widths(len(names), shape, diagonal=False)
    cells = chain.from_iterable(line.split() for line in data.rpartition("#")[2].split("\n")[1:])
    rows = [row_of(list(islice(cells, width))) for width in widths]
    if list(map(len, rows)) != widths or next(cells, None):
        raise InputError(
            f"{source.name} names {len(names)} taxa, so it needs {sum(widths)} distances, but it "
            "has another number of them. Check that the file is complete, or export it again."
        )
    return Table(source.name, rows, names)


def mega_sequences(source: Source) -> Sequences:
    text = source.text()
    records = [[*record.split(maxsplit=1), "", ""] for record in _data(text).split("#")[1:]]
    names, rows = joined_blocks((name, row) for name, row, *_ in records)
    usual = {"identical": ".", "missing": "?", "indel": "-"}
    declared = re.findall(r"(?i)\b(identical|missing|indel)\s*=\s*([^\s;])", text[:10_000])
    table = {ord(symbol): usual[key.lower()] for key, symbol in declared}
    return Sequences(source.name, names, [row.translate(table) for row in rows])
