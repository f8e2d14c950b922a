"""The table of two sequences, in a saved page and with a kernel."""

import pytest
from browser.stepper import expect_position, go_to, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser


def test_a_page_explains_any_cell_and_takes_a_tie(open_page, tmp_path):
    run = ps.align(ps.examples.two_words)
    run.go_to(run.steps.positions["move", 3])
    run.save(tmp_path / "lesson.html")
    widget = open_page(tmp_path / "lesson.html").locator(".phylostep")
    widget.locator("td[data-key='F:1:2']").hover()
    expect(widget.locator(".ps-line")).to_contain_text("F(1,2) = max(F(0,1) + s(G,C)")
    expect(widget.locator("td[data-light]")).to_have_count(4)
    expect(widget.locator("td[data-path=tied]")).to_have_count(2)
    press(widget, "Go up instead")
    expect(widget.get_by_role("button", name="Go diagonally instead")).to_be_visible()
    press(widget, "Last step")
    spelled = "Alignment: G gap A T T A C A, over G C A T gap G C T"
    expect(widget.get_by_role("img", name=spelled)).to_be_visible()
    gap = widget.get_by_role("slider", name="Gap", exact=True)
    gap.press("ArrowLeft")
    expect(widget.locator(".ps-sentence")).to_contain_text("The columns add up to −1.")
    gap.press("ArrowRight")
    press(widget, "local")
    expect(widget.locator(".ps-sentence")).to_contain_text("The path stops at a 0")


def test_a_page_of_practice_names_a_mistake(open_page, tmp_path):
    ps.align(["GAT", "CGA"]).practice().save(tmp_path / "practice.html")
    page = open_page(tmp_path / "practice.html")
    for answer, reply in [("0", "first row or column with zeros"), ("-1", "Right")]:
        page.locator(".ps-answer input").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator(".ps-feedback")).to_contain_text(reply)
    expect(page.locator("td[data-key='F:0:1'] .ps-arrow")).to_have_count(1)


def test_scores_change_live_and_the_window_moves(open_notebook):
    notebook = open_notebook(
        "import phylostep as ps\nrun = ps.align(['GATTACA' * 9, 'GCATGCT' * 8], gap=-3)\nrun"
    )
    notebook.run(0)
    widget = notebook.widget(0)
    go_to(widget, 3)
    widget.get_by_role("slider", name="Gap opening").press("ArrowLeft")
    expect(widget.locator(".ps-line")).to_have_count(3)
    expect_position(widget, 3)
    widget.locator(".ps-sentence [data-key='s:G:G']").click()
    widget.get_by_label("What if s(G,G) were").fill("2.5")
    widget.page.keyboard.press("Enter")
    expect(widget.get_by_role("combobox", name="Letters")).to_have_value("own table")
    expect(widget.locator(".ps-sentence")).to_contain_text("scores 2.5")
    go_to(widget, 18)
    expect(widget.locator("td[data-key='F:1:1']")).to_have_count(0)
    widget.locator(".ps-heat-map").click(position={"x": 2, "y": 2})
    expect(widget.locator("td[data-key='F:1:1']")).to_be_visible()
