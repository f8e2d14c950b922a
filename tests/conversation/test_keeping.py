"""What the tutor's page does with progress from a file, and with progress that a browser kept."""

import pytest
from kept_exercises import CELLS, exercise, kept
from page_data import data_in
from students import answer_rightly
from talking import Page, tell_tutor

import phylostep as ps


def sent(practice, **message):
    return tell_tutor(Page(practice.conversation()), **message)


@pytest.mark.parametrize("wanted", ["check", "restore"])
@pytest.mark.parametrize(
    ("text", "reply"),
    [
        (
            lambda: ps.practice("upgma", 4)._session.text(),
            "another exercise: UPGMA, with every kind",
        ),
        (
            lambda: ps.practice("nj", 4, ask="pair")._session.text(),
            "joining, with picking the pair.",
        ),
        (lambda: ps.practice("nj", 4)._session.text()[:-9], "is damaged"),
    ],
)
def test_a_cell_takes_no_file_but_one_of_its_own_exercise(wanted, text, reply):
    answer_rightly(practice := ps.practice("nj", 4), 2)
    before = practice._session.text()
    state = sent(practice, type=wanted, text=text())
    assert reply in state["feedback"]["text"]
    assert (state["isFileGood"], practice._session.text()) == (False, before)


def test_a_later_problem_of_the_cell_is_checked_restored_and_left_again():
    practice, earlier = ps.practice("nj", 4), ps.practice("nj", 4)
    earlier.try_another(5)
    answer_rightly(earlier, 2)
    state = sent(practice, type="check", text=earlier._session.text())
    assert state["isFileGood"]
    assert state["progress"]["isFresh"]
    assert sent(practice, type="restore", text=earlier._session.text())["position"] == 2
    assert sent(practice, type="afresh")["progress"]["text"] == ps.practice("nj", 4)._session.text()


@pytest.mark.parametrize("name", CELLS)
def test_what_a_browser_kept_in_version_1_is_looked_for_and_opens_whole(name, tmp_path):
    practice, ((key, text),) = exercise(name), kept(name)["notebook"].items()
    state = sent(practice, type="resume", text=text, attempt="")
    assert (f"phylostep-practice-{state['progress']['name']}", practice._session.text()) == (
        key,
        text,
    )
    assert (state["progress"]["attempt"], practice.question.prompt) == ("", kept(name)["next"])
    practice.save(tmp_path / "page.html")
    assert f"phylostep-practice-{data_in(tmp_path / 'page.html')['name']}" in kept(name)["page"]


def test_a_page_that_is_behind_is_sent_the_state_again_and_changes_nothing():
    page = Page(ps.practice("nj", 4).conversation())
    state = tell_tutor(page, type="hint")
    assert tell_tutor(page, type="hint", turn=state["turn"] - 1) == state
    assert page.updates == [page.state] * 2


def test_every_page_of_a_practice_follows_it_as_one_attempt_until_it_is_closed():
    practice = ps.practice("nj", 4)
    first, second = Page(practice.conversation()), Page(practice.conversation())
    state = tell_tutor(first, type="another", taxa=5, difficulty="easy", twist="", attempt="7")
    assert state["another"]["order"] == {"taxa": 5, "difficulty": "easy", "twist": None, "seed": 1}
    assert state["progress"]["attempt"] == "7"
    assert second.read("state") == state
    second.conversation.close()
    practice.hint()
    assert [page.read("state")["question"]["hints"] for page in (first, second)] == [1, 0]


APES = ">Human\nAACGTA\n>Chimpanzee\nAACGTT\n>Gorilla\nATCGAT\n>Orangutan\nGTCCAT\n"
MEN = """Name,Country,DYS393,DYS390,DYS19,DYS385
Al,UK,13,24,14,11-14
Bo,FR,13,23,14,11-15
Cy,DE,14,22,15,13-14
Di,IT,12,22,16,13-17
"""
ROOTED = "((Human:0.1,Chimpanzee:0.25)Hominini:1,(Gorilla:2,Orangutan:3)95:1);"
UNROOTED = "(Human:0.1,Chimpanzee:0.25,(Gorilla:2,Orangutan:3)95:1);"


@pytest.mark.parametrize(
    ("run", "name"),
    [
        (lambda: ps.fitch(ROOTED, APES), "6d3a9577db1e40b8"),
        (lambda: ps.sankoff(UNROOTED, APES), "5d23d4aa16a331cc"),
        (lambda: ps.ystr(MEN, rates={"DYS393": 0.001}), "7b8ea38ab2ea6887"),
        (lambda: ps.neighbor_joining(APES, notation="Q", symbols={"R": "S"}), "2f6545a8ed6ae3a1"),
    ],
)
def test_practice_on_a_students_own_data_is_looked_for_where_earlier_releases_kept_it(run, name):
    assert Page(run().practice().conversation()).read("state")["progress"]["name"] == name
