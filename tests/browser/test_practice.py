from pathlib import Path

import pytest
from browser.stepper import IMPORTS, drawn_lines, press
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


def answer(widget, *answers):
    """Types wherever the focus is, as a student does after pressing Enter."""
    for each in answers:
        before = widget.get_attribute("data-position")
        widget.page.keyboard.type(f"{each}\n")
        expect(widget).not_to_have_attribute("data-position", before)


def slip(widget, wrong, reply):
    widget.page.keyboard.type(f"{wrong}\n")
    expect(widget.locator(".ps-feedback")).to_contain_text(reply)


def choose(widget, target):
    before = widget.get_attribute("data-position")
    target()
    expect(widget).not_to_have_attribute("data-position", before)


def assert_accessible(widget):
    widget.page.add_script_tag(path=AXE)
    found = widget.evaluate("async root => (await axe.run(root)).violations")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def test_neighbor_joining_with_slips_hints_a_tie_a_reload_and_a_restart(open_notebook):
    notebook = open_notebook(
        IMPORTS + "ps.neighbor_joining(ps.examples.harrison_additive).practice()"
    )
    widget = notebook.widget(0)
    box, cell = widget.get_by_role("textbox"), widget.locator("td[data-mark=chosen]")
    box.click()
    assert box.bounding_box()["x"] == pytest.approx(cell.bounding_box()["x"], abs=6)
    slip(widget, "19/4", "It looks as if you divided by L. Divide by L − 2, which is 2 here.")
    slip(widget, "nine", "I could not read that")
    press(widget, "Hint")
    expect(widget.locator(".ps-hint")).to_contain_text("r(A) = (sum of row A) / (L − 2) = ?L is")
    expect(widget.locator("td[data-light='0']")).to_have_count(0)
    press(widget, "Another hint")
    expect(widget.locator("td[data-light='0']")).to_have_text(["4", "5", "10"])
    expect(widget.locator(".ps-hint")).to_contain_text("now marked in the figure")
    assert "9.5" not in widget.inner_text()
    assert_accessible(widget)
    press(widget, "Show me")
    expect(widget.locator(".ps-hint")).to_contain_text("(4 + 5 + 10) / (4 − 2) = 9.5")
    answer(widget, "9,5", "23/2", "10.5", "(10+12+9)/2", "-17", "−15")
    choose(widget, lambda: press(widget, "Fill in the rest"))

    table = widget.get_by_role("table", name="Adjusted distances")
    expect(widget.locator("[data-mark]")).to_have_count(0)
    table.get_by_text("−15").first.click()
    expect(widget.locator(".ps-feedback")).to_contain_text("nearest to zero")
    choose(widget, table.get_by_text("−17").last.click)
    assert drawn_lines(widget, "fresh") == 2
    slip(widget, "7", "swapped the two branches")
    answer(widget, "2")

    notebook.reload()
    expect(widget.locator(".ps-prompt")).to_contain_text("d(D,Z)")
    box.click()
    answer(widget, "7")
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    press(widget, "Hint")
    expect(widget.get_by_role("alert")).to_contain_text("run this cell again")
    assert box.bounding_box()["y"] == pytest.approx(cell.first.bounding_box()["y"], abs=6)
    notebook.widget(0)
    expect(widget.locator(".ps-feedback")).to_contain_text("Welcome back")
    box.click()
    answer(widget, 3, 5, 7, 9, 8, -12, -12, -12, "b z", 3, 2, 1, 1)
    expect(widget.locator(".ps-prompt")).to_contain_text("All done")
    expect(widget.get_by_role("listitem").nth(1)).to_contain_text("Adjusted distances: mastered")
    expect(widget.get_by_role("listitem").nth(2)).to_contain_text("worth another try")
    assert drawn_lines(widget, "branches", "fresh") == 5
    assert_accessible(widget)


def test_upgma_by_keyboard_alone_and_progress_in_a_file(open_notebook, tmp_path):
    notebook = open_notebook(
        IMPORTS + "ps.upgma(ps.examples.wikipedia_5s_rrna).practice()", "ps.practice('upgma', 4)"
    )
    widget, keyboard = notebook.widget(0), notebook.page.keyboard
    widget.focus()
    while not widget.locator("td:focus").count():
        keyboard.press("Tab")
    keyboard.press("ArrowDown")
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(widget.locator(".ps-feedback")).to_contain_text("Not quite")
    keyboard.press("ArrowUp")
    choose(widget, lambda: keyboard.press("Enter"))
    slip(widget, "17", "forgot to halve")
    answer(widget, "8.5", "25.5", "32.5", "22", "Z e", "11")
    slip(widget, "11", "gave the height instead of the branch")
    answer(widget, "2.5")
    slip(widget, "32.25", "averaged without the leaf counts")
    expect(widget.get_by_role("status")).to_contain_text("leaf counts")
    with notebook.page.expect_download() as download:
        press(widget, "Download progress")
    download.value.save_as(tmp_path / "progress.json")

    other = notebook.widget(1)
    other.locator("input[type=file]").set_input_files(tmp_path / "progress.json")
    expect(other.locator(".ps-prompt")).to_contain_text("d(Y,c)")
    other.get_by_role("textbox").click()
    answer(other, 30, 36, "c d", 14, 33, 16.5, 5.5, 2.5)
    expect(other.get_by_role("listitem").last).to_contain_text("averaged without the leaf counts")
    other.get_by_label("Size").select_option("6")
    press(other, "Try another")
    expect(other.locator(".ps-tip")).to_have_count(6)


def tap_choice(widget, name):
    # Any sooner after the last would be a double tap, whose second half answers nothing.
    widget.page.wait_for_timeout(600)
    widget.locator(".ps-choices").get_by_text(name).tap()


def test_fitch_on_a_tablet(open_in_new_tab):
    cell = "ps.fitch('((a,b),(c,d));', dict(a='A', b='C', c='C', d='G')).practice()"
    notebook = open_in_new_tab(
        IMPORTS + cell,
        "ps.fitch('((a,b),c);', dict(a='A', b='A', c='C')).practice()",
        width=800,
        has_touch=True,
    )
    widget = notebook.widget(0)
    widget.get_by_role("textbox").tap()
    answer(widget, "a c", "{C,G}")
    slip(widget, "ACG", "took all the children's states")
    press(widget, "Hint")
    expect(widget.locator(".ps-hint")).to_contain_text("Only if they share none")
    widget.get_by_role("textbox").fill("C")
    choose(widget, widget.get_by_role("button", name="Check").tap)
    slip(widget, "3", "counted the different states")
    answer(widget, "2")
    choose(widget, lambda: tap_choice(widget, "C"))
    notebook.reload()
    widget.locator(".ps-choices").get_by_text("A").tap()
    expect(widget.locator(".ps-feedback")).to_contain_text("without regard to the parent")
    assert_accessible(widget)
    for _ in range(2):
        choose(widget, lambda: tap_choice(widget, "C"))
    expect(widget.locator(".ps-prompt")).to_contain_text("score is 2")
    assert drawn_lines(widget, "fresh") == 2

    widget = notebook.widget(1)
    widget.get_by_role("textbox").tap()
    answer(widget, "A", "A C", "1")
    expect(widget.locator(".ps-choices button").first).to_be_focused()
    choose(widget, lambda: tap_choice(widget, "C"))
    expect(widget.locator(".ps-feedback")).to_contain_text("There was a tie")
    choose(widget, lambda: tap_choice(widget, "A"))
    expect(widget.locator(".ps-tree-notes")).to_contain_text("C→A")
