import json
import shutil

import pytest
from browser.lab import until
from browser.test_practice import AXE
from classroom import joined
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser


def fill(form, answers):
    for place, answer in answers.items():
        blank = form.locator(f'[data-place="{place}"]')
        if isinstance(answer, str):
            blank.fill(answer)
        else:
            for name in answer:
                blank.get_by_role("button", name=name, exact=True).click()


def faults(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("async () => (await axe.run()).violations")
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


def test_homework_is_done_offline_across_a_reload_and_marked(open_page, tmp_path):
    homework = ps.problem_set(students=["ana"], seed=1)
    homework.save(tmp_path, "html")
    answers = joined(homework["ana"].matrix, slips={"round 1, pair 1": (1, 3)})
    first, rest = dict(list(answers.items())[:21]), dict(list(answers.items())[21:])
    page = open_page(tmp_path / "students/ana.html")
    expect(page.get_by_role("textbox", name="r(Z)")).to_have_count(0)
    page.get_by_role("textbox", name="r(A)").press("Enter")
    expect(page.get_by_role("textbox", name="r(B)")).to_be_focused()
    fill(page, first)
    page.reload()
    box = page.get_by_role("textbox", name="d(Z,C)", exact=True)
    expect(box).to_have_value(first["round 1, distance 2"])
    own = [first[f"round 1, distance {at}"] for at in (1, 2, 3)]
    row = page.locator(".ps-round").nth(1).locator("tr").nth(2)
    expect(row.locator("th, td")).to_have_text(["Z", own[0], "0", *own[1:], ""])
    fill(page, rest)
    expect(page.locator("footer")).to_contain_text("48 of 48 answered")
    assert faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download answers").click()
    file = tmp_path / "in" / download.value.suggested_filename
    download.value.save_as(file)
    marks = homework.grade(tmp_path / "in")
    assert marks["ana"].points == 9.79
    marks.save(tmp_path / "marks")
    for name in ("report.html", "feedback/ana-feedback.html"):
        assert faults(open_page(tmp_path / "marks" / name)) == []

    elsewhere = open_page(tmp_path / "students/ana.html")
    elsewhere.locator("[type=file]").set_input_files(tmp_path / "keys/problem-set.json")
    expect(elsewhere.get_by_role("status")).to_contain_text("not an answer file")
    elsewhere.locator("[type=file]").set_input_files(file)
    expect(elsewhere.locator("footer")).to_contain_text("48 of 48 answered")


def test_a_changed_pick_sets_later_answers_aside_until_it_is_made_again(open_page, tmp_path):
    homework = ps.problem_set(students=["ana"], seed=1)
    homework.save(tmp_path, "html")
    page = open_page(tmp_path / "students/ana.html")
    footer, waiting = page.locator("footer"), page.locator(".ps-waiting:visible")
    expect(footer).to_contain_text("0 of 16 answered; 32 more open")
    expect(waiting.first).to_be_visible()
    pick = "round 1, pair 1"
    fill(page, joined(homework["ana"].matrix, slips={pick: (1, 3)}))
    expect(waiting).to_have_count(0)
    fill(page, {pick: ["D"]})
    expect(footer).to_contain_text("15 of 16 answered")
    page.reload()
    fill(page, {pick: ["A"]})
    expect(page.locator('[data-place="round 1, branch 1"]')).to_have_value("")
    expect(page.get_by_text("after joining B and D is set aside")).to_be_visible()
    page.reload()
    fill(page, {pick: ["A", "D"]})
    expect(footer).to_contain_text("48 of 48 answered.")
    expect(page.get_by_text("is set aside")).to_have_count(0)


def test_nothing_waits_in_a_distances_problem(open_page, tmp_path):
    ps.problem_set("distances", students=["ana"], seed=1).save(tmp_path, "html")
    page = open_page(tmp_path / "students/ana.html")
    for typed in ("1", "12"):
        page.get_by_role("textbox").first.fill(typed)
        expect(page.locator(".ps-waiting:visible")).to_have_count(0)


def test_a_notebook_keeps_its_answers_in_a_file_beside_it(lab, shared_tab, open_file, tmp_path):
    homework = ps.problem_set("upgma", 4, students=["ana"], seed=1)
    homework.save(tmp_path, "ipynb")
    shutil.copy(tmp_path / "students/ana.ipynb", lab.folder)
    notebook = open_file("ana.ipynb")
    form = notebook.run(1).locator(".ps-homework")
    fill(form, joined(homework["ana"].matrix, "upgma"))
    expect(form.locator("footer")).to_contain_text("15 of 15 answered. Saved beside")
    (file,) = lab.folder.glob("ana-*-answers.json")
    until(notebook.page, lambda: len(json.loads(file.read_text())["answers"][0]) == 15)
    assert notebook.faults() == []
    shared_tab.clear()

    form = open_file("ana.ipynb").run(1).locator(".ps-homework")
    expect(form.locator("footer")).to_contain_text("15 of 15 answered. Saved beside")
    assert homework.grade(lab.folder)["ana"].points == 10
