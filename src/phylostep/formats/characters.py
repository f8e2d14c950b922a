"""Reading a table of characters: taxa down the side, and characters along the top."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from phylostep.data.alignment import Character
from phylostep.data.errors import InputError
from phylostep.data.names import name_key
from phylostep.data.readings import OF_CHARACTERS, OF_SEQUENCES, AmbiguousInput, ReadAsAnswers
from phylostep.data.wording import counted, listed_in_quotes
from phylostep.formats.cells import padded
from phylostep.formats.character_layouts import CharacterTable, are_numbered, character_table
from phylostep.formats.character_states import UNKNOWN, are_bases, coded_column, state_key, ticks_in
from phylostep.formats.grids import SUMMARIES, Grid
from phylostep.formats.limits import MOST_CHARACTER_CELLS
from phylostep.formats.names import check_names, default_names
from phylostep.formats.sequences import DOT_NOTE, Sequences

StateCells = Sequence[str]

REMARKS = ("note", "notes", "remarks", "comment", "comments", "key", "legend")
TALLY = r"(?i)(#|no\.?|number|total|sum)( of)?( \w+)? (traits|characters|features|synapo)"


def character_sequences(
    grid: Grid, answers: ReadAsAnswers, notes: tuple[str, ...] = ()
) -> Sequences:
    where = grid.where
    table = character_table(grid.all_lines(MOST_CHARACTER_CELLS), grid.is_spaced, answers)
    _check_layout(where, table, answers)
    is_turned = "taxa-in-columns" in answers
    has_ticks = bool(ticks_in(table.columns))
    table = _without_remarks(table, has_ticks)
    _check_rows(grid, table, has_ticks)
    names, headings, columns = table.names, table.headings, list[StateCells](table.columns)
    headings = padded(headings, len(columns))
    if is_turned:
        columns = list(zip(*columns, strict=True))
        names, headings = headings if any(headings) else [], names or [""] * len(columns)
    kept = [not _is_about_taxa(*each) for each in zip(headings, columns, strict=True)]
    others = [title for title, keep in zip(headings, kept, strict=True) if not keep]
    headings, columns = list(compress(headings, kept)), list(compress(columns, kept))
    if not columns:
        raise InputError(f"{where} has no characters. Give a column of states for each one.")
    if not answers & OF_CHARACTERS.keys():
        _check_not_counts(where, columns)
    check_names(where, names, "column" if is_turned else "row")
    names = names or default_names(len(columns[0]))
    notes += _layout_notes(names, len(columns), is_turned, table.left_out + others)
    headings = [""] * len(columns) if are_numbered(headings) else headings
    found = _with_states(Sequences(where, names, [], None, notes), headings, columns, answers)
    is_plain = all(character == Character() for character in found.characters)
    return replace(found, characters=()) if is_plain else found


def _with_states(
    found: Sequences, headings: list[str], columns: list[StateCells], answers: ReadAsAnswers
) -> Sequences:
    keys = set(map(state_key, set().union(*columns)))
    if are_bases(keys) or answers & OF_SEQUENCES.keys():
        rows = list(zip(*columns, strict=True))
        return replace(found, rows=rows, characters=tuple(map(Character, headings)))
    notes = list(found.notes)
    if "." in keys and all(column[0] != "." for column in columns):
        columns = [[column[0] if cell == "." else cell for cell in column] for column in columns]
        notes.append(DOT_NOTE.format(found.names[0]))
    ticks, coded, characters, blanks = ticks_in(columns), [], [], 0
    for number, (title, column) in enumerate(zip(headings, columns, strict=True), 1):
        which = f'"{title:.40}"' if title else number
        cells, words = coded_column(f"{found.where}, character {which}", column, ticks)
        coded.append(cells)
        characters.append(Character(title, words))
        blanks += sum(not cell and code == "?" for cell, code in zip(column, cells, strict=True))
    if ticks:
        marks = listed_in_quotes(sorted(ticks))
        notes.append(f"Where {marks} stands for present, an empty cell or a dash is absent.")
    if blanks:
        notes.append(f"Read as unknown, and so as any state: {counted(blanks, 'empty cell')}.")
    rows = list(zip(*coded, strict=True))
    return Sequences(found.where, found.names, rows, "morphology", tuple(notes), tuple(characters))


def _check_layout(where: str, table: CharacterTable, answers: ReadAsAnswers) -> None:
    if table.header_is_doubtful:
        doubt = f'{where}: the row of "{table.corner:.40}" could be headings or a taxon.'
        raise AmbiguousInput(doubt, "header", "no-header")
    if table.may_be_turned and not answers & OF_CHARACTERS.keys():
        doubt = f'{where}: "{table.corner:.40}" could be said of its rows or of its columns.'
        raise AmbiguousInput(doubt, "taxa-in-columns", "characters")
    for name in table.names if "taxa-in-columns" not in answers else ():
        if name_key(name) in ("weight", "weights"):
            raise InputError(
                f'{where}: the row "{name}" is no taxon. Remove it; weights are read from the WTSET'
                " of a NEXUS file."
            )


def _without_remarks(table: CharacterTable, is_ticked: bool) -> CharacterTable:
    """A name with nothing beside it is a subheading or a footnote, unless it lacks every tick."""
    if not table.names:
        return table
    kept: list[bool] = []
    before = 0
    for name, (line, cells) in zip(table.names, table.rows, strict=True):
        is_in_the_table = (not kept or line == before + 1) and not re.search("[=:]", name)
        kept.append(any(cells) or (is_ticked and is_in_the_table))
        before = line
    remarks = [name for name, keep in zip(table.names, kept, strict=True) if not keep]
    return table._replace(
        names=list(compress(table.names, kept)),
        rows=list(compress(table.rows, kept)),
        left_out=[*table.left_out, *remarks],
    )


def _check_rows(grid: Grid, table: CharacterTable, is_ticked: bool) -> None:
    """In typed text, a row of another length has a cell too few or too many somewhere."""
    if not table.rows:
        raise InputError(f"{grid.where} has no states. Give a row of them for each taxon.")
    width = len(table.headings) or table.width
    for at, (line, cells) in enumerate(table.rows):
        is_short = len(cells) < width and grid.separator and not is_ticked
        if is_short or any(cells[width:]):
            whose = f'the row of "{table.names[at]:.40}"' if table.names else "this row"
            raise InputError(
                f"{grid.where}, line {line}: {whose} has {counted(len(cells), 'state')} for"
                f" {counted(width, 'character')}. Give each character a heading and a state, or ?"
                " where that is not known."
            )


def _is_about_taxa(heading: str, column: StateCells) -> bool:
    """A total, remarks, or a second name for each taxon."""
    if name_key(heading) in (*SUMMARIES, *REMARKS) or re.match(TALLY, heading):
        return True
    is_name = re.search(r"(?i)name\b|\b(species|taxon|accession|id)\b", heading)
    return bool(is_name) and len(set(column)) == len(column)


def _check_not_counts(where: str, columns: list[StateCells]) -> None:
    for column in columns:
        large = {key for key in map(state_key, set(column)) if key.isdecimal() and len(key) > 1}
        if 2 * len(large) > len({*column} - UNKNOWN):
            raise AmbiguousInput(
                f"{where} has numbers such as {min(large)} that look like measurements. As states,"
                " any two that differ would count as one change, however near they are.",
                "characters",
            )


def _layout_notes(
    names: list[str], characters: int, is_turned: bool, left_out: list[str]
) -> tuple[str, ...]:
    table = f"a table of {counted(characters, 'character')}"
    taxa = listed_in_quotes((name[:40] for name in names), most=3)
    lines = "columns" if is_turned else "rows"
    notes = [f"This was read as {table}, whose {lines} are the taxa: {taxa}."]
    if not is_turned:
        notes[0] += ' If the columns are, read it as "taxa-in-columns".'
    if left_out:
        others = listed_in_quotes(name[:40] for name in left_out)
        notes.append(f"Left out, as no taxon or character: {others}.")
    return tuple(notes)
