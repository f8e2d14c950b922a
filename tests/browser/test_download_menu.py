import io
import json
from xml.etree import ElementTree

import dendropy
import pytest
from browser.audit import violations
from browser.stepper import go_to, press
from PIL import Image
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser


def taken(page, name, within=None):
    with page.expect_download() as download:
        press(within or page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def share_inked(png):
    greys = Image.open(io.BytesIO(png)).convert("L").histogram()
    return sum(greys[:128]) / sum(greys)


def test_a_saved_page_gives_its_figure_tree_table_and_step_offline(open_page, tmp_path):
    run = ps.neighbor_joining(ps.examples.harrison_additive)
    run.save(tmp_path / "page.html")
    run.tree.save(tmp_path / "circular.svg", layout="circular")
    page = open_page(tmp_path / "page.html")
    go_to(page.locator(".phylostep"), 3)
    press(page, "Download")
    page.get_by_label("Kind of figure").select_option("circular")
    svg = (tmp_path / "circular.svg").read_bytes()
    assert taken(page, "Figure: SVG") == ("neighbor-joining-circular.svg", svg)
    png = taken(page, "Figure: PNG")[1]
    inches = int(ElementTree.fromstring(svg).get("width")) / 96
    assert Image.open(io.BytesIO(png)).width == pytest.approx(300 * inches, abs=1)
    assert 0.001 < share_inked(png) < 0.1
    assert taken(page, "Tree: Newick")[1].decode().strip() == run.tree.to_newick()
    assert len(dendropy.Tree.get(data=taken(page, "Tree: NEXUS")[1].decode(), schema="nexus")) == 4
    assert taken(page, "Table: CSV")[1].splitlines()[1] == b"A,0,4,5,10"
    name, slide = taken(page, "This step as a slide: PNG")
    assert name == "neighbor-joining-step-4.png"
    assert Image.open(io.BytesIO(slide)).size == (1920, 1080)
    assert 0.005 < share_inked(slide) < 0.1

    assert violations(page) == []
    page.keyboard.press("Escape")
    menu = page.get_by_role("button", name="Download", exact=True)
    expect(menu).to_be_focused()
    expect(menu).to_have_attribute("aria-expanded", "false")


def test_a_tie_changes_what_a_page_gives(open_page, tmp_path):
    run = ps.upgma([[0, 2, 2], [2, 0, 2], [2, 2, 0]], list("ABC"))
    run.go_to(next(at for at, step in enumerate(run.steps) if step.options))
    run.save(tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    press(page, "Download")
    first = taken(page, "Tree: Newick")[1]
    press(page, run.step.options[-1].label)
    press(page, "Download")
    expected = run.steps.choose(run.position, run.step.options[-1].choice).tree
    second = taken(page, "Tree: Newick")[1]
    assert second != first
    assert ps.compare(second.decode(), expected).robinson_foulds == 0


def test_python_makes_what_a_notebook_asks_for_once_for_two_views(open_notebook):
    notebook = open_notebook(
        "import phylostep as ps\nrun = ps.upgma(ps.examples.wikipedia_nj)\nrun", "run"
    )
    page, widget = notebook.page, notebook.widget(0)
    notebook.widget(1)
    names = []
    page.on("download", note := lambda download: names.append(download.suggested_filename))
    go_to(widget, 2)
    press(widget, "Download")
    assert taken(page, "Figure: PDF", widget)[1].startswith(b"%PDF")
    slide = taken(page, "This step as a slide: SVG", widget)[1].decode()
    assert ps.upgma(ps.examples.wikipedia_nj).steps[2].title in slide
    page.remove_listener("download", note)
    assert names == ["upgma-phylogram.pdf", "upgma-step-3.svg"]


def test_practice_gives_no_tree_until_the_end(open_page, tmp_path):
    practice = ps.upgma([[0, 2, 4], [2, 0, 4], [4, 4, 0]], list("ABC")).practice(ask=["height"])
    practice.save(tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    rows = page.locator(".ps-download-row > span")
    for answer in ("1", "2"):
        press(page, "Download")
        expect(rows).to_have_text(["Table", "This step as a slide"])
        page.keyboard.press("Escape")
        page.locator(".ps-answer input").fill(answer)
        page.keyboard.press("Enter")
    press(page, "Download")
    assert taken(page, "Tree: Newick")[1] == b"((A:1,B:1):1,C:2);\n"


def test_homework_gives_the_answers_to_hand_in_and_the_data(open_page, tmp_path):
    homework = ps.problem_set("nj", taxa=4, students=["ana"], seed=1)
    homework.save(tmp_path / "set", formats="html")
    page = open_page(tmp_path / "set/students/ana.html")
    press(page, "Download")
    expect(page.locator(".ps-download-row")).to_have_count(2)
    assert ps.read_matrix(taken(page, "Data of problem 1: CSV")[1]).labels == tuple("ABCD")
    name, answers = taken(page, "Your answers, to hand in: JSON")
    assert json.loads(answers)["student"] == "ana"
    expect(page.locator("footer")).to_contain_text(f"Now hand in {name}")
