import io
import json
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfReader
from students import page_of
from tree_readers import MISREADERS, Seen, reads_well

import phylostep as ps
from phylostep.methods.tree_reading.dealing import KINDS
from phylostep.methods.tree_reading.organisms import EVERY_GROUP
from phylostep.methods.tree_reading.stock import built_in_stocks
from phylostep.teaching.simulated import random_shape

OWN = {"tree": ps.examples.vertebrate_tree, "characters": ps.examples.vertebrate_traits}
FROZEN = Path(__file__).parent / "frozen" / "tree_reading.json"


def reading(*order, **keywords):
    return ps.practice("tree_reading", *order, **keywords)


def sit(practice):
    """Every misreader tries each question before a good reader. Gives the kinds and misreadings."""
    kinds, caught = set(), set()
    while question := practice.question:
        seen = Seen(page_of(practice))
        right = reads_well(seen)
        assert not any(drawing.lit for drawing in seen.drawings if "root" not in drawing.tags)
        assert set(seen.marks.values()) <= {"chosen"}
        for name, student in MISREADERS.items():
            if (answer := student(seen)) and answer != right:
                verdict = question.judge(answer)
                assert [each.name for each in verdict.mistakes] == [name], question
                assert verdict.screen
                caught.add(name)
        kinds.add(question.kind)
        assert practice.answer(right).correct, question
    return kinds, caught


@pytest.mark.parametrize("taxa", [4, 5, 6, 7])
def test_each_misreading_gives_its_own_wrong_answer_and_a_good_reader_is_right(taxa):
    for seed in range(6):
        difficulty = ("easy", "medium", "hard")[seed % 3]
        practice = reading(taxa, difficulty=difficulty, seed=10 * taxa + seed)
        assert sit(practice) == (set(KINDS), set(MISREADERS))
        assert practice.summary.answered.sum() == 17


@pytest.mark.parametrize("name", MISREADERS)
def test_a_misreading_is_shown_on_a_tree_that_can_still_be_clicked(name):
    practice = reading(seed=1)
    conversation = practice.conversation()
    while True:
        before = Seen(json.loads(conversation.state["state"]))
        answer = MISREADERS[name](before)
        if answer and answer != reads_well(before):
            break
        practice.answer(reads_well(before))
    message = practice.answer(answer).message
    page = json.loads(conversation.state["state"])
    after = Seen(page)
    assert page["feedback"] == {"text": message, "tone": "wrong"}
    targets = [each["name"] for spec in after.specs for each in spec.get("targets", ())]
    assert targets == [each["name"] for spec in before.specs for each in spec.get("targets", ())]
    if len(after.drawings) == len(before.drawings):
        assert any(drawing.lit for drawing in after.drawings)
    elif name != "unrooted":
        assert after.drawings[1].clades == before.tree.clades
        assert after.drawings[1].rows != before.tree.rows
    else:
        assert frozenset(before.marked) not in after.drawings[1].clades
    practice.hint()
    assert Seen(json.loads(conversation.state["state"])).specs == before.specs


def test_answers_are_typed_freely_and_nonsense_costs_nothing():
    practice = reading(ask="sister", difficulty="easy")
    right = sorted(reads_well(Seen(page_of(practice))))
    for nonsense in ("", "unicorn", [], None, 7):
        verdict = practice.answer(nonsense)
        assert not verdict.counted
        assert verdict.message.startswith("Click or type any of")
    assert practice.answer(" and ".join(right).upper()).correct
    assert practice.summary.mastered.all()
    practice = reading(ask="ancestor")
    assert not practice.answer("Z Y").counted


def test_the_page_is_sent_no_tree_that_is_still_to_be_built():
    for kind in ("splits", "table"):
        page = page_of(reading(ask=kind))
        assert "parents" not in json.dumps(page)
    assert page_of(reading(**OWN))["downloads"] == []


def test_seeded_questions_and_stored_progress_never_change():
    frozen = json.loads(FROZEN.read_text(encoding="utf-8"))
    assert sha256(repr(EVERY_GROUP).encode()).hexdigest() == frozen["organisms"]
    for progress in frozen["finished"]:
        practice = reading()
        practice.restore(json.dumps(progress).encode())
        assert practice.question is None
        assert practice.summary.unaided.sum() == 17


def test_another_problem_keeps_the_users_tree():
    practice = ps.tree_reading(**OWN, taxa=6, difficulty="easy", seed=4, rounds=2).practice()
    first = page_of(practice)
    assert first["lesson"]["batch"]["frames"]["0"]["stage"] == "Question 1 of 34"
    practice.try_another()
    again = page_of(reading(6, difficulty="easy", seed=5, rounds=2, **OWN))
    assert page_of(practice)["lesson"]["batch"] == again["lesson"]["batch"]
    assert first["lesson"]["batch"] != again["lesson"]["batch"]
    assert set(Seen(again).tree.tips) < set(ps.examples.vertebrate_traits.labels)


def test_two_trees_do_not_share_progress_in_the_browser():
    pages = [page_of(reading(tree=tree)) for tree in ("(a,(b,(c,d)));", "(b,(a,(c,d)));")]
    assert pages[0]["progress"]["name"] != pages[1]["progress"]["name"]


def test_the_built_in_lists_name_only_their_own_organisms():
    for group, stock in zip(EVERY_GROUP, built_in_stocks(), strict=True):
        lists = [*group.unclear.values(), *group.look_alikes]
        assert {name for names in lists for name in names} <= set(stock.tree.labels)
        assert group.unclear.keys() <= group.traits.keys()


def test_of_the_users_characters_only_those_that_mark_one_clade_are_used():
    steps = ps.tree_reading(**OWN, rounds=5).steps
    tags = {
        tag
        for _, puzzle in steps.puzzles
        for d in puzzle.solved.drawings
        for tag in d.tags.values()
    }
    assert {"amnion", "feathers"} < tags
    assert not {"wings", "warm blood"} & tags
    assert "9 of the 11 characters are used" in steps.notes[-1]


LONG = [f"NC_00{at}.1 {name} mitochondrion, complete genome" for at, name in enumerate(
    ["Homo sapiens", "Pan troglodytes", "Gorilla gorilla", "Pongo abelii", "Macaca mulatta"], 1000
)]  # fmt: skip
WITH_TRAITS = {"traits", "table"}


@pytest.mark.parametrize(
    ("keywords", "left_out", "note"),
    [
        (OWN, set(), "characters are used"),
        ({"tree": "(a,(b,(c,(d,e))));"}, WITH_TRAITS, "No characters were given. Left out"),
        ({"tree": "((((a:1,b:2)90:1)),((c,d,e),(f,g,h,i)));"}, WITH_TRAITS, "more than two"),
        ({"tree": "('{}',('{}',('{}',('{}','{}'))));".format(*LONG)}, WITH_TRAITS, "No char"),
        ({"tree": "(Z,(y,('<b>x</b>',('A and B','Yes, or no'))));"}, WITH_TRAITS, "No char"),
        ({"tree": "(a,b,(c,(d,(e,f))));"}, set(KINDS) - {"clade", "root", "splits"}, "has no root"),
        (
            {"tree": random_shape(Random(1), tuple(f"t{tip}" for tip in range(3000)), 2)},
            WITH_TRAITS,
            "Of the tree's 3,000 tips, 60 are used",
        ),
    ],
)
def test_the_users_own_tree(keywords, left_out, note, tmp_path):
    practice = reading(seed=2, **keywords)
    assert note in " ".join(page_of(practice)["lesson"]["notes"])
    assert sit(practice)[0] == set(KINDS) - left_out
    practice.save(tmp_path / "progress.json")
    other = reading()
    other.restore(tmp_path / "progress.json")
    assert other.summary.equals(practice.summary)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"tree": "(a,(b,c));"}, "has 3 tips, and questions need at least 4"),
        ({"tree": "((a,b),(a,c));"}, '2 tips called "a"'),
        ({"tree": "(a,b,c,d,e);"}, "No four tips of this tree are resolved"),
        ({"characters": OWN["characters"]}, "Characters need the tree"),
        (OWN | {"tree": "(frog,(cat,(bat,mouse)));"}, 'has no taxon "cat"'),
        ({"tree": "(a,b,(c,d));", "ask": "sister"}, "can be asked. This tree has no root"),
        ({"tre": "(a,b,(c,d));"}, 'no setting "tre"'),
        ({"rounds": 9}, "rounds must be a whole number from 1 to 5"),
    ],
)
def test_refusals(keywords, message):
    with pytest.raises(ps.InputError, match=message):
        reading(**keywords)


def test_a_worksheet_has_the_questions_and_only_its_key_the_answers(tmp_path):
    run = ps.tree_reading(difficulty="easy")

    def printed(name, **options):
        run.save(tmp_path / name, **options)
        pages = PdfReader(io.BytesIO((tmp_path / name).read_bytes())).pages
        return "".join("".join(page.extract_text() for page in pages).split())

    sheet, key = printed("sheet.pdf", worksheet=True), printed("key.pdf")
    for _, puzzle in run.steps.puzzles:
        prompt, why = ("".join(text.split()) for text in (puzzle.prompt, puzzle.why))
        assert prompt in sheet
        assert why not in sheet
        assert why in key or not puzzle.names
    assert sheet.count("Drawthetree.") == 3
