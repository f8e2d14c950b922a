import pytest
from browser.stepper import go_to, overlapping, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser


def test_the_search_tree_can_be_read_and_reached_by_keys(open_page, tmp_path):
    run = ps.parsimony(ps.examples.falling_bound, "exact")
    run.save(tmp_path / "lesson.html")
    page = open_page(tmp_path / "lesson.html")
    widget = page.locator(".phylostep")
    last_cut = max(at for at, step in enumerate(run.steps) if step.title == "Cut")
    go_to(widget, last_cut)
    tree = widget.get_by_role("table", name="Search tree")
    expect(tree.locator("[data-fate=spared]")).to_have_text(["35", "7", "7", "7"])
    assert not overlapping([[*each.bounding_box().values()] for each in tree.locator("td").all()])
    tree.get_by_role("cell", name="score(dog next to cat) 11, cut off").focus()
    page.keyboard.press("ArrowRight")
    expect(widget.locator(".ps-calculation")).to_contain_text("5 × 7 = 35")


def test_a_page_of_practice_shows_a_cut_only_once_it_is_answered(open_page, tmp_path):
    run = ps.parsimony(ps.examples.lakshman_five_sequences)
    run.practice("cut", search="exact").save(tmp_path / "practice.html")
    widget = open_page(tmp_path / "practice.html").locator(".phylostep")
    press(widget, "Go on", times=2)
    expect(widget.locator("[data-mark=chosen]")).to_have_text("8")
    expect(widget.locator("[data-fate=cut]")).to_have_count(0)
    press(widget, "Cut")
    expect(widget.locator("[data-fate=cut]")).to_have_text("8")
