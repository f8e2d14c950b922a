"""Building a tree by clicking, in practice and in homework."""

import random

import pytest
from browser.stepper import press
from browser.test_homework import faults, fill
from browser.test_tutor_page import ACT
from classroom import joined
from playwright.sync_api import expect
from tree_questions import AWKWARD, ask_instead, asking

import phylostep as ps
from phylostep.teaching.homework.brackets import groups_of, written
from phylostep.teaching.simulated import random_shape
from phylostep.trees.splits import tips_in

pytestmark = pytest.mark.browser

RIGHT = "(((ant,bee),cat),(dog,eel));"


@pytest.fixture
def practise(open_page, monkeypatch, tmp_path):
    def opened(*questions, **options):
        ask_instead(monkeypatch, *questions)
        practice = ps.practice("fitch")
        practice.save(tmp_path / "practice.html")
        return practice, open_page(tmp_path / "practice.html", reduced_motion="reduce", **options)

    return opened


def tip(page, name):
    return page.locator(".ps-builder [data-tip]").filter(has=page.get_by_text(name, exact=True))


def join(page, *names):
    for name in names:
        tip(page, name).click()
    press(page, "Join")


def test_clicks_and_brackets_keep_in_step_across_a_reload(practise):
    _, page = practise(asking(RIGHT))
    box, reply = page.get_by_role("textbox"), page.locator(".ps-feedback")
    join(page, "ant", "cat")
    join(page, "cat", "bee", "dog")
    expect(box).to_have_value("((ant, cat), bee, dog), eel")
    assert faults(page) == []
    press(page, "Undo")
    page.reload()
    expect(box).to_have_value("(ant, cat), bee, dog, eel")
    press(page, "Check")
    expect(reply).to_contain_text("Look again at the group (ant, cat)")
    page.get_by_role("button", name="the group of ant and cat", exact=True).click()
    press(page, "Take apart")
    expect(box).to_have_value("")
    box.press_sequentially("((bee ant) cat")
    expect(page.locator(".ps-builder")).to_contain_text("still lack dog and eel")
    join(page, "dog", "eel")
    press(page, "Clear")
    press(page, "Undo")
    join(page, "ant", "cat")
    join(page, "ant", "eel")
    expect(box).to_have_value("(((bee, ant), cat), (dog, eel))")
    press(page, "Check")
    expect(reply).to_contain_text("Right: (((ant, bee), cat), (dog, eel)).")
    expect(page.locator(".ps-builder")).to_have_count(0)


def test_by_keys_alone_and_by_touch(practise):
    questions = asking("((a,b),c);"), asking("((<b>x</b>,y),z);", name="another")
    _, page = practise(*questions, width=390, height=844, has_touch=True)
    tip(page, "a").focus()
    for key in ["Enter", "ArrowDown", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="the group of a and b", exact=True)).to_be_focused()
    for key in ["Enter", "End", "Enter", "Tab", "Enter", *["Tab"] * 6, "Enter"]:
        page.keyboard.press(key)
    expect(tip(page, "<b>x</b>")).to_be_focused()
    for each in (tip(page, "y"), tip(page, "<b>x</b>"), page.get_by_role("button", name="Join")):
        each.tap()
    expect(page.get_by_role("textbox")).to_have_value("(<b>x</b>, y), z")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_saved_page_judges_trees_as_python_does(practise):
    chance = random.Random(1)
    questions = []
    for at, labels in enumerate([*AWKWARD, tuple("ABCDEFGH"), ("cat", "dog", "hen", "owl", "E")]):
        *right, slip = (random_shape(chance, labels, 2 + at % 2) for _ in range(3))
        questions.append(asking(*right, slip=slip, name=f"tree {at}"))
    practice, page = practise(*questions)
    while question := practice.question:
        labels = question.tree.labels
        trees = [written(random_shape(chance, labels, 2)) for _ in range(3)]
        loose = [text.replace("(", "", 1).replace(")", "", 1) for text in trees]
        damaged = [trees[0][1:], trees[0].upper(), trees[1].replace(",", " and"), trees[2] * 2]
        worded = [f"each: {trees[0].replace(',', 's:1e-3,')}", trees[1].replace("'", "")]
        slip = question.say(question.mistakes[0].answers[0])
        for text in [*trees, *loose, *damaged, *worded, slip, question.say(question.right[-1])]:
            verdict = practice.answer(text)
            page.evaluate(ACT, [None, text])
            assert page.locator(".ps-feedback").text_content().lstrip("✓↻ ") == verdict.message
            if verdict.correct:
                break
    expect(page.locator(".ps-summary")).to_have_text(repr(practice).removeprefix("All done.\n"))


def test_homework_hands_in_the_brackets_of_a_tree_that_was_clicked(open_page, tmp_path):
    homework = ps.problem_set("upgma", taxa=4, students=["ana"], seed=1)
    homework.save(tmp_path, "html")
    page = open_page(tmp_path / "students/ana.html", reduced_motion="reduce")
    answers = joined(homework["ana"].matrix, "upgma")
    tree = answers.pop("tree")
    fill(page, answers)
    box = page.get_by_role("textbox", name="The tree")
    for group in sorted(groups_of(ps.upgma(homework["ana"].matrix).tree), key=int.bit_count):
        names = ["ABCD"[at] for at in tips_in(group)]
        for name in names:
            if "picked" not in tip(page, name).get_attribute("aria-label"):
                tip(page, name).click()
        press(page, "Join")
        page.reload()
    assert box.input_value() not in ("", tree)
    assert faults(page) == []
    with page.expect_download() as download:
        press(page, "Download answers")
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert homework.grade(tmp_path / "in")["ana"].points == 10
