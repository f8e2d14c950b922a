"""What must stay legible in a notebook 920 pixels wide, as a laptop gives."""

import pytest
from browser.stepper import IMPORTS, expect_position, go_to, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser

BEARS = [
    "Ursus arctos",
    "Ursus maritimus",
    "Ursus americanus",
    "Helarctos malayanus",
    "Tremarctos ornatus",
    "Ailuropoda melanoleuca",
    "Procyon lotor",
]
IS_CUT = "e => e.scrollWidth > e.clientWidth"


def test_species_names_stay_readable_and_a_what_if_can_be_typed(open_notebook):
    source = f"run = ps.upgma(simulated.small_integers(7), {BEARS})\nrun"
    notebook = open_notebook(IMPORTS + source, width=1100)
    widget = notebook.widget(0)
    assert widget.locator("tbody th").all_inner_texts()[1:4] == [
        "U. maritimus",
        "U. americanus",
        "H. malayanus",
    ]
    assert "A.mel" in widget.locator("thead th").all_inner_texts()
    assert not widget.locator(".ps-tables").evaluate(IS_CUT)
    widget.locator("tbody td").nth(1).click()
    notebook.page.keyboard.type("1.5\n")
    expect(widget.locator(".ps-notes")).to_contain_text("to 1.5")


def test_tables_drawings_and_titles_share_the_room(open_notebook):
    notebook = open_notebook(
        IMPORTS + "ps.neighbor_joining(ps.examples.cities)",
        "ps.distances(ps.simulate('(a:0.2,b:0.2,(c:0.2,d:0.2):0.2);', sites=10))",
        "ps.parsimony(ps.examples.local_optimum)",
        "ps.mds(ps.examples.cities)",
        width=1100,
    )
    cities = notebook.widget(0)
    sizes = cities.locator("table").first.locator("thead th:not(.ps-margin)")
    assert len(set(sizes.evaluate_all("all => all.map(e => getComputedStyle(e).fontSize)"))) == 1
    press(cities, "Last step")
    expect_position(cities, 23)
    assert cities.locator(".ps-tree").bounding_box()["width"] > 400

    distances = notebook.widget(1)
    height = distances.locator(".ps-figure").bounding_box()["height"]
    go_to(distances, 1)
    figure, sheet = (distances.locator(part).bounding_box() for part in (".ps-figure", ".ps-sheet"))
    assert figure["height"] == height
    assert sheet["width"] * sheet["height"] > 0.6 * figure["width"] * height

    search = notebook.widget(2)
    go_to(search, 11)
    expect(search.locator(".ps-title")).to_have_text("Stuck in a local optimum")
    assert not search.locator(".ps-title").evaluate(IS_CUT)
    assert not search.locator(".ps-heading").evaluate(IS_CUT)

    scaling = notebook.widget(3)
    go_to(scaling, 3)
    title = scaling.locator(".ytitle").bounding_box()
    ticks = [tick.bounding_box()["x"] for tick in scaling.locator(".ytick").all()]
    assert title["x"] + title["width"] < min(ticks)


def test_a_page_shows_no_slider_that_it_cannot_move(open_page, tmp_path):
    ps.distances(ps.examples.mitochondrial_dna).save(tmp_path / "distances.html")
    reader = open_page(tmp_path / "distances.html")
    expect(reader.locator(".ps-strip")).to_be_visible()
    expect(reader.locator(".ps-strip input")).to_be_hidden()
