import pytest
import simulated
from browser.audit import misfits, violations
from browser.stepper import IMPORTS, expect_position, go_to, press
from playwright.sync_api import expect

import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes

pytestmark = pytest.mark.browser


def box_of(widget):
    return widget.get_by_role("combobox", name="Find a name")


def flags(widget, panel):
    return widget.locator(f".ps-{panel} .ps-flag:not(.ps-holder) b:visible")


def test_a_man_is_found_in_every_chapter_of_a_saved_page(open_page, tmp_path, monkeypatch):
    monkeypatch.setattr("phylostep.exports.lesson_page.ROOM_FOR_VARIANTS", 0)
    run = ps.ystr(simulate_haplotypes((10, 6, 4)), clustering="farthest-first")
    run.save(tmp_path / "men.html")
    page = open_page(tmp_path / "men.html")
    widget = page.locator(".phylostep")
    box, report = box_of(widget), widget.locator(".ps-report p").first
    row, drop = widget.locator("tr[data-found] th").first, widget.locator(".ps-find-drop")
    cluster = run.clusters["S15"]

    box.fill("<b>x")
    expect(drop).to_have_text("No name has “<b>x” in it.")
    box.fill("5")
    expect(drop).to_contain_text("2 names match.")
    expect(row).to_have_count(0)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        box.press(key)
    expect(report).to_have_text(f"S15 will be in cluster {cluster}, by Farthest first.")
    expect(row).to_have_text("S15")
    go_to(widget, 1)
    expect(report).to_contain_text("not shown at this step")
    go_to(widget, 3)
    expect(row).to_have_text("S15")
    for chapter, maps in (("Map", 1), ("Clusters", 1), ("Compare", 3), ("Trees", 1)):
        press(widget, chapter)
        expect(flags(widget, "scatter")).to_contain_text(["S15"] * maps)
    expect(row).to_have_text(f"Cluster {cluster}")
    press(widget, f"Open cluster {cluster}")
    expect(flags(widget, "tree")).to_have_text("S15")

    press(widget, f"cluster {cluster}")
    members = list(run.clusters.index[run.clusters == cluster])
    expect(drop.get_by_role("option")).to_have_text(members)
    assert violations(page) == misfits(page) == []
    drop.get_by_role("option", name=members[0], exact=True).click()
    expect(flags(widget, "tree")).to_have_text(members[0])
    box.press("Escape")
    expect(widget.locator("[data-found], .ps-flag:visible")).to_have_count(0)


def test_a_small_lesson_has_no_box(open_page, tmp_path):
    ps.upgma(simulated.tree_like(4)).save(tmp_path / "small.html")
    widget = open_page(tmp_path / "small.html").locator(".phylostep")
    expect_position(widget, 0)
    expect(box_of(widget)).to_have_count(0)


def test_a_notebook_leaves_the_keys_to_the_box_and_the_name_is_followed(open_notebook):
    labels = "[f'{chr(97 + n % 26)}b dd{n}' for n in range(60)]"
    notebook = open_notebook(
        IMPORTS + f"run = ps.neighbor_joining(simulated.tree_like(60), labels={labels})\nrun"
    )
    widget = notebook.widget(0)
    box, row = box_of(widget), widget.locator("tr[data-found] th").first
    name, node = notebook.python("print(*run.joins.loc[9, ['left', 'node']], sep=',')").split(",")
    box.press_sequentially(name.upper())
    for key in ("Enter", "Home", "ArrowRight", "End"):
        box.press(key)
    expect(box).to_have_value(name)
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)
    expect_position(widget, 0)
    expect(row).to_have_text(name)
    expect(flags(widget, "tree")).to_have_text(name)
    assert 10 < widget.locator(".ps-tip").count() < 30
    expect(widget.locator(".ps-tree")).to_contain_text("double-click to reset")

    notebook.python("run.go_to(run.steps.landmarks[10])")
    expect(row).to_have_text(node)
    expect(widget.locator(".ps-report")).to_contain_text(f"is now in node {node}.")
    press(widget, "Last step")
    expect(widget.locator(".ps-matrix")).to_have_count(0)
    expect(flags(widget, "tree")).to_have_text(name)
    press(widget, "Clear the name")
    expect(widget.locator(".ps-tree")).not_to_contain_text("double-click to reset")
