import random

import numpy as np
import pytest
from classroom import answer_text, joined
from simulated_class import Pupil, marked_class, simulated_class

import phylostep as ps
from phylostep.teaching.homework.marking import mark

CLASS = [f"s{at}" for at in range(35)]
FLAGGED = "marked (another's numbers)"


def alone(homework, student, answers):
    return mark(homework[student].problems[0].exercise().for_homework(), answers)


@pytest.mark.parametrize(("method", "taxa"), [("nj", 4), ("upgma", 5), ("distances", 5)])
def test_copiers_are_found_and_nobody_else_is_flagged_or_marked_lower(method, taxa, tmp_path):
    homework = ps.problem_set(method, taxa, students=CLASS, seed=50)
    work = simulated_class(homework, seed=50, each_way=2)
    marks = marked_class(homework, work, tmp_path)
    details = marks.troubles.set_index("student")["detail"]
    for student, (habit, answers, source) in work.items():
        result = marks[student]
        if not source:
            assert result.status == "marked"
            assert result.problems[0].earned == alone(homework, student, answers).earned
        # Half of one of the smaller problems is so few numbers that a guess can match them.
        elif method == "upgma" or "half" not in habit:
            assert result.status == FLAGGED
            assert f"fit that of {source}." in details[student]


def test_a_copy_earns_only_what_is_right_and_its_feedback_accuses_nobody(tmp_path):
    homework = ps.problem_set("upgma", students=["ana", "classmate", "cy"], seed=1)
    answers = joined(homework["classmate"].matrix, "upgma")
    (tmp_path / "a.json").write_text(answer_text(homework, "ana", answers))
    marks = homework.grade(tmp_path)
    assert alone(homework, "ana", answers).earned > 10
    assert marks["ana"].status == FLAGGED
    assert marks["ana"].points < 3
    marks.save(tmp_path / "marks")
    page = (tmp_path / "marks/feedback/ana-feedback.html").read_text()
    assert "does not come from the numbers in your problem" in page
    assert not any(word in page for word in ("classmate", "copied", "another", "student"))
    assert "fit that of classmate" in (tmp_path / "marks/report.html").read_text()


def test_a_copy_is_found_among_parts_of_real_data_under_other_names(tmp_path):
    upper = np.triu(np.random.default_rng(1).integers(200, 3000, (9, 9)), 1) / 10_000
    names = ["Homo", "Pan", "Gorilla", "Pongo", "Hylobates", "Macaca", "Papio", "Saimiri", "Lemur"]
    data = ps.read_matrix(upper + upper.T, names)
    homework = ps.problem_set("upgma", 5, data=data, students=["ana", "ben"], seed=1)
    ana, ben = (Pupil(homework[each].problems[0], random.Random(1)) for each in homework)
    work = {"ana": ("", ana.copying(ben, ben.right, "whole"), "ben"), "ben": ("", ben.right, None)}
    assert list(marked_class(homework, work, tmp_path).gradebook["Status"]) == [FLAGGED, "marked"]


def test_the_same_numbers_from_outside_the_class_are_a_trouble_but_filler_is_not(tmp_path):
    homework = ps.problem_set(students=CLASS[:8], seed=1)
    outside = joined(ps.problem_set(students=["x"], seed=2, difficulty="hard")["x"].matrix)
    answers = [outside] * 3 + [dict.fromkeys(outside, "5")] * 3
    work = {student: ("", each, None) for student, each in zip(CLASS, answers, strict=False)}
    marks = marked_class(homework, work, tmp_path)
    assert list(marks.gradebook["Status"][:6]) == ["marked (identical)"] * 3 + ["marked"] * 3
    assert "also that of s1 and s2" in repr(marks)
