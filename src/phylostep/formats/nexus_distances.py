"""The DISTANCES block of a NEXUS file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from phylostep.data.errors import InputError
from phylostep.formats.limits import check_taxa
from phylostep.formats.nexus_blocks import NexusBlock, check_claims, nexus_words, unquoted
from phylostep.formats.rows import NumberRow, gathered, row_of, triangle_widths
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix


def nexus_table(source: Source) -> RawMatrix:
    check_claims(source)
    block = NexusBlock(source, "matrix")
    if block.is_on("interleave"):
        raise block.unsupported("interleave")
    lines = block.matrix_lines()
    taxa = block.count("ntax") or len(block.taxa) or len(lines)
    check_taxa(block.where, taxa)
    shape = block.options.get("triangle", "lower").lower()
    diagonal, labelled = (block.is_on(key, default=True) for key in ("diagonal", "labels"))
    words = chain.from_iterable(map(nexus_words, lines))
    names: list[str] = []

    def read_rows() -> Iterator[NumberRow]:
        for row, width in enumerate(triangle_widths(taxa, shape, diagonal=diagonal)):
            name = next(words, None) if labelled else ""
            cells = list(islice(words, width))
            if name is None or len(cells) < width:
                return
            names.append(unquoted(name))
            if shape == "both" and not diagonal:
                cells.insert(row, "0")
            yield row_of(cells)

    rows = gathered(block.where, read_rows())
    if len(rows) < taxa or next(words, None) or (not labelled and len(block.taxa) not in (0, taxa)):
        raise InputError(
            f"{block.where}: the MATRIX does not have the size that ntax={taxa} and "
            f"triangle={shape} announce. Check them, and that no distance is missing."
        )
    if not labelled:
        names = block.taxa or [str(number) for number in range(1, taxa + 1)]
    return RawMatrix(block.where, rows, names, None, block.notes)
