"""Finding the distances and their names in a grid that may also hold titles and working."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

import numpy as np

from phylostep.data.names import name_key
from phylostep.data.readings import AmbiguousInput, ReadAsAnswers
from phylostep.formats.cells import check_decimal_marks, without_thousands_mark
from phylostep.formats.grids import SUMMARIES, Grid
from phylostep.formats.limits import MOST_TAXA, check_limit
from phylostep.formats.pairs import pair_column, pairs_table
from phylostep.formats.rows import LARGE_BYTES, NumberRow, NumberRows, large_rows, rows_of
from phylostep.formats.separators import SPACES, Cells
from phylostep.formats.sources import Source
from phylostep.formats.tables import EMPTY_ROW, RawMatrix, missing_end

NEARBY = 4
"""How many rows may lie between a header and its first number."""
MOST_HEADINGS = 20
PAIR_CELLS = 100
SAMPLED_PAIRS = 5_000


def grid_table(grid: Grid, answers: ReadAsAnswers) -> RawMatrix:
    """A matrix, or a list of pairs."""
    lines: Iterable[Cells] = grid.lines()
    if "thousands" in answers:
        lines = ((line, list(map(without_thousands_mark, cells))) for line, cells in lines)
    if (column := pair_column([cells[:PAIR_CELLS] for cells in grid.head])) is not None:
        table = pairs_table(grid.where, lines, column)
        sampled = islice(grid.lines(), SAMPLED_PAIRS)
        written = [cell for _, cells in sampled for cell in cells[column + 2 : column + 3]]
    else:
        rows = rows_of(grid.where, lines, grid.separator == SPACES)
        if grid.text is not None and grid.text.size > LARGE_BYTES:
            _check_height(grid.text)
            if grid.separator in (",", ";", "\t") and "thousands" not in answers:
                rows = large_rows(grid.text, grid.separator)
        table = _table_in(grid.where, NumberRows(grid.where, filter(len, rows)), answers)
        written = [text for row in table.rows for text in row.texts.values()]
    if grid.separator and not answers & {"thousands", "decimals"}:
        check_decimal_marks(grid.where, written, grid.separator)
    return table


def _check_height(source: Source) -> None:
    """Count the rows of a file that is big enough for too many, before any is kept."""
    if source.size >= MOST_TAXA**2:
        tails = (line.rstrip(' \t,;|"')[-40:] for _, line in islice(source.lines(), 1, None))
        rows = (tail for tail in tails if re.search(r'[\s,;|"][\d.][-+\d.eE]*$', tail))
        check_limit(source.name, len(list(islice(rows, MOST_TAXA + 1))), MOST_TAXA, "taxa")


def _table_in(where: str, rows: list[NumberRow], answers: ReadAsAnswers) -> RawMatrix:
    if found := _header_of_words(rows) or _header_of_numbers(rows):
        table = _under_header(where, rows, *found)
    else:
        table = _without_matching_header(where, rows, answers)
    names = {*(table.row_names or ()), *(table.column_names or ())}
    words = (text for row in rows[:MOST_HEADINGS] for text in islice(row.texts.values(), 8))
    return replace(table, title=" ".join(word for word in words if word not in names))


def _header_of_words(rows: list[NumberRow]) -> tuple[int, int] | None:
    """The first row whose names come again down a column, and that column."""
    for first, row in enumerate(rows):
        if not row.n_numbers:
            continue
        words = [column for column in row.texts if row.has_word(column)]
        for top in reversed(range(max(first - NEARBY, 0), first)):
            header = rows[top]
            if header.n_numbers > 2 * header.n_words:
                continue
            keys = set(map(name_key, header.texts.values()))
            spelled = " ".join(header.texts.values())
            for column in [*words[:NEARBY], *words[-1:], row.start]:
                names = [other.text(column) for other in rows[top + 1 : first + NEARBY]]
                unknown = [name for name in names if name_key(name) not in keys]
                # Splitting at spaces has torn this header's names apart, so it is of no use.
                if any(" " in name and name in spelled for name in unknown):
                    break
                if header.has_number(column) or (header.n_numbers and column not in words):
                    continue
                if len(set(names).difference(unknown)) > (1 if header.n_numbers else 0):
                    return top, column
    return None


def _header_of_numbers(rows: list[NumberRow]) -> tuple[int, int] | None:
    """The same for numbered taxa, which a matrix without any names can resemble."""
    top = next((at for at, row in enumerate(rows[:-1]) if row.n_numbers > 1), len(rows))
    body = [row for row in rows[top + 1 :] if row.n_numbers]
    column = min((row.start for row in body), default=0)
    down = [float(row.values[column]) for row in body if row.has_number(column)]
    if not down or body[-1].has_word(column + 1):
        return None
    header = rows[top]
    across = header.values[np.isfinite(header.values)].tolist()
    if len(set(across)) < len(across) or any(name % 1 for name in across):
        return None
    same = sorted(across) == sorted(down)
    # A triangle may lack the name of its empty row, its empty column, or both.
    shifted = len(across) > 2 and across[0] + down[0] == 3 and _counts(across) and _counts(down)
    if header.has_number(column):  # There is no corner, or it is the first distance.
        found = across == down and _counts(down)
        found = found and (len(header) < len(body[0]) or across[0] != 0)
        return (top, column) if found or shifted else None
    if header.text(column) and not header.has_word(column):  # A dash: the diagonal begins here.
        return None
    blank_diagonal = not any(row.has_number(column + at) for at, row in enumerate(body, 1))
    if blank_diagonal and not header.text(column) and body[0].n_numbers > 1:
        same = same and _counts(across)
    counts_on = len(across) > 2 and _counts(across + down[-1:])
    return (top, column) if same or shifted or counts_on else None


def _rise_by_one(numbers: list[float]) -> bool:
    return all(after == before + 1 for before, after in pairwise(numbers))


def _counts(numbers: list[float]) -> bool:
    """Whether they run 1, 2, 3 or the like."""
    return _rise_by_one(numbers) and len(numbers) > 1 and numbers[0] in (0, 1, 2)


def _under_header(where: str, rows: list[NumberRow], top: int, label: int) -> RawMatrix:
    key_of = cache(name_key)
    header, below = rows[top], rows[top + 1 :]
    row_keys = {key_of(row.text(label)) for row in below} - {""}
    titles = {at: header.text(at) for at in np.flatnonzero(header.filled).tolist()}
    corner = titles.get(label, "")
    if key_of(corner) in row_keys or header.has_number(label) or _is_first(titles, below, label):
        # R and text with spaces leave out the corner, which shifts the header to the left.
        titles = {at + 1 if at >= label else at: title for at, title in titles.items()}
    titles.pop(label, None)
    matched = [at for at, title in titles.items() if key_of(title) in row_keys] or [label + 1]
    start, stop = min(matched), max(matched) + 1
    while start - 1 in titles and start > label:
        start -= 1
    while stop in titles:
        stop += 1
    start = label + 1 if start > label and not any(label < at < start for at in titles) else start

    awaited = {key_of(titles[at]) for at in range(start, stop) if at in titles}
    awaited -= SUMMARIES
    body: list[NumberRow] = []
    for row in below:
        key = key_of(row.text(label))
        if key in awaited:
            body.append(row)
            awaited.remove(key)
            continue
        numbers = row.part(start, stop).n_numbers
        follows = bool(body) and (row.line == body[-1].line + 1 or numbers >= len(body))
        if key and numbers and (awaited or follows) and key not in SUMMARIES:
            body.append(row)
        elif body and awaited.isdisjoint(row_keys):
            break

    names = [row.text(label) for row in body]
    keys = set(map(key_of, names))
    remarks = cache(lambda: _columns_of_words(body))

    def column_name(at: int) -> str | None:
        title = titles.get(at)
        if title is None or key_of(title) in keys:
            return title
        return None if at in remarks() or key_of(title) in SUMMARIES else title

    # A number that touches the matrix under no heading is a row that is too long.
    may_run_on = stop != label
    parts = [
        row.part(start, stop + 1 if may_run_on and row.has_number(stop) else stop) for row in body
    ]
    columns = [column_name(at) for at in range(start, stop)]
    return RawMatrix(where, parts, names, columns, _left_out(rows, [header, *body]))


def _columns_of_words(rows: list[NumberRow]) -> set[int]:
    """Those that have some words and no number."""
    has_word, has_number = np.zeros((2, max(map(len, rows), default=0)), dtype=bool)
    for row in rows:
        has_word[: len(row)] |= np.isinf(row.values)
        has_number[: len(row)] |= np.isfinite(row.values)
    return set(np.flatnonzero(has_word & ~has_number).tolist())


def _is_first(titles: dict[int, str], below: list[NumberRow], label: int) -> bool:
    """Whether the corner holds the first taxon of a lower triangle that has no row for it."""
    body = [row for row in below if row.n_numbers]
    return label in titles and len(titles) == len(body) == len(body[-1]) - label - 1


def _left_out(rows: list[NumberRow], used: list[NumberRow]) -> tuple[str, ...]:
    # A lone number is more likely part of a title or a name than a distance.
    if not any(row.n_numbers > 1 for row in set(rows).difference(used)):
        return ()
    lines = f"{used[0].line} to {used[-1].line}"
    return (f"The matrix was read from rows {lines}; numbers outside it were left out.",)


def _is_data(row: NumberRow) -> bool:
    """Whether a row holds distances, as opposed to a title, a comment or a bare name."""
    cells = row.part(row.start + 1 if row.has_word(row.start) else row.start)
    return row.text(row.start).split(" ")[0] != "#" and 2 * cells.n_words < cells.filled.sum()


def _without_matching_header(
    where: str, rows: list[NumberRow], answers: ReadAsAnswers
) -> RawMatrix:
    """Names down the side only, along the top only, or nowhere."""
    data = [at for at, row in enumerate(rows) if _is_data(row)]
    if not any(rows[at].n_numbers for at in data):
        return RawMatrix(where, [])
    for _ in range(MOST_HEADINGS):
        if len(data) < 2 or not _is_heading(rows[data[0]], [rows[at] for at in data[1:]]):
            break
        del data[0]
    first, last = data[0], data[-1]
    # A last row full of mistakes must be reported, not taken for a footnote.
    while last + 1 < len(rows) and _widens(rows[last], rows[last + 1]):
        last += 1
        data.append(last)
    kept = set(data)
    body = [rows[at] for at in range(first, last + 1) if rows[at].n_numbers or at in kept]
    above = rows[first - 1] if first else EMPTY_ROW
    label = _label_column(where, body, answers)
    cells = _compacted([row.part(0 if label is None else label + 1) for row in body])
    header = [above.text(at) for at in np.flatnonzero(above.filled).tolist()]
    notes = _left_out(rows, [above, *body] if above.n_numbers > 1 else body)
    if label is None:
        is_header = not above.n_numbers and len(header) - len(body) in (0, 1) and len(header) > 1
        is_header = is_header or (len(header) == len(cells[0]) > 1)
        return RawMatrix(where, cells, None, header if is_header else None, notes)

    names = [row.text(label) for row in body]
    end = missing_end(cells)
    torn = name_key("".join(header)).endswith(name_key("".join(names)))
    is_header = " ".join(header).startswith(names[0] + " ") and len(body) == 1
    if (
        end == "first"
        and not is_header
        and above.text(label)
        and not len(header) >= len(body) > 2
        and not above.part(label + 1).n_numbers
    ):
        names, cells = [" ".join(above.part(label).texts.values()), *names], [EMPTY_ROW, *cells]
    elif end and last + 1 < len(rows):
        names.append(" ".join(rows[last + 1].part(label).texts.values()))
        cells.append(EMPTY_ROW)
    elif (
        len(header) - len(names) in (0, 1)
        and len(names) > 1
        and not (torn or above.n_numbers or "#" in header)
    ):
        return RawMatrix(where, cells, names, header[-len(names) :], notes)
    return RawMatrix(where, cells, names, None, notes)


def _widens(row: NumberRow, below: NumberRow) -> bool:
    return below.line == row.line + 1 and len(below) == len(row) + 1


def _is_heading(row: NumberRow, below: list[NumberRow]) -> bool:
    """Whether a row with numbers is a title such as "Table 1", or counts the taxa or columns."""
    numbers = row.values[np.isfinite(row.values)].tolist()
    if len(row) == 1 and numbers == [len(below)] and len(below) > 2:
        return below[0].n_numbers != 2  # Otherwise it is the top of a triangle.
    if len(row) == row.start + 2 and row.has_word(row.start) and any(numbers):
        return below[0].n_numbers > 2 or not np.any(below[0].values[1:] > 0)
    named = (other.has_word(other.start) or other.has_word(other.start + 1) for other in below)
    is_upper_row = row.has_word(row.start) and below[0].n_numbers == len(numbers) - 1
    is_own_row = row.has_word(row.start) and (is_upper_row or len(numbers) > len(below))
    is_own_row = is_own_row or row.text(row.start + 1) == "-"
    return _counts(numbers) and not is_own_row and (len(below) == len(numbers) or all(named))


def _label_column(where: str, body: list[NumberRow], answers: ReadAsAnswers) -> int | None:
    left = min(row.start for row in body)
    if answers & {"named", "unnamed"}:
        return left if "named" in answers else None
    if 2 * sum(row.has_word(left + 1) for row in body) > len(body):
        return left + 1
    if 2 * sum(row.has_word(left) for row in body) >= len(body):
        return left
    down = [float(row.values[left]) for row in body if row.has_number(left)]
    if len(set(down)) < len(body) or any(name % 1 for name in down) or len(body) < 2:
        return None
    widest = max(map(len, body)) - left
    if widest > len(body):
        return left if down[0] or not body[0].values[left + 1 : left + 2].any() else None
    if down[0] and len(body) > 2 and _stand_apart(down, body, left):
        first, last = body[0].text(left), body[-1].text(left)
        doubt = f"{where}: the first column, {first} to {last}, could be names or distances."
        raise AmbiguousInput(doubt, "named", "unnamed")
    return None


def _stand_apart(down: list[float], body: list[NumberRow], left: int) -> bool:
    """Whether whole numbers count on, pass all the others, or are alone in being whole."""
    others = np.concatenate([row.values[left + 1 :] for row in body[:MOST_HEADINGS]])
    others = others[np.isfinite(others)]
    return _rise_by_one(down) or min(down) > others.max(initial=0) or bool((others % 1).any())


def _compacted(rows: list[NumberRow]) -> list[NumberRow]:
    """Without empty columns, and without the blanks that indent an upper triangle."""
    used = np.zeros(max(map(len, rows)), dtype=bool)
    for row in rows:
        used[: len(row)] |= row.filled
    starts, empty = [row.start for row in rows], np.flatnonzero(~used)
    if len(set(map(len, rows))) == 1 and all(above < below for above, below in pairwise(starts)):
        return [row.without(empty).part(at) for at, row in enumerate(rows)]
    return [row.without(empty) for row in rows]
