"""The DATA or CHARACTERS block of a NEXUS file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from phylostep.data.alignment import Kind
from phylostep.data.names import fitting
from phylostep.formats.interleaved import matched_blocks, wrapped
from phylostep.formats.nexus_assumptions import with_assumptions
from phylostep.formats.nexus_blocks import NexusBlock, check_claims, nexus_words, unquoted
from phylostep.formats.sequences import Sequences, check_announced, translated
from phylostep.formats.sources import Source

KINDS: dict[str, Kind] = {
    "dna": "dna",
    "rna": "rna",
    "protein": "protein",
    "standard": "morphology",
}
UNSUPPORTED = ("transpose", "tokens", "respectcase", "continuous", "mixed")


def nexus_sequences(source: Source) -> Sequences:
    check_claims(source)
    block = NexusBlock(source, "alignment")
    datatype = block.options.get("datatype", "").lower()
    for option in UNSUPPORTED:
        if block.is_on(option) or datatype.startswith(option):
            raise block.unsupported(option)
    if not block.is_on("labels", default=True):
        raise block.unsupported("nolabels")
    taxa, sites = block.count("ntax"), block.count("nchar")
    names, rows = _matrix(block, taxa, sites)

    equated = r"(\S)\s*=\s*([({][^(){}]{0,99}[)}]|\S)"
    meanings = dict(re.findall(equated, block.options.get("equate", "")))
    for key, usual in (("missing", "?"), ("gap", "-"), ("matchchar", ".")):
        meanings[block.options.get(key, usual)[:1] or usual] = usual
    kind = KINDS.get(datatype)
    found = Sequences(block.where, names, translated(rows, meanings), kind, block.notes)
    check_announced(found, taxa, sites)
    return with_assumptions(found, block)


def _matrix(block: NexusBlock, taxa: int | None, sites: int | None) -> tuple[list[str], list[str]]:
    lines = block.matrix_lines()

    def pairs() -> Iterator[tuple[str, str]]:
        return ((unquoted(next(words)), "".join(words)) for words in map(nexus_words, lines))

    def are_names(words: Iterator[str]) -> bool:
        return not block.taxa or all(fitting(list(map(unquoted, words)), block.taxa).values())

    if lines and len(lines) == taxa and are_names(next(nexus_words(line)) for line in lines):
        names, rows = map(list, zip(*pairs(), strict=True))
    elif block.is_on("interleave") or not sites:
        names, rows = matched_blocks(block.where, pairs, lambda names: taxa or len(names))
    else:
        names, rows = wrapped(chain.from_iterable(map(nexus_words, lines)), sites)
        names = list(map(unquoted, names))
    if (numbered := block.taxa_by_number).keys() == set(names):
        names = [numbered[name] for name in names]
    return names, rows
