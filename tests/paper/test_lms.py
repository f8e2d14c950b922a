import io
import re
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest

import phylostep as ps
from phylostep.exports.quizzes.moodle import moodle_xml
from phylostep.exports.quizzes.qti import qti_zip
from phylostep.teaching.order import Order
from phylostep.teaching.questions import ChoiceQuestion
from phylostep.teaching.subjects import Problem, practised

BLANK = re.compile(r"<p>([^<]*): \{1:NUMERICAL:=(-?\d+\.?\d*):(\d+\.?\d*)\}</p>")
TOTAL = "The sum of all the branch lengths in the finished tree"


def on(method, values, labels="ABCDEFGHIJKL"):
    matrix = ps.read_matrix(np.array(values), labels=list(labels[: len(values)]))
    return Problem(method, {"matrix": matrix}).exercise()


def variants(method):
    return [Problem(method, {}).another(Order(4, seed=seed)).exercise() for seed in range(2)]


def clozes(xml):
    return [
        q.findtext("questiontext/text")
        for q in ElementTree.fromstring(xml)
        if q.get("type") == "cloze"
    ]


def quiz_in(package):
    archive = ZipFile(io.BytesIO(package))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.findall(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    quiz = ElementTree.fromstring(archive.read(listed[0])).find("{*}assessment")
    assert listed[1] == f"{quiz.get('ident')}/assessment_meta.xml"
    return quiz


def test_moodle_asks_for_the_published_numbers():
    xml = moodle_xml([("Trees/NJ", 4, [on("nj", ps.examples.harrison_additive.values)])])
    assert (
        ElementTree.fromstring(xml).findtext("question/category/text")
        == "$course$/top/1. Trees//NJ"
    )
    blanks = {asked: (value, margin) for asked, value, margin in BLANK.findall(*clozes(xml))}
    assert blanks["r(A) in the first round"] == ("9.5", "0.01")
    assert blanks["D(A,B) in the first round"] == ("-17", "0.1")
    assert [blanks[f"The length of the branch to {tip}"][0] for tip in "ABCD"] == [
        "1",
        "3",
        "2",
        "7",
    ]
    assert blanks[TOTAL][0] == "15"


@pytest.mark.parametrize("method", practised(as_homework=True))
def test_each_pool_is_one_draw_with_answers_that_allow_for_rounding(method):
    pools = [("First", 2.5, variants(method)), ("First", 1, variants(method)[:1])]
    exercises = [each for _, _, pool in pools for each in pool]
    for text, each in zip(clozes(moodle_xml(pools)), exercises, strict=True):
        blanks = BLANK.findall(text)
        assert len(blanks) == text.count("{") > 0
        for (_, value, margin), exact in zip(blanks, each.tie_safe().values(), strict=True):
            assert abs(float(value) - round(float(exact), 3)) <= float(margin) <= 0.1
    quiz = quiz_in(qti_zip(pools, "Week 3"))
    groups = quiz.findall("{*}section/{*}section")
    assert [
        (
            g.findtext(".//{*}selection_number"),
            g.findtext(".//{*}points_per_item"),
            len(g.findall("{*}item")),
        )
        for g in groups
    ] == [("1", "2.5", 2), ("1", "1", 1)]
    items = quiz.findall(".//{*}item")
    assert len({each.get("ident") for each in (*items, *groups)}) == 5
    for item, each in zip(items, exercises, strict=True):
        least, most = (float(item.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte"))
        assert least < each.tie_safe().popitem()[1] < most <= least + 0.2001


def test_what_a_tie_changes_is_not_asked():
    answers = on("upgma", [[0, 2, 6], [2, 0, 2], [6, 2, 0]]).tie_safe()
    assert answers == {
        "The height of the first join": 1,
        "The height at which A and C meet": 2,
        TOTAL: 5,
    }


def test_with_too_many_ties_to_try_only_the_start_is_asked():
    assert on("upgma", 1 - np.eye(12)).tie_safe() == {"The height of the first join": 0.5}


def by_any_tie(exercise, random):
    at = 0
    while at < len(exercise.questions):
        if isinstance(asked := exercise.questions[at], ChoiceQuestion):
            exercise = exercise.after(asked, random.choice(asked.right))
        at += 1
    return exercise


@pytest.mark.parametrize("method", ["nj", "upgma", "complete_linkage"])
def test_any_student_who_follows_the_tutor_gets_the_same_answers(method):
    for seed in range(8):
        upper = np.triu(np.random.default_rng(seed).integers(1, 5, (5, 5)), 1)
        exercise = on(method, upper + upper.T)
        safe = exercise.tie_safe()
        for student in range(4):
            way = by_any_tie(exercise, Random(student))
            tree = way.walk.tree
            own = {
                f"The length of the branch to {n}": tree.lengths[at] for at, n in enumerate("ABCDE")
            }
            own["The height at which A and B meet"] = tree.path_lengths()[0, 1] / 2
            own[TOTAL] = sum(tree.lengths[:-1])
            assert all(safe.get(asked, value) == value for asked, value in own.items())


def test_labels_stay_text_and_other_content_gets_other_identifiers():
    labels = ["<script>", "{1:SA:=x}", "a&b", "]]>"]
    pools = [("<b>\x01", 1, [on("nj", ps.examples.harrison_additive.values, labels)])]
    (text,) = clozes(moodle_xml(pools))
    quiz = quiz_in(qti_zip(pools, "A & B"))
    for html in (text, quiz.findtext(".//{*}mattext")):
        assert "&lt;script&gt;" in html
        assert "<script>" not in html
        assert "{1:SA" not in html
    assert qti_zip(pools, "A & B") == qti_zip(pools, "A & B")
    assert quiz_in(qti_zip([("<b>\x01", 1, variants("nj"))], "A & B")).get("ident") != quiz.get(
        "ident"
    )


def test_the_data_as_shown_give_answers_within_the_tolerance():
    upper = np.triu(np.random.default_rng(3).uniform(0.9, 1, (6, 6)), 1)
    upper[0, 1], upper[1, 2:] = 0.0004321987, upper[0, 2:] + 0.000123456
    (text,) = clozes(moodle_xml([("Close", 1, [on("nj", upper + upper.T)])]))
    shown = np.array(re.findall(r">([\d.]+)</td>", text), dtype=float).reshape(6, 6)
    worked = on("nj", shown).tie_safe()
    for asked, value, margin in BLANK.findall(text):
        assert abs(worked[asked] - float(value)) < float(margin) / 2
