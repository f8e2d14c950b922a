import io
from pathlib import Path

import pandas as pd
import pytest

import phylostep as ps
from phylostep.formats.rosters import read_roster

ROSTERS = Path(__file__).parent / "rosters"


def who(source):
    return [(student.id, student.name) for student in read_roster(source)]


def test_canvas_without_its_rows_that_are_not_students_or_its_grades():
    students = read_roster(ROSTERS / "canvas.csv")
    assert [student.id for student in students] == ["aant", "bobee", "ccat"]
    assert students[0].columns == {
        "Student": "Ant, Ána",
        "ID": "101",
        "SIS User ID": "00071",
        "SIS Login ID": "aant",
        "Section": "BIO 200",
    }


def test_moodle_however_it_is_saved():
    expected = who(ROSTERS / "moodle.csv")
    assert expected[0] == ("aant@example.org", "Ána Ant")
    table = pd.read_csv(ROSTERS / "moodle.csv", dtype=str)
    table.to_excel(workbook := io.BytesIO(), index=False)
    titled = "Participants\n\n" + table.rename(columns=str.upper).to_csv(sep=";", index=False)
    utf16 = table.to_csv(sep="\t", index=False).encode("utf-16")
    for source in (table, workbook.getvalue(), titled.encode("cp1252"), utf16):
        assert who(source) == expected


def test_plain_lists_of_names():
    assert who('Ant, Ana\n\n"Bee, Ben"\n') == [("Ant, Ana",) * 2, ("Bee, Ben",) * 2]
    assert who(["Student", "ID", 7]) == [("Student",) * 2, ("ID",) * 2, ("7",) * 2]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("Name\nAna\nBen\nana", '"ana" is there twice, in rows 2 and 4'),
        ("Vorname,Nachname\nAna,Ant", "no heading that says who is who"),
        ("Student,ID\nPoints Possible,", "has no students"),
        (range(10_001), "more than 10,000 students"),
        (200, "takes a roster file, or names"),
    ],
)
def test_bad_rosters_are_refused(roster, message):
    with pytest.raises(ps.InputError, match=message):
        read_roster(roster)
