import json
from pathlib import Path
from random import Random

import pytest
import simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tie_heavy_matrices
from students import answer_rightly, page_of, right_answer

import phylostep as ps
from phylostep.teaching.subjects import practised

FIVE, TREE = ps.examples.lakshman_five_sequences, "((1,2),(3,(4,5)));"
RUNS = {
    "nj": lambda: ps.neighbor_joining(ps.examples.wikipedia_nj, notation="Q", symbols={"Q": "M"}),
    "floats": lambda: ps.neighbor_joining(simulated.uniform(5) / 7),
    "upgma": lambda: ps.upgma(ps.examples.carr_upgma_vs_wpgma),
    "k2p": lambda: ps.distances(
        {"a": "ACGTACGTAC-", "b": "GCGTACGTAAA", "c": "GCGTACGTAAA"}, "k2p"
    ),
    "poisson": lambda: ps.distances({"a": "MKLVFEHQPW", "b": "MKLIFEHQPY"}, "poisson"),
    "fitch": lambda: ps.fitch(TREE, FIVE),
    "ambiguous": lambda: ps.fitch(
        "(a,b,(c,d,e));", dict(zip("abcde", ["AR", "C-", "AG", "CA", "GA"], strict=True))
    ),
    "sankoff": lambda: ps.sankoff(TREE, FIVE),
    "forbidden": lambda: ps.sankoff(
        "((a,b),c);", dict(zip("abc", "011", strict=True)), [[0, 1], [float("inf"), 0]]
    ),
    "parsimony": lambda: ps.parsimony(FIVE),
    "stuck": lambda: ps.parsimony(ps.examples.local_optimum),
    "ystr": lambda: ps.ystr(ps.examples.simulated_haplotypes),
    "farthest first": lambda: ps.farthest_first(ps.examples.lakshman_distances, a=0.5),
}


@pytest.fixture
def tutor():
    return ps.neighbor_joining(ps.examples.harrison_additive).practice()


def test_a_wrong_answer_is_named_and_the_question_stays(tutor):
    assert "r(A)" in tutor.question.prompt
    verdict = tutor.answer("4.75")
    assert not verdict.correct
    assert verdict.message == "It looks as if you divided by L. Divide by L − 2, which is 2 here."
    assert tutor.answer("(4+5+10)/2").message == "Right: r(A) = 9.5."
    assert "r(B)" in tutor.question.prompt


def test_hints_rise_in_three_stages(tutor):
    assert [tutor.hint() for _ in range(3)] == [
        "r(A) = (sum of row A) / (L − 2). L is the number of rows in the table of distances.",
        "You need d(A,B) = 4, d(A,C) = 5, d(A,D) = 10 and L = 4.",
        "r(A) = (sum of row A) / (L − 2) = (4 + 5 + 10) / (4 − 2) = 9.5",
    ]


def test_the_rest_are_filled_in_only_once_earned(tutor):
    answer_rightly(tutor, 1)
    with pytest.raises(ps.InputError, match="once you have got 2"):
        tutor.fill_rest()
    answer_rightly(tutor, 1)
    tutor.fill_rest()
    assert "D(A,B)" in tutor.question.prompt


def test_the_exercise_goes_on_from_either_tie_and_asks_only_what_was_chosen():
    tutor = ps.neighbor_joining(ps.examples.harrison_additive).practice(ask=["pair", "branch"])
    assert "nearest to zero" in tutor.answer("A C").message
    assert tutor.answer("d c").correct
    assert "d(C,Z)" in tutor.question.prompt


def test_progress_counts_only_the_questions_that_are_asked():
    tutor = ps.neighbor_joining(ps.examples.harrison_additive).practice(ask="pair")
    shares = [page_of(tutor)["done"]]
    while tutor.question:
        tutor.answer(right_answer(tutor))
        shares.append(page_of(tutor)["done"])
    assert shares == [0, 0.5, 1]


def test_the_summary_says_what_to_try_again(tutor):
    for wrong in ("19/4", "23/4"):
        tutor.answer(wrong)
        answer_rightly(tutor, 1)
    answer_rightly(tutor)
    assert tutor.summary.mastered.tolist() == [False, True, True, True, True]
    assert "worth another try, 5 of 7 right unaided. Along the way you divided by L." in repr(tutor)


@settings(max_examples=40)
@given(
    tie_heavy_matrices(most=6),
    st.sampled_from([ps.neighbor_joining, ps.upgma, ps.single_linkage, ps.farthest_first]),
    st.integers(0, 99),
)
def test_a_right_student_is_never_wrong_along_any_ties(values, method, seed):
    tutor = method(values).practice()
    answer_rightly(tutor, random=Random(seed))
    assert tutor.summary.mastered.all()
    assert page_of(tutor)["question"] is None


def practices():
    made = [
        pytest.param(lambda m=method: ps.practice(m, 5, seed=2), id=f"made {method}")
        for method in practised()
    ]
    return made + [
        pytest.param(lambda r=run: r().practice(), id=name) for name, run in RUNS.items()
    ]


@pytest.mark.parametrize("start", practices())
def test_nothing_open_is_sent_to_the_page_and_progress_comes_back(start, tmp_path):
    tutor, random = start(), Random(1)
    while tutor.question:
        inner = tutor._progress.tutor
        later = {q.quantity.key for q in inner.exercise.questions[inner.place :] if q.quantity}
        for hints in range(random.choice([1, 1, 3])):
            if hints:
                tutor.hint()
            batch = page_of(tutor)["lesson"]["batch"]
            (frame,) = batch["frames"].values()
            sent = [batch["numbers"][key] for key in later & batch["numbers"].keys()]
            assert all(number["decimal"] == "?" and "exact" not in number for number in sent)
            assert (frame["prose"], frame["options"]) == ([], [])
            if not hints:
                assert {key for key, mark in frame["marks"].items() if mark != "notable"} <= later
        if random.random() < 0.1:
            assert tutor.hint()
        answer_rightly(tutor, 1, random)
    assert page_of(tutor)["summary"]

    tutor.save(tmp_path / "progress.json")
    other = ps.practice("distances")
    other.restore(tmp_path / "progress.json")
    assert page_of(other)["lesson"]["batch"] == page_of(tutor)["lesson"]["batch"]
    assert other.summary.equals(tutor.summary)
    other.try_another(taxa=4)
    assert other.question


@pytest.mark.parametrize("method", [ps.neighbor_joining, ps.upgma])
def test_the_drawing_knows_nothing_of_the_tree_to_come(method):
    def drawing(order):
        values = ps.examples.wikipedia_nj.values[order][:, order]
        page = page_of(method(values).practice(ask="pair"))
        (frame,) = page["lesson"]["batch"]["frames"].values()
        return frame["panels"][-1], frame["nodeMarks"]

    assert drawing([0, 1, 2, 3, 4]) == drawing([3, 0, 4, 2, 1])


def test_an_answer_sent_twice_counts_once(tutor):
    message = {"type": "answer", "answer": right_answer(tutor), "turn": page_of(tutor)["turn"]}
    conversation = tutor.conversation()
    for _ in range(2):
        conversation.receive(message)
    assert len(tutor._progress.tutor.actions) == 1


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (
            lambda: ps.neighbor_joining(simulated.uniform(40)),
            "from 3 to 12 taxa, and this run has 40",
        ),
        (lambda: ps.distances(ps.examples.simulated_without_a_clock), "to 40 sites"),
        (lambda: ps.bionj(ps.examples.wikipedia_nj), "BIONJ has no practice"),
    ],
)
def test_runs_that_cannot_be_done_by_hand_are_refused(run, message):
    with pytest.raises(ps.InputError, match=message):
        run().practice()


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("progress-1/*.json")), ids=lambda p: p.stem
)
def test_progress_stored_in_version_1_opens_whole(path, tutor):
    tutor.restore(path)
    assert len(tutor._progress.tutor.actions) == len(
        json.loads(path.read_text(encoding="utf-8"))["actions"]
    )
    assert tutor.summary.mastered.all()
    assert tutor.question is None


def test_damaged_progress_is_refused_and_loses_nothing(tutor):
    answer_rightly(tutor, 3)
    good, random = tutor._session.text(), Random(0)
    with pytest.raises(ps.InputError, match="newer phylostep"):
        tutor.restore(good.replace('"version": 1', '"version": 3').encode())
    for bad in (b"", b"[]", b"[" * 5000, b"\xff\xfe\x00", good[:-30].encode()):
        with pytest.raises(ps.InputError, match="not a progress file"):
            tutor.restore(bad)
    assert tutor._session.text() == good
    for path in sorted(Path(__file__).parent.glob("progress-1/*.json")):
        text = path.read_text(encoding="utf-8")
        for _ in range(25):
            at = random.randrange(text.index('"actions"'))
            before = tutor._session.text()
            try:
                tutor.restore((text[:at] + random.choice('019-"x[]') + text[at + 1 :]).encode())
                assert page_of(tutor)["lesson"]
            except ps.InputError:
                assert tutor._session.text() == before


def test_saving_progress_never_replaces_other_work(tutor, tmp_path):
    ps.upgma(ps.examples.carnivores).save(tmp_path / "run.json")
    with pytest.raises(ps.InputError, match="already holds other work"):
        tutor.save(tmp_path / "run.json")
    for _ in range(2):
        tutor.save(tmp_path / "progress.json")
    assert ps.load(tmp_path / "run.json").matrix.labels[0] == "dog"


@pytest.mark.parametrize("name", ["fitch", "sankoff", "parsimony"])
def test_a_sheet_is_laid_out_again_only_for_another_tie(name):
    exercise = RUNS[name]().practice()._progress.tutor.exercise
    ties = [question for _, question in exercise.picks if len(question.right) > 1]
    assert ties
    for tie in ties:
        for choice in tie.right:
            assert (exercise.after(tie, choice) is exercise) == (choice == tie.followed)
