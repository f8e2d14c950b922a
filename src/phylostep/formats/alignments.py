"""Reading an alignment, whatever form it comes in."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import islice, takewhile
from operator import length_hint
from typing import Any

from phylostep.data.alignment import KIND_NAMES, Alignment, Kind
from phylostep.data.errors import InputError
from phylostep.data.readings import (
    OF_CHARACTERS,
    OF_MATRICES,
    OF_SEQUENCES,
    AmbiguousInput,
    ReadAs,
    ReadAsAnswers,
    answers_in,
)
from phylostep.data.unaligned import Unaligned
from phylostep.formats.cells import cell_text, writable
from phylostep.formats.character_recognition import character_grid, separator_of_characters
from phylostep.formats.characters import character_sequences
from phylostep.formats.genbank import genbank_sequences
from phylostep.formats.grids import Grid, grids_of, object_grid, sheet_note, text_grid
from phylostep.formats.interleaved import joined_blocks
from phylostep.formats.limits import MARGIN, MOST_SITES, MOST_TAXA, MOST_TEXT_BYTES, check_shape
from phylostep.formats.matrices import read_matrix
from phylostep.formats.mega import mega_sequences
from phylostep.formats.misaligned import misalignment
from phylostep.formats.named_lines import are_named_sequences, named_sequences
from phylostep.formats.names import GivenLabels, default_names, given_names, order_for
from phylostep.formats.nexus import nexus_sequences
from phylostep.formats.phylip import phylip_sequences, relaxed_name
from phylostep.formats.recognition import is_sequence, source_holding, wrong_kind
from phylostep.formats.sequences import NotAligned, Sequences, checked_alignment
from phylostep.formats.sources import Source
from phylostep.formats.tnt import tnt_sequences
from phylostep.formats.workbooks import SheetChoice


def read_alignment(
    source: object,
    labels: GivenLabels = None,
    *,
    kind: Kind | None = None,
    sheet: SheetChoice = None,
    read_as: ReadAs = None,
    name: str | None = None,
) -> Alignment:
    """Read and check aligned sequences, or a table of characters, recognised from the content.

    `source` is a path, pasted text, the bytes of a file, a DataFrame, a dict or a list of
    sequences. `labels` name the taxa, `kind` is "dna", "rna", "protein" or "morphology" where the
    letters would mislead, `sheet` picks a workbook's sheet, `read_as` settles what the content does
    not, and `name` is what messages call the source.

    >>> read_alignment({"ant": "acgt-", "bee": "ACGRA"}).sequences
    {'ant': 'ACGT-', 'bee': 'ACGRA'}
    """
    kind, answers = settled(kind, read_as)
    is_as_wanted = labels is None and sheet is None
    if isinstance(source, Alignment) and is_as_wanted and kind in (None, source.kind):
        alignment = source
    else:
        found = found_sequences(source, labels, kind, sheet, answers, name)
        alignment = checked_alignment(found)
        is_trusted = isinstance(source, Alignment) or "aligned" in answers
        if not is_trusted and (fault := misalignment(alignment)):
            raise NotAligned(
                f"{found.where}: the sequences are equally long, but not aligned: {fault}. Align"
                " them first, with ps.align(…) or the command phylostep align. To use them as they"
                ' are, add read_as="aligned" or --read-as aligned.'
            )
    return _unweighted(alignment) if "unweighted" in answers else alignment


def settled(kind: Kind | None, read_as: ReadAs) -> tuple[Kind | None, ReadAsAnswers]:
    """What `kind=` and `read_as=` say between them."""
    if kind not in (None, *KIND_NAMES):
        raise InputError(f"kind={kind!r} is not known. Use one of {', '.join(KIND_NAMES)}.")
    answers = answers_in([*answers_in(read_as), *OF_SEQUENCES.keys() & {kind}])
    for answer in answers & OF_MATRICES.keys():
        raise InputError(f'This needs sequences or characters, so it cannot read "{answer}".')
    return kind or next((each for each in KIND_NAMES if each in answers), None), answers


def found_sequences(
    source: object,
    labels: GivenLabels,
    kind: Kind | None,
    sheet: SheetChoice,
    answers: ReadAsAnswers,
    name: str | None,
) -> Sequences:
    text = source_holding("alignment", source, name, sheet)
    if text is None:
        found = _from_object(source, name or "the input", answers)
    else:
        text.check_size(MOST_TEXT_BYTES)
        found = _from_source(text, sheet, answers)
    if (names := given_names(labels)) is not None:
        ordered = [found.rows[at] for at in order_for(found.where, found.names, names)]
        found = replace(found, names=names, rows=ordered)
    return replace(found, kind=kind or found.kind)


def _unweighted(alignment: Alignment) -> Alignment:
    if not (alignment.n_ordered or alignment.n_weighted):
        return alignment
    characters = tuple(replace(each, ranks=(), weight=1) for each in alignment.characters)
    note = "The order and weights that the data give were set aside: every change counts once."
    return replace(alignment, characters=characters, notes=(*alignment.notes, note))


def _from_source(source: Source, sheet: SheetChoice, answers: ReadAsAnswers) -> Sequences:
    is_said_to_be_table = source.format == "named sequences" and answers & OF_CHARACTERS.keys()
    if source.format == "table" or is_said_to_be_table:
        if source.is_workbook:
            if found := _from_grids(grids_of(source, sheet), answers):
                return found
        elif separator := separator_of_characters(source, answers):
            return character_sequences(text_grid(source, separator), answers)
        raise _not_sequences(source, source.name)
    if "taxa-in-columns" in answers:
        raise InputError(f"{source.name} is no table, so its taxa cannot be in columns.")
    found = READERS[source.format](source)
    return replace(found, kind="morphology") if "characters" in answers else found


def _from_grids(grids: list[Grid], answers: ReadAsAnswers) -> Sequences | None:
    """From a workbook's sheets, or from an object."""
    for grid in () if answers & OF_CHARACTERS.keys() else grids:
        in_two_columns = [cells for cells in grid.head if len(cells) == 2]
        if len(in_two_columns) > 1 and are_named_sequences(list(map("\t".join, grid.head))):
            found = _named_lines(grid.where, ("\t".join(cells) for _, cells in grid.lines()))
            return replace(found, notes=sheet_note(grid, grids, "sequences"))
    if chosen := character_grid(grids, answers):
        return character_sequences(chosen, answers, sheet_note(chosen, grids, "characters"))
    return None


def _fasta(source: Source) -> Sequences:
    """Read in blocks, since going line by line, as Biopython does, takes several times as long."""
    names: list[str] = []
    pieces: list[list[str]] = [[]]
    cells = 0
    for block in source.blocks():
        block = "\n" + block
        if any(mark in block for mark in ";# \t"):
            block = re.sub(r"\n[ \t;#](?:(?<=[;#]).*|[ \t]*(?:[;#].*)?)", "\n", block)
        for at, record in enumerate(block.split("\n>")):
            if at:
                name, _, record = record.partition("\n")
                names.append(name.strip())
                pieces.append([])
            pieces[-1].append(record.replace("\n", "").replace(" ", ""))
            cells += len(pieces[-1][-1])
        check_shape(source.name, len(names), cells=cells)
    return Sequences(source.name, names, ["".join(parts) for parts in pieces[1:]])


def _clustal(source: Source) -> Sequences:
    """Biopython's reader is thrown by blank lines and by the spaces that editors trim."""
    lines = (line.split() for _, line in islice(source.lines(), 1, None))
    # A line may end in the count of its letters so far.
    lines = (words[:-1] if len(words) > 2 and words[-1].isdecimal() else words for words in lines)
    pairs = ((name, "".join(rest)) for name, *rest in lines if rest and name.strip("*:."))
    return Sequences(source.name, *joined_blocks(source.name, pairs))


def _stockholm(source: Source) -> Sequences:
    lines = takewhile(lambda line: line != "//", (line.strip() for _, line in source.lines()))
    pairs = (relaxed_name(line) for line in lines if not line.startswith("#"))
    names, rows = joined_blocks(source.name, pairs)
    return Sequences(source.name, names, [row.replace(".", "-") for row in rows])


def _named_lines(where: str, lines: Iterable[str]) -> Sequences:
    kept, cells = [], 0
    for line in lines:
        if line.strip(" \t,;"):
            kept.append(line)
            cells += len(line) // 2 - MARGIN  # Letters may be in cells of their own.
            check_shape(where, len(kept) - MARGIN, cells=cells)
    pairs = named_sequences(kept)
    return Sequences(where, [name for name, _ in pairs], [row for _, row in pairs])


def _not_sequences(given: object, where: str) -> InputError:
    try:
        read_matrix(given)
    except AmbiguousInput:
        pass
    except InputError:
        return InputError(
            f"{where} has no sequences in a form that can be read. Give FASTA or another format of "
            "alignments, a name and a sequence on each line, or a table with a row for each taxon "
            'and a column for each character. If it is such a table, read it as "characters".'
        )
    return wrong_kind(where, "matrix", "alignment")


READERS: dict[str, Callable[[Source], Sequences]] = {
    "fasta": _fasta,
    "clustal": _clustal,
    "stockholm": _stockholm,
    "phylip sequences": phylip_sequences,
    "nexus": nexus_sequences,
    "mega sequences": mega_sequences,
    "genbank": genbank_sequences,
    "named sequences": lambda text: _named_lines(text.name, (line for _, line in text.lines())),
    "tnt": tnt_sequences,
}


def _from_object(given: Any, where: str, answers: ReadAsAnswers) -> Sequences:
    """Other libraries' objects are known by their attributes, so that none has to be imported."""
    if isinstance(given, Alignment):
        rows = [[given.symbols[code].text for code in row] for row in given.codes.tolist()]
        return Sequences(where, given.labels, rows, given.kind, given.notes, given.characters)
    if isinstance(given, Unaligned):
        return Sequences(where, given.labels, given.letters, given.kind, given.notes)
    if (grid := object_grid(where, given)) and (found := _from_grids([grid], answers)):
        return found
    if isinstance(given, Mapping):
        check_shape(where, len(given))
        names, items = [writable(str(name)) for name in given], list(given.values())
    elif hasattr(given, "coordinates") and hasattr(given, "sequences"):  # Bio.Align.Alignment
        names, items = [_name(record) for record in given.sequences], list(given)
    elif isinstance(given, Iterable) and not hasattr(given, "__array__"):
        items = list(islice(given, MOST_TAXA + 1))
        check_shape(where, len(items))
        names = [_name(item) for item in items]
        index: Any = getattr(given, "index", None)
        if hasattr(given, "consensus") and index.dtype.kind != "i":  # scikit-bio
            names = [str(name) for name in index]
    else:
        raise _not_sequences(given, where)
    lengths = [length_hint(item) for item in items]
    check_shape(where, len(items), max(lengths, default=0), sum(lengths))
    sites = [_sites(item) for item in items]
    if None in sites or (not any(names) and any(isinstance(row, list) for row in sites)):
        raise _not_sequences(given, where)
    names = names if any(names) else default_names(len(names))
    return Sequences(where, names, [row for row in sites if row is not None])


def _name(record: Any) -> str:
    name = getattr(record, "id", None) or getattr(record, "metadata", {}).get("id", "")
    return "" if name == "<unknown id>" else str(name)


def _sites(item: Any) -> str | list[str] | None:
    item = getattr(item, "seq", item)
    if is_sequence(item):
        return writable(str(item))
    is_list = isinstance(item, Iterable) and not isinstance(item, Mapping | bytes)
    if not is_list or getattr(item, "ndim", 1) == 0:
        return None
    return [cell_text(site).removesuffix(".0") for site in islice(item, MOST_SITES + 1)]
