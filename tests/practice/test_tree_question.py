"""Questions whose answer is a tree."""

import random
from dataclasses import replace

import pypdf
import pytest
from tree_questions import AWKWARD, ask_instead, asking, tree

import phylostep as ps
from phylostep.exports.homework.forms import form_for
from phylostep.teaching.homework.brackets import groups_of, read_groups, written
from phylostep.teaching.simulated import random_shape

ROOTED = "(((ant,bee),cat),(dog,eel));"


@pytest.mark.parametrize(
    "answer",
    [ROOTED, "(eel dog) (cat (bee ant))", "[[Dog, Eel], [[ant:1, bee:2]95:0.5, cat]]"],
)
def test_any_way_of_writing_the_shape_is_right(answer):
    verdict = asking(ROOTED).judge(answer)
    assert verdict.correct
    assert verdict.message == "Right: (((ant, bee), cat), (dog, eel))."


def test_the_root_matters_only_in_a_rooted_tree():
    rerooted = "(ant,(bee,(cat,(dog,eel))))"
    assert not asking(ROOTED).judge(rerooted).correct
    assert asking(ROOTED, rooted=False).judge(rerooted).correct


@pytest.mark.parametrize(
    ("right", "rooted", "answer", "said"),
    [
        (ROOTED, True, "(((ant,cat),bee),(dog,eel))", "group (ant, cat): it does not fit"),
        (ROOTED, True, "((ant,bee,cat),(dog,eel))", "group (ant, bee) is still missing"),
        (ROOTED, False, "((ant,bee,dog),cat,eel)", "group (cat, eel): it does not fit"),
        ("((ant,bee,cat),dog);", True, "(((ant,bee),cat),dog)", "(ant, bee): it does not fit"),
    ],
)
def test_a_wrong_tree_is_told_its_smallest_fault(right, rooted, answer, said):
    verdict = asking(right, rooted=rooted).judge(answer)
    assert (verdict.correct, verdict.counted) == (False, True)
    assert said in verdict.message


def test_of_several_right_trees_any_will_do_and_the_nearest_is_compared():
    other = "(((dog,eel),cat),(ant,bee));"
    question = asking(ROOTED, other)
    assert question.judge(other).choice == question.right[1]
    assert "(dog, eel) is still missing" in question.judge("((cat,dog,eel),(ant,bee))").message


def test_a_mistake_is_named_however_it_is_written():
    question = asking(ROOTED, slip="((((ant,bee),cat),dog),eel);")
    verdict = question.judge("(eel,(dog,(cat,(bee,ant))))")
    assert [each.name for each in verdict.mistakes] == ["ladder"]


@pytest.mark.parametrize("answer", ["", "(ant,bee)", "((ant,bee),cat,dog,eel", f"{ROOTED} ant"])
def test_what_is_no_tree_is_not_counted(answer):
    assert not asking(ROOTED).judge(answer).counted


def test_the_order_of_the_names_gives_nothing_away():
    assert asking("((eel,Bee),(dog,ant));").tree.labels == ("ant", "Bee", "dog", "eel")


@pytest.mark.parametrize("labels", AWKWARD)
def test_awkward_names_read_back(labels):
    for seed in range(10):
        shape = random_shape(random.Random(seed), labels, 2)
        assert read_groups(written(shape), shape) == groups_of(shape)


def test_a_tree_without_inner_branches_can_be_asked_for():
    star = replace(tree("(a,b,c,d);"), rooted=False)
    assert asking(star).judge("a b c d").correct


def test_a_form_is_the_same_whatever_the_answer(monkeypatch):
    forms = []
    for right in (ROOTED, "((eel,ant),(cat,(dog,bee)));"):
        ask_instead(monkeypatch, asking(right))
        forms.append(form_for(ps.practice("fitch")._progress.tutor.exercise))
    assert forms[0] == forms[1]
    assert forms[0].trees["the tree"]["labels"] == ("ant", "bee", "cat", "dog", "eel")


def test_paper_has_room_to_draw_it_and_only_the_key_has_the_tree(monkeypatch, tmp_path):
    ask_instead(monkeypatch, asking("((yak,kiwi),wasp);"))
    run, texts = ps.fitch("((a,b),c);", ">a\nA\n>b\nA\n>c\nC\n"), []
    for worksheet in (True, False):
        run.save(path := tmp_path / f"{worksheet}.pdf", worksheet=worksheet)
        texts.append(pypdf.PdfReader(path).pages[0].extract_text())
    assert [("Draw the tree" in text, "yak" in text) for text in texts] == [(1, 0), (0, 1)]
