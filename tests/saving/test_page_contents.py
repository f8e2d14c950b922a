import json

import pytest
import simulated
from every_run import RUNS, examples, haplotypes
from page_data import data_in

import phylostep as ps
from phylostep.exports import lesson_page, tutor_page, variants
from phylostep.stepping.walk import Walk
from phylostep.views.payload import STATIC


def saved(run, tmp_path):
    run.save(tmp_path / "page.html")
    return data_in(tmp_path / "page.html")


def requests_in(lesson, data):
    """All that the controls of one lesson can ask for."""
    outline = lesson["outline"]
    for setting in (*outline["settings"], *outline["controls"]):
        yield from ([setting["name"], value] for value in setting["options"])
    for position, number in enumerate(lesson["frames"]):
        batch = json.loads(data["frames"][number])
        assert not any("editable" in each for each in batch["numbers"].values())
        options = batch["frame"]["options"]
        for panel in (data["parts"][name] for name in batch["frame"]["panels"]):
            options += [note["option"] for note in panel.get("notes", ()) if note["option"]]
            yield from (row["opens"] for row in panel.get("rows", ()) if row["opens"])
            if panel.get("pick"):
                yield from ([panel["pick"], n] for n in data["parts"][panel["cloud"]]["names"])
        yield from ([position, option["choice"]] for option in options)


PAGES = RUNS | {"no cluster open": lambda: ps.ystr(haplotypes())}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_every_step_and_no_dead_control(name, tmp_path):
    run = PAGES[name]()
    data = saved(run, tmp_path)
    titles = [
        json.loads(data["frames"][at])["frame"]["title"] for at in data["lessons"][0]["frames"]
    ]
    assert titles == [step.title for step in run.steps]
    for lesson in data["lessons"]:
        prepared = [request for request, _ in lesson["moves"]]
        assert [each for each in requests_in(lesson, data) if each not in prepared] == []
    front_end = (STATIC / "view.js").stat().st_size
    assert (tmp_path / "page.html").stat().st_size - front_end < 475_000


def test_ties_stop_at_the_cap(tmp_path):
    data = saved(ps.upgma(simulated.all_equal(6)), tmp_path)
    assert len(data["lessons"]) == 1 + variants.MOST_TIE_BRANCHES


def test_a_model_that_does_not_suit_is_not_offered(tmp_path):
    data = saved(ps.distances(examples.lakshman_five_sequences), tmp_path)
    assert data["lessons"][0]["outline"]["settings"][0]["options"] == ["differences", "p"]


def test_a_run_too_large_is_refused_before_its_steps_are_made(tmp_path, monkeypatch):
    monkeypatch.delattr(lesson_page.LessonPage, "lessons")
    with pytest.raises(ps.InputError, match="too large for one page"):
        ps.neighbor_joining(simulated.tree_like(700)).save(tmp_path / "page.html")
    monkeypatch.setattr(lesson_page, "MOST_STEPS", 300)
    with pytest.raises(ps.InputError, match=r"run\.cluster\(1\)"):
        ps.ystr(examples.simulated_haplotypes).save(tmp_path / "page.html")
    assert not (tmp_path / "page.html").exists()


def test_an_exercise_too_long_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tutor_page, "MOST_QUESTIONS", 10)
    with pytest.raises(ps.InputError, match="47 questions"):
        ps.practice("nj").save(tmp_path / "page.html")


def test_a_tutor_page_holds_nothing_that_its_author_typed(tmp_path):
    practice = ps.practice("upgma")
    fresh = saved(practice, tmp_path)
    practice.hint()
    assert saved(practice, tmp_path) == fresh


@pytest.mark.parametrize(
    "make",
    [
        lambda: ps.parsimony(examples.lakshman_five_sequences),
        lambda: ps.ystr(haplotypes().to_pandas().iloc[:6]),
    ],
)
def test_sharing_steps_among_variants_changes_nothing(make, monkeypatch):
    walk = make().steps
    shared = lesson_page.lesson_view(walk, 0)
    monkeypatch.setattr(type(walk), "likeness", Walk.likeness)
    assert lesson_page.lesson_view(walk, 0) == shared
