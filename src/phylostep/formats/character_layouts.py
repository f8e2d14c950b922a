"""Finding the headings, the names and the states in a table of characters."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, zip_longest
from typing import NamedTuple

from phylostep.data.names import name_key
from phylostep.data.readings import ReadAsAnswers
from phylostep.formats.cells import as_one_text, cell_at, is_number, is_word, non_empty, padded
from phylostep.formats.character_states import UNKNOWN, is_usual_state, state_key
from phylostep.formats.grids import SUMMARIES, TAXON_HEADINGS
from phylostep.formats.separators import Cells

WORD_FOR_CHARACTERS = r"(?i)\bchara[ck]t|\bcar[aá]ct|\btrait|feature|synapo|merkmal|^genes?$"
MOST_TITLES = 6


class CharacterTable(NamedTuple):
    corner: str
    headings: list[str]
    """Empty if there are none, as are `names`."""
    names: list[str]
    rows: list[Cells]
    """The states, each row as long as it was written."""
    left_out: list[str]
    """Rows that hold no states, by their first cell."""
    header_is_doubtful: bool

    @property
    def may_be_turned(self) -> bool:
        """Whether the corner, as "Trait" does, may head a column of characters."""
        words = set(re.findall(r"\w+", self.corner.lower()))
        names_taxa = not words.isdisjoint(TAXON_HEADINGS)
        return bool(re.search(WORD_FOR_CHARACTERS, self.corner)) and not names_taxa

    @property
    def width(self) -> int:
        return max([len(self.headings), *(len(_trimmed(cells)) for _, cells in self.rows)])

    @property
    def columns(self) -> list[tuple[str, ...]]:
        width = self.width
        return list(zip(*(padded(cells, width) for _, cells in self.rows), strict=True))


def character_table(lines: list[Cells], is_spaced: bool, answers: ReadAsAnswers) -> CharacterTable:
    lines = _without_empty_columns([line for line in lines if any(line[1])])
    top = _first_row([cells for _, cells in lines[: MOST_TITLES + 1]])
    left_out = [as_one_text(cells) for _, cells in lines[:top] if len(non_empty(cells)) > 1]
    (_, first), *below = lines[top:] or [(0, [""])]
    below = [line for line in below if line[1] != first or not _has_corner(first)]
    if below and _has_corner(first) and _has_corner(below[0][1]) and are_numbered(below[0][1][1:]):
        below = below[1:]
    is_header = _is_header(first, [cells for _, cells in below], answers)
    header, rows = (_trimmed(first), below) if is_header is not False else ([], lines[top:])
    if is_spaced:
        rows = _with_whole_names(rows)
    usual = Counter(len(cells) for _, cells in rows).most_common(1)
    if header and usual and usual[0][0] == len(first) + 1 and not _has_corner(header):
        header = ["", *header]  # R and text with spaces leave out the corner.
    if column := _later_column_of_names(header, rows):
        header = _moved_first(header, column)
        rows = [(line, _moved_first(cells, column)) for line, cells in rows]
    if _are_row_numbers(rows) and _are_distinct_words(_column(rows, 1)):
        header, rows = header[1:], [(line, cells[1:]) for line, cells in rows]
    left_out += [cells[0] for _, cells in rows if name_key(cells[0]) in SUMMARIES]
    rows = [row for row in rows if name_key(row[1][0]) not in SUMMARIES]
    if not _has_names(header, rows, answers):
        return CharacterTable("", header, [], rows, left_out, is_header is None)
    states = [(line, cells[1:]) for line, cells in rows]
    corner = header[0] if header else ""
    return CharacterTable(corner, header[1:], _column(rows, 0), states, left_out, is_header is None)


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _column(rows: list[Cells], at: int) -> list[str]:
    return [cell_at(cells, at) for _, cells in rows]


def _without_empty_columns(lines: list[Cells]) -> list[Cells]:
    used = list(map(any, zip_longest(*(cells for _, cells in lines))))
    return lines if all(used) else [(line, list(compress(cells, used))) for line, cells in lines]


def _has_corner(cells: list[str]) -> bool:
    """Whether a row begins as only a header does."""
    if len(non_empty(cells)) <= 1:
        return False
    if not cells[0]:
        return any(map(is_word, cells)) or are_numbered(_trimmed(cells[1:]))
    is_of_characters = re.search(WORD_FOR_CHARACTERS, cells[0]) and _are_titles(cells[1:])
    return name_key(cells[0]) in TAXON_HEADINGS or bool(is_of_characters)


def _is_unusual_word(cell: str) -> bool:
    return is_word(cell) and not is_usual_state(cell)


def _are_titles(cells: list[str]) -> bool:
    filled = non_empty(cells)
    return len(set(filled)) == len(filled) and not any(map(is_usual_state, filled))


def are_numbered(headings: Sequence[str]) -> bool:
    first = 0 if headings and headings[0] == "0" else 1
    return all(state_key(heading) == str(number) for number, heading in enumerate(headings, first))


def _first_row(rows: list[list[str]]) -> int:
    """The first below the titles, which may have a cell or two more, as in "Week, 3"."""
    widths = [len(non_empty(cells)) for cells in rows]
    widest = max(widths, default=0)
    headers = []
    for at, cells in enumerate(rows):
        if _has_corner(cells) and widths[at] >= widest - 1:
            headers.append(at)
        elif widths[at] > 2 and all(map(is_usual_state, cells[1:])):
            break
    if headers:
        return next((at for at in reversed(headers) if _are_titles(rows[at][1:])), headers[0])
    for at, width in enumerate(widths):
        is_title = width == 2 and max(widths[at : at + 2]) >= max(widest - 1, 4)
        if (width > 1 and not is_title) or is_number(as_one_text(rows[at])):
            return at
    return 0


def _is_header(first: list[str], below: list[list[str]], answers: ReadAsAnswers) -> bool | None:
    """None if it could as well be a taxon."""
    if answers & {"header", "no-header"}:
        return "header" in answers
    if _has_corner(first):
        return True
    # Cells are compared from the right, since a name may be several cells or a corner none.
    titles = list(map(state_key, first[:0:-1]))
    ends = zip_longest(*(cells[::-1] for cells in below if len(cells) > 1), fillvalue="")
    columns = [set(map(state_key, set(column))) for _, column in zip(titles, ends, strict=False)]
    numbers = non_empty(reversed(titles))
    are_named = all(is_word(cells[0]) for cells in below[:MOST_TITLES])
    count_up = len(numbers) > 2 and (are_numbered(numbers) or are_numbered(first))
    if count_up and are_named and "0" not in first:
        return None if any(numbers[-1] in column for column in columns) else True
    headed = zip(titles, columns, strict=False)
    words = [
        column
        for title, column in headed
        if title not in {*column, *UNKNOWN} and _is_unusual_word(title)
    ]
    if 2 * len(words) <= len(numbers) and any(map(is_usual_state, numbers)):
        return False
    if any(all(map(is_usual_state, column)) for column in words):
        return True
    if 2 * len(words) <= len(numbers):
        return False
    return True if len(words) == len(numbers) > 2 else None


def _with_whole_names(rows: list[Cells]) -> list[Cells]:
    """With spaces between the cells, the extra words of a row and those it alone has are names."""
    full = [cells for _, cells in rows if len(cells) > 1]
    width = 0
    if not all(map(_states_at_end, full)):
        width = min(map(len, full)) - 1
        while width > 1 and _are_distinct_words([cells[-width] for cells in full]):
            width -= 1
    return [(line, _joined(cells, width or _states_at_end(cells))) for line, cells in rows]


def _states_at_end(cells: list[str]) -> int:
    """How many cells follow the name, if they are all digits or the like; otherwise 0."""
    words = [at for at, cell in enumerate(cells) if _is_unusual_word(cell)]
    is_name = words == list(range(len(words)))
    return len(cells) - max(len(words), 1) if is_name else 0


def _joined(cells: list[str], states: int) -> list[str]:
    cut = max(len(cells) - states, 1)
    return [" ".join(cells[:cut]), *cells[cut:]]


def _are_distinct_words(cells: list[str]) -> bool:
    are_words = all(_is_unusual_word(cell) for cell in cells)
    return are_words and len(set(cells)) == len(cells) > 2


def _later_column_of_names(header: list[str], rows: list[Cells]) -> int:
    """Where the first column holds states, the place of the one that is headed as names; else 0."""
    down = _column(rows, 0)
    if not header or _has_corner(header) or len(set(down)) == len(down):
        return 0
    return next((at for at, title in enumerate(header) if name_key(title) in TAXON_HEADINGS), 0)


def _moved_first(cells: list[str], at: int) -> list[str]:
    return [*cells[at : at + 1], *cells[:at], *cells[at + 1 :]]


def _are_row_numbers(rows: list[Cells]) -> bool:
    down = _column(rows, 0)
    return any(down == [str(start + at) for at in range(len(down))] for start in (0, 1))


def _has_names(header: list[str], rows: list[Cells], answers: ReadAsAnswers) -> bool:
    if answers & {"named", "unnamed"}:
        return "named" in answers
    if header and (not header[0] or _has_corner(header)):
        return True
    down = _column(rows, 0)
    are_words = 2 * sum(_is_unusual_word(cell) for cell in down) > len(down)
    are_ids = len(set(down)) == len(down) > 2 and "0" not in down
    return are_words or (are_ids and all(map(str.isdecimal, down)))
