"""The alignment, the distances or the trees in a NEXUS file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, filterfalse, islice

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.data.names import fitting
from phylostep.data.tree import Tree
from phylostep.formats.interleaved import matched_blocks, wrapped
from phylostep.formats.limits import check_shape
from phylostep.formats.nexus_assumptions import with_assumptions
from phylostep.formats.nexus_blocks import DOUBLE_QUOTED, QUOTED, NexusBlock, nexus_words, unquoted
from phylostep.formats.rows import NumberRows, row_of, triangle_widths
from phylostep.formats.sequences import Sequences, check_announced, translated
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix

KINDS: dict[str, Kind] = {
    "dna": "dna",
    "rna": "rna",
    "protein": "protein",
    "standard": "morphology",
}
UNSUPPORTED = ("transpose", "tokens", "respectcase", "continuous", "mixed")
TREE_NAME = rf"^(?:\[[^\]]*\]|{QUOTED}|{DOUBLE_QUOTED}|[^=])*+="


def nexus_sequences(source: Source) -> Sequences:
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


def nexus_table(source: Source) -> RawMatrix:
    block = NexusBlock(source, "matrix")
    if block.is_on("interleave"):
        raise block.unsupported("interleave")
    lines = block.matrix_lines()
    taxa = block.count("ntax") or len(block.taxa) or len(lines)
    check_shape(block.where, taxa)
    shape = block.options.get("triangle", "lower").lower()
    diagonal, labelled = (block.is_on(key, default=True) for key in ("diagonal", "labels"))
    words = chain.from_iterable(map(nexus_words, lines))
    names, rows = [], NumberRows(block.where)
    for row, width in enumerate(triangle_widths(taxa, shape, diagonal=diagonal)):
        name = next(words, None) if labelled else ""
        cells = list(islice(words, width))
        if name is None or len(cells) < width:
            break
        if shape == "both" and not diagonal:
            cells.insert(row, "0")
        names.append(unquoted(name))
        rows.add(row_of(cells))
    if len(rows) < taxa or next(words, None) or (not labelled and len(block.taxa) not in (0, taxa)):
        raise InputError(
            f"{block.where}: the MATRIX does not have the size that ntax={taxa} and "
            f"triangle={shape} announce. Check them, and that no distance is missing."
        )
    if not labelled:
        names = block.taxa or [str(number) for number in range(1, taxa + 1)]
    return RawMatrix(block.where, rows, names, None, block.notes)


def nexus_newick(block: NexusBlock) -> str:
    trees = block.commands.get("tree", []) + block.commands.get("utree", [])
    return "".join(re.sub(TREE_NAME, _weight_in, tree, count=1) + ";\n" for tree in trees)


def _weight_in(name: re.Match[str]) -> str:
    return "".join(re.findall(r"\[&[Ww]\s[^\]]*\]", name[0]))


def nexus_namer(block: NexusBlock) -> Callable[[Tree], Tree]:
    """Gives a tree the names that its tips stand for, by TRANSLATE or else by the TAXA block."""
    table = block.text("translate")
    # Where commas part the entries, a name typed without quotes can still have spaces.
    bare = r"[^,\n]+" if "," in table else r"\S+"
    entries = re.findall(rf"(?<![^\s,])([^\s,]++)\s+({QUOTED}|{DOUBLE_QUOTED}|{bare})", table)
    names = {unquoted(key): unquoted(name.strip()) for key, name in entries}
    names = names or block.taxa_by_number
    command = "TRANSLATE" if entries else "TAXLABELS"
    known = {*names, *names.values(), *block.taxa}

    def named(tree: Tree) -> Tree:
        for label in filterfalse(known.__contains__, tree.labels if names else ()):
            if label.isdecimal():
                raise InputError(
                    f"{block.where}: the tree has a tip {label[:40]}, but no taxon has that number."
                    f" Check the list after {command}, and its commas."
                )
        labels = tuple(map(names.get, tree.labels, tree.labels))
        return replace(tree, labels=labels, notes=tree.notes + block.notes)

    return named
