"""A progressive alignment in a saved page."""

import pytest
from browser.stepper import go_to, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser


def test_a_page_shows_merges_and_conservation_and_trims(open_page, tmp_path):
    ps.align(ps.examples.unaligned_mitochondrial_dna).save(tmp_path / "lesson.html")
    page = open_page(tmp_path / "lesson.html", width=920)
    widget = page.locator(".phylostep")
    go_to(widget, 10)
    expect(widget.locator("tr[data-divided] th")).to_have_text("Orang")
    expect(widget.locator("td[data-site=chosen]")).to_have_text(["-"])
    # The first step's wide table has made room for the tree.
    assert widget.locator(".ps-drawings").bounding_box()["width"] > 280
    press(widget, "Last step")
    bar = widget.locator(".ps-bars td").nth(20)
    bar.hover()
    expect(widget.locator(".ps-line")).to_contain_text("conservation of column")
    letter = widget.locator(".ps-alignment tbody tr").first.locator("td").nth(20)
    assert abs(letter.bounding_box()["x"] - bar.bounding_box()["x"]) < 1
    assert letter.bounding_box()["width"] < 30
    widget.get_by_label("Trim").select_option("ragged ends")
    expect(widget.locator(".ps-sentence")).to_contain_text("That leaves 229 of 234")
    press(widget, "Download")
    with page.expect_download() as download:
        widget.get_by_role("button", name="PHYLIP").click()
    assert ps.read_alignment(download.value.path()).n_sites == 229
