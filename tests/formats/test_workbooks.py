import io
import random

import openpyxl
import pytest

from phylostep.data.errors import InputError
from phylostep.formats.matrices import read_matrix


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def amid_working(distance):
    return [
        ["Week", 3],
        [],
        [None, None, "A", "B", "C", None, "L =", 3],
        ["Start", "A", 0, distance, 5],
        [None, "B", 4, 0, 7, None, "r(B)", 11],
        [None, "C", 5, "7", 0],
        [],
        [None, None, "Z", "C"],
        [None, "Z", 0, 4],
        [None, "C", 4, 0],
    ]


def test_the_first_sheet_with_a_matrix_is_taken_and_named():
    data = workbook(Notes=[["Read me"], ["Year", 2024]], Data=amid_working(4), Two=[[0, 1], [1, 0]])
    matrix = read_matrix(data)
    assert matrix.values.tolist() == [[0, 4, 5], [4, 0, 7], [5, 7, 0]]
    assert 'sheet "Data"' in matrix.notes[0] and "rows 3 to 6" in matrix.notes[1]
    for sheet in ("two", 2):
        assert read_matrix(data, sheet=sheet).values.tolist() == [[0, 1], [1, 0]]


def test_a_faulty_matrix_is_not_passed_over():
    data = workbook(One=amid_working(9), Two=amid_working(4))
    with pytest.raises(InputError, match=r'w\.xlsx, sheet "One", row "A", column "B": A→B is 9'):
        read_matrix(data, name="w.xlsx")


def test_faults():
    with pytest.raises(InputError, match='Its sheets are "One"'):
        read_matrix(workbook(One=[[0]]), sheet="Other")
    with pytest.raises(InputError, match="has no distances"):
        read_matrix(workbook(One=[["text"]], Two=[]))
    with pytest.raises(InputError, match="sheet= is only for"):
        read_matrix([[0]], sheet=0)


def test_a_damaged_workbook_gives_the_same_matrix_or_an_input_error():
    data, rng, errors = workbook(One=amid_working(4)), random.Random(0), 0
    for _ in range(40):
        at = rng.randrange(4, len(data))
        try:
            assert read_matrix(data[:at] + b"x" + data[at + 1 :]).values[0].tolist() == [0, 4, 5]
        except InputError:
            errors += 1
    assert errors
