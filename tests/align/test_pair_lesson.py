"""The steps for two sequences, their controls, and practice."""

from random import Random

import pypdf
import pytest
from frames import assert_every_line_is_true, shown_lines
from students import answer_rightly, right_answer

import phylostep as ps
from phylostep.views.frames import encode_frames
from phylostep.views.practice import encode_practice
from phylostep.views.static import walk_html

WORDS = ["GATTACA", "GCATGCT"]
GENE = "".join(Random(0).choices("ACGT", k=150))
LONG = [GENE, GENE[10:60] + GENE[66:]]
KINDS = [{}, {"local": True}, {"ends": "free"}, {"gap_open": -1.5}, {"matrix": "blosum62"}]


def at(run, name):
    run.go_to(run.steps.positions[name])
    return run


def grid_of(walk, name, window=None):
    position = walk.positions[name]
    batch = encode_frames(walk, [position], window=window)
    return batch["parts"][batch["frames"][position]["panels"][0]]


def test_a_cell_shows_its_three_candidates():
    step = at(ps.align(WORDS), ("cell", 1, 2)).step
    assert shown_lines(step) == [
        "F(1,2) = max(F(0,1) + s(G,C), F(0,2) + gap, F(1,1) + gap)"
        " = max(−1 + (−1), −2 + (−1), 1 + (−1)) = 0"
    ]
    ways = [(each.move, each.number.value, each.wins) for each in step.panels[0].candidates]
    assert ways == [("diagonal", -2, False), ("up", -3, False), ("left", 0, True)]
    assert step.panels[0].cell(1, 3) is None


@pytest.mark.parametrize("settings", KINDS, ids=str)
def test_every_line_is_true(settings):
    assert_every_line_is_true(ps.align(["GATTAC", "CTTGA"], **settings))


def test_a_long_pair_has_few_steps_and_a_window_that_moves():
    run = ps.align(LONG)
    assert_every_line_is_true(run)
    assert len(run.steps) < 30
    grid = grid_of(run.steps, "end", window=(0, 100, 20))
    assert (100, GENE[99]) in grid["down"]
    assert grid["overview"]["path"][0] == (150, 134)
    assert grid["overview"]["path"][-1] == (10, 0)


def test_the_alignment_grows_from_its_end():
    walk = ps.align(WORDS).steps
    grown = [grid_of(walk, ("move", moves))["stretch"]["rows"] for moves in (0, 1, 4, 7)]
    assert grown == [("A", "T"), ("CA", "CT"), ("TTACA", "-TGCT"), ("G-ATTACA", "GCA-TGCT")]


def test_a_tie_is_taken_saved_and_loaded(tmp_path):
    run = at(ps.align(WORDS), ("move", 3))
    other = run.choose("up")
    assert (other.steps.rows, other.score) == (("G-ATTACA", "GCAT-GCT"), 0)
    assert other.choose("diagonal").steps.recipe.choices == run.steps.recipe.choices
    other.save(tmp_path / "run.json")
    assert ps.load(tmp_path / "run.json").steps.rows == other.steps.rows
    with pytest.raises(ps.InputError, match='It can go "diagonal" or "up"'):
        run.choose("left")
    for choices in ({"turns": [[0, "up"]]}, {"turns": [[99, "up"]]}, {"start": 1}):
        with pytest.raises(ps.InputError):
            run.with_choices(**choices)


def test_a_control_moves_no_other_score_and_keeps_the_place():
    run = at(ps.align(LONG), ("cell", 1, 2))
    before = {each.name: each.value for each in run.steps.controls}
    run.set(match=9)
    run.set(gap=-3)
    now = {each.name: each.value for each in run.steps.controls}
    assert now == before | {"match": 9, "gap": -3}
    assert run.steps.name_at(run.position) == ("cell", 1, 2)
    run = at(ps.align(WORDS), ("move", 7))
    run.set(mode="local")
    assert run.steps.name_at(run.position) == ("move", 1)
    run.set(mode="global")
    assert run.steps.settings == ps.align(WORDS).steps.settings


def test_an_edited_table_is_kept_while_other_scores_are_tried():
    walk = ps.align(["AC", "AG"]).steps.edit("s:C:G", 7)
    assert (walk.score, walk.panels.numbers.pair_score("G", "C").value) == (8, 7)
    plain = walk.with_setting("letters", "match, mismatch").with_setting("gap", -2)
    assert plain.score == 0
    assert plain.with_setting("letters", "own table").score == 8


def test_an_empty_local_alignment_says_so(tmp_path):
    run = ps.align(["AAA", "CC"], local=True)
    run.save(tmp_path / "page.html")
    assert run.score == 0
    assert "empty" in run.steps[-1].sentence
    with pytest.raises(ps.InputError, match="local alignment is empty"):
        _ = run.alignment
    for name in ("a.fasta", "a.phy", "a.nex"):
        with pytest.raises(ps.InputError, match=rf"{name} was not saved.*local alignment is empty"):
            run.save(tmp_path / name)


def test_scores_too_large_to_scale_the_gaps_to_are_refused_with_remedies():
    pair = ["ACGT" * 10, "ACGA" * 10]
    with pytest.raises(ps.InputError, match=r"Divide the scores by 10.* or give gap and gap_open"):
        ps.align(pair, match=900)
    assert ps.align(pair, match=900, gap=-900, gap_open=-900).score == 30 * 900 - 10


@pytest.mark.parametrize("pair", [WORDS, LONG], ids=["short", "long"])
def test_slides_and_the_static_fallback_show_the_table(pair, tmp_path):
    run = at(ps.align(dict(zip(["<b>&", "two"], pair, strict=True))), "end")
    run.save(tmp_path / "slide.svg")
    for picture in ((tmp_path / "slide.svg").read_text("utf-8"), walk_html(run.steps)):
        assert "&lt;b&gt;&amp;" in picture
        assert ">Alignment<" in picture


def up_to(name, pair=("GAT", "CGA"), **settings):
    practice = ps.align(list(pair), **settings).practice()
    while practice.question.name != name:
        assert practice.answer(right_answer(practice)).correct
    return practice


@pytest.mark.parametrize(
    ("question", "settings", "answer", "mistake"),
    [
        ("F(0,2)", {}, "0", "first row of zeros"),
        ("F(0,2)", {}, "-1", "first row not added up"),
        ("F(2,0)", {"local": True}, "-2", "first row charged"),
        ("F(1,3)", {"gap": -2}, "1", "sign of a gap"),
        ("F(1,3)", {"gap": -2}, "-2", "wrong neighbour"),
        ("F(1,1)", {"local": True}, "-1", "below zero"),
        ("L(1,2)", {"gap_open": -3}, "-2", "opening left out"),
        ("start", {}, "highest", "wrong start"),
        ("move 4", {}, "stop", "stops early"),
        ("move 3", {"local": True}, "left", "goes past zero"),
        ("column 1", {}, "upper", "gap in the wrong sequence"),
    ],
)
def test_mistakes_are_named(question, settings, answer, mistake):
    verdict = up_to(question, **settings).answer(answer)
    assert not verdict.correct
    assert mistake in [each.name for each in verdict.mistakes]


@pytest.mark.parametrize("settings", [{}, {"gap_open": -2}], ids=str)
def test_practice_gives_nothing_away(settings):
    practice = ps.align(["GAT", "CGA"], **settings).practice()
    while question := practice.question:
        batch = encode_practice(practice._progress.tutor)["lesson"]["batch"]
        (grid,) = batch["parts"].values()
        cells = [cell for row in grid["cells"] for cell in row if cell]
        assert not grid["candidates"]
        if question.quantity:
            assert batch["numbers"][question.quantity.key]["decimal"] == "?"
            assert "arrows" not in grid["cells"][grid["current"][0]][grid["current"][1]]
        elif question.name.startswith("move"):
            arrows = [look for cell in cells for look in cell.get("arrows", {}).values()]
            assert arrows == ["taken"] * question.group
            assert len(grid["stretch"]["rows"][0]) == question.group
        practice.answer(right_answer(practice))


def test_practice_follows_the_students_tie():
    practice = ps.align(WORDS).practice(ask="path")
    for answer in ("corner", "diagonal", "diagonal", "diagonal", "up"):
        assert practice.answer(answer).correct
    assert practice.question.prompt == "Which way does the path go back from F(3,4)?"


def test_the_highest_neighbour_misleads_in_a_hard_problem():
    practice, named = ps.practice("align", difficulty="hard", ask="path"), set()
    while question := practice.question:
        named |= {m.name for each in question.options for m in question.judge(each.choice).mistakes}
        practice.answer(right_answer(practice))
    assert "highest neighbour" in named


@pytest.mark.parametrize("settings", KINDS, ids=str)
def test_made_up_problems_have_one_answer_unless_a_tie_is_wanted(settings):
    for twist, counts in [(None, {1}), ("tie", {2, 3})]:
        practice = ps.practice("align", 5, twist=twist, seed=3, **settings)
        walk = practice._progress.tutor.exercise.walk
        assert walk.ways.ties.alignments in counts
        assert list(map(len, walk.sequences.letters)) == [5, 5]
        answer_rightly(practice, random=Random(0))
        assert practice.question is None


def test_practice_is_for_two_short_sequences():
    with pytest.raises(ps.InputError, match="12 letters in a sequence"):
        ps.align(LONG).practice()
    with pytest.raises(ps.InputError, match="aligns two sequences"):
        ps.align([*WORDS, "GAT"]).practice()


def test_the_key_has_arrows_and_ties_and_the_worksheet_no_answers(tmp_path):
    def text(pair, **options):
        ps.align(pair).save(tmp_path / "paper.pdf", replace=True, **options)
        return "".join(
            page.extract_text() for page in pypdf.PdfReader(tmp_path / "paper.pdf").pages
        )

    key = text(WORDS)
    assert "↖" in key
    assert "A tie for the move from F(4,4)" in key
    no_letters = str.maketrans("", "", "ACGT \n")
    sheets = (text(pair, worksheet=True) for pair in (WORDS, ["AAAAAAA", "AAAAAAA"]))
    assert len({sheet.translate(no_letters) for sheet in sheets}) == 1


def test_trimming_keeps_the_table_and_the_place():
    run = at(ps.align(LONG), "result")
    table = run.steps.ways.table
    run.set(trim="ends")
    assert (run.steps.ways.table, run.steps.name_at(run.position)) == (table, "result")
    assert run.alignment.n_sites == 140
    assert run.steps.settings == ps.align(LONG, trim="ends").steps.settings


@pytest.mark.parametrize("settings", [*KINDS, {"local": True, "gap_open": -1}], ids=str)
@pytest.mark.parametrize(
    "pair", [["A", "A"], ["A", "C"], ["C", "A" * 950]], ids=["AA", "AC", "long"]
)
def test_the_smallest_and_narrowest_tables(pair, settings):
    run = ps.align(pair, **settings)
    assert_every_line_is_true(run)
    edited = run.steps.edit(f"s:{pair[0]}:{pair[1][0]}", 1000)
    assert edited.path.moves.count("diagonal") == 1


def test_an_interrupt_leaves_the_run_as_it_was(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    run = at(ps.align(LONG), "start")
    before = run.steps, run.position
    monkeypatch.setattr("phylostep.methods.align.table.next_row", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run.set(gap=-5)
    assert (run.steps, run.position) == before
