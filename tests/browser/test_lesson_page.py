import pytest
from browser.stepper import expect_position, go_to, press
from every_run import MARKUP, RUNS, at, examples, haplotypes, with_markup
from playwright.sync_api import expect

import phylostep as ps
from phylostep.stepping.step import Invitation

pytestmark = pytest.mark.browser


@pytest.fixture
def opened(open_page, tmp_path):
    def open_run(run, **options):
        run.save(tmp_path / "lesson.html")
        widget = open_page(tmp_path / "lesson.html", **options).locator(".phylostep")
        expect_position(widget, run.position)
        return widget

    return open_run


def expect_step(widget, step):
    expect(widget.locator(".ps-sentence")).to_have_text(step.without(Invitation).sentence)


@pytest.mark.parametrize("name", ["distances", "parsimony", "fuzzy_c_means"])
def test_the_arrow_keys_go_through_every_step(name, opened):
    run = at(RUNS[name](), 0)
    widget = opened(run)
    for step in run.steps:
        expect_step(widget, step)
        widget.page.keyboard.press("ArrowRight")


def test_notation_and_ties_work_together_and_can_be_undone(opened):
    run = at(ps.neighbor_joining(examples.harrison_additive), 3)
    widget = opened(run)
    widget.locator("td[data-key='d:0:1']").first.click()
    expect(widget.locator(".ps-what-if")).to_be_hidden()
    press(widget, "Join C–D instead")
    expect_step(widget, run.choose("C", "D").step)
    press(widget, "Q")
    run.notation = "Q"
    expect_step(widget, run.choose("C", "D").step)
    expect(widget.locator("td[data-mark=chosen]")).to_have_text("−34")
    press(widget, "Join A–B instead")
    expect_step(widget, run.step)


def test_a_slider_has_prepared_stops(opened):
    run = ps.farthest_first(examples.carnivores)
    widget = opened(at(run, 99))
    widget.get_by_role("slider", name="a", exact=True).fill("0")
    run.set(a=0.1)
    expect_position(widget, run.position)
    expect_step(widget, run.step)


def test_a_cluster_opens_its_tree(opened):
    run = ps.ystr(haplotypes(), "fcm", c=2)
    widget = opened(at(run, 99))
    press(widget, "Cluster 2")
    run.set(cluster=2)
    expect_position(widget, run.position)
    go_to(widget, len(run.steps) - 1)
    expect_step(widget, run.steps[-1])


def test_names_stay_text_and_the_theme_is_the_systems(opened):
    widget = opened(with_markup(), color_scheme="dark")
    assert set(widget.locator(".ps-tip").all_inner_texts()) == set(MARKUP)
    expect(widget).to_have_attribute("data-theme", "dark")
    widget.page.emulate_media(color_scheme="light")
    expect(widget).to_have_attribute("data-theme", "light")


def test_a_download_can_be_read_after_its_click_as_safari_reads_it(open_page, tmp_path):
    ps.practice("nj", seed=1).save(tmp_path / "tutor.html")
    page = open_page(tmp_path / "tutor.html")
    page.evaluate("() => { window.revoked = []; URL.revokeObjectURL = (url) => revoked.push(url) }")
    with page.expect_download() as download:
        press(page, "Download progress")
    assert download.value.url.startswith("blob:")
    assert download.value.url not in page.evaluate("revoked")


def test_a_length_can_be_changed_and_pairs_of_long_names_are_told_apart(opened):
    species = ["Homo sapiens", "Pan troglodytes", "Gorilla gorilla", "Pongo abelii"]
    names = [f"XX_01112{at}.1 {name} mitochondrion" for at, name in enumerate(species)]
    matrix = ps.read_matrix(examples.harrison_additive.values, names)
    run = at(ps.least_squares(ps.neighbor_joining(matrix), matrix), 1)
    widget = opened(run)
    expect(widget.locator(".ps-table tbody th").first).to_have_text("H.sap–P.tro")
    go_to(widget, len(run.steps) - 2)
    widget.get_by_label("Branch", exact=True).select_option("b5")
    widget.get_by_role("slider", name="Change").press("ArrowRight")
    expect(widget.locator(".ps-sentence")).to_contain_text("b5 at 3.5 instead of 2")
