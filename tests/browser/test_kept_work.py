"""Work that a browser keeps, with a second student, a second tab, and a file that has moved."""

import json
import shutil
from pathlib import Path

import pytest
from browser.stepper import IMPORTS, expect_position, press
from browser.test_homework import faults, fill
from browser.test_practice import answer
from kept_exercises import CELLS, exercise, kept
from playwright.sync_api import expect
from students import answer_rightly

import phylostep as ps

pytestmark = pytest.mark.browser

EXERCISE = "ps.neighbor_joining(ps.examples.harrison_additive).practice('divergence')"
ANSWERS = ["9.5", "11.5", "10.5", "15.5", "13", "13", "18"]
FROZEN = Path(__file__).parents[1] / "homework/version-1"
ASLEEP = "addEventListener('storage', (event) => event.stopImmediatePropagation(), true)"


def another_tab(page, script=""):
    tab = page.context.new_page()
    tab.add_init_script(script)
    tab.goto(page.url)
    return tab


def tutor_in(page):
    return page.locator(".phylostep[data-position]")


def give(page, *answers):
    tutor_in(page).get_by_role("textbox").click()
    answer(tutor_in(page), *answers)


def others(page):
    return page.get_by_label("Other work in this browser").locator("option")


def stored_answers(page):
    entries = page.evaluate("Object.entries(localStorage)")
    saved = [json.loads(text) for key, text in entries if "practice" in key]
    return sorted([action[2] for action in each["actions"]] for each in saved)


def hold(page, entries):
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)


@pytest.fixture
def practice():
    return eval(EXERCISE)


@pytest.fixture
def page(practice, open_page, tmp_path):
    practice.save(tmp_path / "practice.html")
    return open_page(tmp_path / "practice.html")


def test_a_second_students_new_tab_is_not_drawn_into_the_firsts_work(page):
    give(page, *ANSWERS[:2])
    second = another_tab(page)
    expect(others(second)).to_contain_text(["2 answers, begun"])
    give(page, ANSWERS[2])
    expect(others(second)).to_contain_text(["3 answers, begun"])
    expect_position(tutor_in(second), 0)


def test_a_second_student_starts_their_own_and_the_first_comes_back(page):
    give(page, *ANSWERS[:3])
    second = another_tab(page)
    page.close()
    expect_position(tutor_in(second), 0)
    expect(others(second)).to_contain_text(["3 answers, begun"])
    assert faults(second) == []
    give(second, "19/2")
    second.reload()
    expect_position(tutor_in(second), 1)
    press(second, "Start again")
    press(second, "Clear them")
    assert stored_answers(second) == [ANSWERS[:3]]
    first = another_tab(second)
    press(first, "Go on from it")
    give(first, ANSWERS[3])
    assert stored_answers(first) == [ANSWERS[:4]]


def test_in_the_same_tab_too_and_finished_work_is_cleared_only_after_asking(page):
    give(page, *ANSWERS)
    page.reload()
    press(page, "Start again")
    press(page, "Keep my answers")
    press(page, "Start my own")
    give(page, "19/2")
    assert stored_answers(page) == [["19/2"], ANSWERS]
    press(page, "Remove…")
    press(page, "Remove them")
    expect(others(page)).to_have_count(0)
    assert stored_answers(page) == [["19/2"]]


def test_a_tab_where_nothing_was_done_follows_the_one_in_use(page):
    expect_position(tutor_in(page), 0)
    give(another_tab(page), *ANSWERS[:3])
    expect_position(tutor_in(page), 3)
    press(page, "Hint")
    page.reload()
    expect_position(tutor_in(page), 3)
    assert stored_answers(page) == [[*ANSWERS[:3], None]]


@pytest.mark.parametrize("button", ["Hint", "Start again"])
def test_a_tab_that_missed_the_news_loses_nothing(page, button):
    give(page, ANSWERS[0])
    older = another_tab(page, ASLEEP)
    press(older, "Go on from it")
    give(page, *ANSWERS[1:4])
    expect_position(tutor_in(older), 1)
    press(older, button)
    if button == "Start again":
        press(older, "Clear them")
    expect(older.locator(".ps-prompt")).to_contain_text("r(Z)")
    assert stored_answers(page) == [ANSWERS[:4]]


def test_a_file_is_checked_first_and_replaces_nothing(page, practice, tmp_path):
    give(page, *ANSWERS[:2])
    ps.practice("upgma", 4).save(tmp_path / "upgma.json")
    page.locator("[type=file]").set_input_files(tmp_path / "upgma.json")
    expect(page.locator(".ps-feedback")).to_contain_text("not a progress file for this page")
    expect(page.get_by_role("alertdialog")).to_have_count(0)
    answer_rightly(practice, 1)
    practice.save(tmp_path / "earlier.json")
    page.locator("[type=file]").set_input_files(tmp_path / "earlier.json")
    expect_position(tutor_in(page), 1)
    assert stored_answers(page) == [["19/2"], ANSWERS[:2]]


@pytest.mark.parametrize("name", ["thirds", "fitch", "ystr"])
def test_a_page_opens_what_version_1_kept(name, open_page, tmp_path):
    exercise(name).save(tmp_path / "practice.html")
    page = open_page(tmp_path / "practice.html")
    hold(page, kept(name)["page"])
    page.reload()
    press(page, "Go on from it")
    expect(page.locator(".ps-prompt")).to_have_text(kept(name)["next"])
    expect(page.get_by_role("textbox")).to_have_value("(5+")
    assert page.evaluate("({ ...localStorage })") == kept(name)["page"]


def test_in_a_notebook(open_notebook, tmp_path):
    notebook = open_notebook(IMPORTS + CELLS["thirds"])
    page = notebook.page
    hold(page, kept("thirds")["notebook"])
    widget = notebook.widget(0)
    give(page, "32/3")
    ps.practice("upgma", 4).save(tmp_path / "upgma.json")
    widget.locator("[type=file]").set_input_files(tmp_path / "upgma.json")
    expect(widget.locator(".ps-feedback")).to_contain_text("another exercise: UPGMA")
    expect(widget.get_by_role("alertdialog")).to_have_count(0)
    press(widget, "Go on from it")
    expect(widget.locator(".ps-prompt")).to_have_text(kept("thirds")["next"])

    newer = type(notebook)(notebook.lab, page.context.new_page(), "copy.ipynb")
    shutil.copy(notebook.lab.folder / notebook.name, notebook.lab.folder / newer.name)
    newer.page.goto(f"{notebook.lab.url}lab/workspaces/newer/tree/{newer.name}")
    newer.wait_for_kernel()
    expect_position(newer.widget(0), 0)
    newer.page.get_by_label("Other work in this browser").select_option(label="6 answers")
    press(tutor_in(newer.page), "Go on from it")
    expect(newer.page.locator(".ps-prompt")).to_have_text(kept("thirds")["next"])
    give(newer.page, "2.8")
    expect(widget.locator(".ps-prompt")).to_contain_text("r(Z)")
    press(widget, "Hint")
    expect(widget.locator(".ps-hint")).not_to_be_empty()
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.widget(0)
    expect(widget.locator(".ps-feedback")).to_contain_text("Welcome back")
    expect(widget.locator(".ps-prompt")).to_contain_text("r(Z)")
    assert list(map(len, stored_answers(page))) == [8, 1]
    assert newer.errors == []
    newer.page.close()


@pytest.fixture
def homework(tmp_path):
    ps.read_problem_set(FROZEN / "problem-set.json").save(tmp_path, "html")
    return tmp_path / "students/ana.html"


def box(page, number):
    return page.locator(f'[data-place="round 1, divergence {number}"]')


def test_homework_of_version_1_opens_and_is_taken_off_a_shared_computer(homework, open_page):
    page, text = open_page(homework), (FROZEN / "submissions/ana.json").read_text()
    hold(page, {f"phylostep-homework-{json.loads(text)['code']}": text})
    page.goto("about:blank")
    ben = page.context.new_page()
    ben.goto(homework.with_name("ben.html").as_uri())
    expect(box(ben, 1)).to_have_value("")
    box(ben, 1).fill("5")
    page.goto(homework.as_uri())
    other_tab = another_tab(page)
    expect(box(other_tab, 1)).to_have_value("8")
    press(page, "Remove my work…")
    expect(page.get_by_role("alertdialog")).to_contain_text("not downloaded")
    assert faults(page) == []
    press(page, "Keep my answers")
    with page.expect_download() as download:
        press(page, "Download answers")
    press(page, "Remove my work…")
    press(page, "Remove them")
    for each in (page, other_tab):
        expect(box(each, 1)).to_have_value("")
    (left,) = page.evaluate("Object.values(localStorage)")
    assert json.loads(left)["student"] == "ben"
    ben.locator("[type=file]").set_input_files(download.value.path())
    expect(ben.get_by_role("status")).to_contain_text("not an answer file")
    expect(ben.get_by_role("alertdialog")).to_have_count(0)
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(box(page, 1)).to_have_value("8")


def test_a_homework_tab_that_missed_the_news_adds_to_the_newer_answers(homework, open_page):
    page = open_page(homework)
    older = another_tab(page, ASLEEP)
    expect(box(older, 1)).to_have_value("")
    fill(page, {"round 1, divergence 1": "8", "round 1, divergence 2": "11"})
    older.wait_for_function("() => Object.values(localStorage).join().includes('\"11\"')")
    box(older, 3).fill("12")
    older.reload()
    for number, value in enumerate(["8", "11", "12"], start=1):
        expect(box(older, number)).to_have_value(value)


def test_a_homework_notebook_follows_another_browser_and_keeps_its_file(lab, open_file, tmp_path):
    ps.problem_set("nj", 4, students=["cy"], seed=1).save(tmp_path, "ipynb")
    shutil.copy(tmp_path / "students/cy.ipynb", lab.folder)
    older = open_file("cy.ipynb")
    form = older.run(1).locator(".ps-homework")
    box(form, 1).fill("8")
    expect(form.locator("footer")).to_contain_text("Saved beside")
    older.command("docmanager:save")
    newer = lab.open_file("cy.ipynb")
    box(newer.page, 2).fill("11")
    expect(box(form, 2)).to_have_value("11")
    press(form, "Remove my work…")
    press(form, "Remove them")
    expect(form.locator("footer")).to_contain_text("is still beside this notebook")
    assert not [key for key in older.page.evaluate("Object.keys(localStorage)") if "phylo" in key]
    (file,) = lab.folder.glob("cy-*.json")
    assert list(json.loads(file.read_text())["answers"][0].values()) == ["8", "11"]
    assert newer.errors == []
    newer.page.context.close()
    file.unlink()
