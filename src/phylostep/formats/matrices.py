"""Reading a distance matrix, whatever form it comes in."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import (
    NO_ANSWERS,
    OF_CHARACTERS,
    OF_SEQUENCES,
    Found,
    ReadAs,
    ReadAsAnswers,
    answers_in,
    first_that_reads,
)
from phylostep.formats.cells import is_word
from phylostep.formats.character_recognition import (
    character_grid,
    object_has_characters,
    separator_of_characters,
)
from phylostep.formats.grids import grids_of, sheet_note, text_grid
from phylostep.formats.matrix_layouts import grid_table
from phylostep.formats.mega import mega_table
from phylostep.formats.names import GivenLabels, given_names
from phylostep.formats.nexus import nexus_table
from phylostep.formats.objects import object_table
from phylostep.formats.phylip import MATRIX_NAME_STYLES, no_name, phylip_table
from phylostep.formats.recognition import source_holding
from phylostep.formats.reports import emboss_table, percent_identity_table
from phylostep.formats.separators import likely_separators
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix
from phylostep.formats.validation import checked_matrix
from phylostep.formats.workbooks import SheetChoice

Attempt = Callable[[], RawMatrix]

READERS: dict[str, Callable[[Source], RawMatrix]] = {
    "nexus": nexus_table,
    "mega distances": mega_table,
    "emboss": emboss_table,
    "percent identity": percent_identity_table,
}


class HoldsCharacters(InputError):
    """A matrix was wanted."""


def read_matrix(
    source: object,
    labels: GivenLabels = None,
    *,
    sheet: SheetChoice = None,
    read_as: ReadAs = None,
    name: str | None = None,
) -> DistanceMatrix:
    """Read and check a distance matrix. Its format is recognised from its content.

    `source` is a path, pasted text, the bytes of a file, a DataFrame, an array or a list of rows.
    `labels` name the taxa, `sheet` picks a workbook's sheet by its name or its position from 0,
    `read_as` settles what the content does not, and `name` is what messages call the source.

    >>> read_matrix([[4], [5, 7]], labels=["ant", "bee", "cat"]).values[1].tolist()
    [4.0, 0.0, 7.0]
    """
    answers = answers_in(read_as)
    if isinstance(source, DistanceMatrix) and labels is None and answers <= {"distances"}:
        return source
    for answer in answers & {*OF_CHARACTERS, *OF_SEQUENCES}:
        raise InputError(f'A distance matrix cannot be read as "{answer}". Use read_alignment(…).')
    names = given_names(labels)
    text = source_holding("matrix", source, name, sheet)
    if text is None:
        if object_has_characters(source, answers):
            raise _not_a_matrix("This")
        return checked_matrix(object_table(source, name, answers), names, answers)
    if text.is_workbook:
        return checked_matrix(_workbook_table(text, sheet, answers), names, answers)
    if text.format == "percent identity":
        answers -= {"similarities"}  # Its reader has turned them round.
    if text.format not in READERS and separator_of_characters(text, answers):
        raise _not_a_matrix(text.name)
    return read_text(text, lambda found: checked_matrix(found, names, answers), answers)


def _not_a_matrix(where: str) -> HoldsCharacters:
    return HoldsCharacters(
        f"{where} holds a table of characters, not a distance matrix. Turn it into one"
        ' with distances(…).matrix, or if these are distances add read_as="distances".'
    )


def _workbook_table(source: Source, sheet: SheetChoice, answers: ReadAsAnswers) -> RawMatrix:
    grids = grids_of(source, sheet)
    for grid in grids:
        if character_grid([grid], answers):
            continue
        table = grid_table(grid, answers)
        # A matrix with a mistake in it is reported; passing it over would give other data.
        widest = max(map(len, table.rows), default=0)
        is_square = widest > 1 and abs(widest - len(table.rows)) <= 1
        if len(grids) == 1 or is_square or (table.row_names and table.column_names):
            return replace(table, notes=sheet_note(grid, grids, "a matrix") + table.notes)
    if characters := character_grid(grids, answers):
        raise _not_a_matrix(characters.where)
    raise InputError(
        f"{source.name} has no distances on any sheet. Put the names along the top and down the "
        "side of the matrix, or name its sheet with sheet=."
    )


def read_text(
    source: Source, check: Callable[[RawMatrix], Found], answers: ReadAsAnswers = NO_ANSWERS
) -> Found:
    """What `check` makes of the first way to read the text that it accepts."""

    def checked(attempt: Attempt) -> Found:
        return check(attempt())

    return first_that_reads(partial(checked, attempt) for attempt in _attempts(source, answers))


def _attempts(source: Source, answers: ReadAsAnswers) -> list[Attempt]:
    """The ways in which a text might be read, the likeliest first."""
    if reader := READERS.get(source.format):
        return [lambda: replace(reader(source), title="distances")]
    head = source.head
    grids = (text_grid(source, mark) for mark in likely_separators(head))
    tables: list[Attempt] = [partial(grid_table, grid, answers) for grid in grids]
    if len(head) < 2 or not re.fullmatch(r"\s*[1-9]\d{0,8}\s*", head[0]):
        return tables
    phylip: list[Attempt] = [partial(phylip_table, source, style) for style in MATRIX_NAME_STYLES]
    second = head[1].split()
    if is_word(second[0]):
        return phylip + tables if len(second) == 1 and re.search("[,;]", head[1]) else phylip
    # A lone number may also be the top of a triangle that has no names.
    is_triangle = len(second) <= 2 and int(head[0].strip()) != len(head) - 1
    unnamed: Attempt = partial(phylip_table, source, no_name)
    return [*tables, *phylip, unnamed] if is_triangle else [unnamed, *phylip, *tables]
