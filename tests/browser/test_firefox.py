"""The pages that students open from disk, in Firefox."""

import shutil

import pytest
from browser.firefox import firefox_path, running_firefox
from browser.pages import build_site
from classroom import joined
from lessons import NUMBERED, ROOT, START, read
from marionette_driver.keys import Keys
from students import right_answer

import phylostep as ps
from phylostep.stepping.step import Invitation

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def launched_firefox(tmp_path_factory):
    if not firefox_path():
        pytest.skip("Firefox is not installed")
    with running_firefox(tmp_path_factory.mktemp("firefox")) as launched:
        yield launched


@pytest.fixture
def firefox(launched_firefox):
    """Fails the test if a page threw. What a page stores is kept by its path, as for a user."""
    yield launched_firefox
    assert launched_firefox.take_errors() == []


def test_each_file_has_storage_of_its_own_and_a_pages_errors_are_seen(firefox, tmp_path):
    page = "<body><script>document.body.append(localStorage.visits = ~~localStorage.visits + 1);"
    (tmp_path / "one.html").write_text(f"<!doctype html>{page} missing()</script>")
    shutil.copy(tmp_path / "one.html", tmp_path / "other.html")
    for name, visits in [("one", "1"), ("other", "1"), ("one", "2")]:
        firefox.open(tmp_path / f"{name}.html")
        assert firefox.find("body").text == visits
    assert firefox.take_errors() == ["ReferenceError: missing is not defined"] * 3


def test_a_lesson_page_steps_and_takes_the_other_side_of_a_tie(firefox, tmp_path):
    run = ps.neighbor_joining(ps.examples.harrison_additive)
    run.save(tmp_path / "lesson.html")
    firefox.open(tmp_path / "lesson.html")
    firefox.press("Next step")
    firefox.find(".phylostep").send_keys(Keys.ARROW_RIGHT * 2)
    firefox.find("[data-position='3']")
    firefox.press("Join C–D instead")
    firefox.press("Last step")
    firefox.press("Previous step")
    run.go_to(3)
    firefox.expect_text(".ps-sentence", run.choose("C", "D").steps[-2].without(Invitation).sentence)
    assert firefox.find(".ps-plot path.js-line").is_displayed()


def test_a_tutor_page_keeps_its_place_and_downloads_it(firefox, tmp_path):
    practice = ps.neighbor_joining(ps.examples.harrison_additive).practice()
    practice.save(tmp_path / "tutor.html")
    firefox.open(tmp_path / "tutor.html")
    firefox.find(".ps-answer input").send_keys(right_answer(practice) + Keys.ENTER)
    firefox.expect_text(".ps-prompt", "r(B)")
    firefox.reload()
    firefox.expect_text(".ps-prompt", "r(B)")
    practice.restore(firefox.download("Download progress"))
    assert practice.question.quantity.name == "r(B)"


def test_homework_is_kept_across_a_reload_downloaded_and_marked(firefox, tmp_path):
    homework = ps.problem_set("upgma", 4, students=["ana"], seed=1)
    homework.save(tmp_path, "html")
    firefox.open(tmp_path / "students/ana.html")
    for place, answer in joined(homework["ana"].matrix, "upgma").items():
        blank = f'[data-place="{place}"]'
        if isinstance(answer, str):
            firefox.find(blank).send_keys(answer)
        else:
            for name in answer:
                firefox.press(name, within=blank)
    firefox.reload()
    firefox.expect_text("footer", "15 of 15 answered")
    assert homework.grade(firefox.download("Download answers").parent)["ana"].points == 10


def test_the_site_leads_from_its_start_page_to_figures_that_step(firefox, tmp_path):
    (lessons := tmp_path / "lessons").mkdir()
    for name in (START, NUMBERED["02"]):
        shutil.copy(ROOT / f"notebooks/{name}.ipynb", lessons)
    build_site(tmp_path / "site", "--lessons", lessons)
    firefox.open(tmp_path / "site/index.html")
    firefox.press("2. UPGMA and WPGMA")
    firefox.until(lambda: firefox.driver.title == read(NUMBERED["02"]).metadata.title)
    firefox.press("Next step", within=".phylostep")
    firefox.find("[data-position='1'] .ps-tip[data-mark=chosen]")


def test_in_firefox_a_renamed_page_says_how_to_find_the_work(firefox, tmp_path):
    ps.problem_set(students=["ana"], seed=1).save(tmp_path, "html")
    practice = ps.neighbor_joining(ps.examples.harrison_additive).practice("divergence")
    practice.save(tmp_path / "practice.html")
    for path, selector, typed, sign in (
        (tmp_path / "students/ana.html", "input[data-place]", "8", "1 of"),
        (tmp_path / "practice.html", ".ps-answer input", "9.5" + Keys.ENTER, "Work out r(B)"),
    ):
        firefox.open(path)
        firefox.find(selector).send_keys(typed)
        firefox.expect_text("body", sign)
        firefox.expect_text("body", "while this file keeps its name and folder")
        firefox.open(renamed := path.rename(path.with_name("renamed.html")))
        firefox.expect_text("body", "give the file its old name and folder")
        assert sign not in firefox.find("body").text
        firefox.open(renamed.rename(path))
        firefox.expect_text("body", sign)
