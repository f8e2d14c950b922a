import json

import pytest
import simulated
from talking import Page, tell_stepper

import phylostep as ps


@pytest.fixture
def run():
    return ps.neighbor_joining(ps.examples.harrison_additive)


def replies_to(run, **message):
    return tell_stepper(Page(run.conversation()), **message)


def test_the_page_and_the_run_follow_each_other_with_no_echo(run):
    page = Page(run.conversation())
    run.go_to(4)
    page.conversation.receive_state({"position": 7})
    assert (run.position, page.updates) == (7, [{"position": 4}])


def test_a_choice_in_the_browser_changes_the_run(run):
    replies_to(run, type="choose", position=3, choice=["C", "D"])
    assert (run.position, run.joins.left[0]) == (3, "C")


def test_a_request_about_an_earlier_lesson_is_ignored(run):
    page = Page(run.conversation())
    run.notation = "Q"
    assert tell_stepper(page, type="choose", position=3, choice=["C", "D"], revision=1) == []
    assert run.joins.left[0] == "A"


def test_a_refusal_is_told_to_the_user(run):
    (reply,) = replies_to(run, type="choose", position=3, choice=["C", "E"])
    assert 'no node "E"' in reply["text"]


def test_python_sends_the_frame_it_moves_to():
    run = ps.neighbor_joining(simulated.uniform(40))
    sent = Page(run.conversation()).replies
    run.go_to(50)
    assert list(json.loads(sent[0]["batch"])["frames"]) == ["50"]


def test_editing_a_distance_rebuilds_the_run_in_place(run):
    run.go_to(3)
    replies_to(run, type="edit", key="d:0:1", text=" 4,5 ")
    assert (run.position, run.matrix.values[1, 0], run.joins.left_length[0]) == (3, 4.5, 1.25)
    assert run.matrix.notes[-1] == "A–B was changed from 4 to 4.5."
    assert ps.examples.harrison_additive.values[1, 0] == 4


@pytest.mark.parametrize("text", ["", "-1", "four", "1/0"])
def test_an_edit_that_is_no_distance_changes_nothing(run, text):
    (reply,) = replies_to(run, type="edit", key="d:0:1", text=text)
    assert "A–B must be a number" in reply["text"]
    assert run.matrix.values[0, 1] == 4


@pytest.mark.parametrize(
    "method",
    [ps.upgma, ps.check_additive, ps.mds, ps.farthest_first, ps.fn_dbscan],
)
def test_any_small_run_on_distances_can_be_edited(method):
    run = method(ps.examples.wikipedia_nj)
    numbers = Page(run.conversation()).read("lesson")["batch"]["numbers"]
    key = next(key for key, number in numbers.items() if number.get("editable"))
    replies_to(run, type="edit", key=key, text="4.5")
    assert 4.5 in run.matrix.values


def test_distances_worked_out_from_haplotypes_cannot_be_edited():
    cluster = ps.ystr(ps.examples.simulated_haplotypes, "fcm").cluster(2)
    assert not cluster.steps[0].number("d", *cluster.matrix.labels[:2]).editable


def test_frames_wanted_soon_are_cut_short_when_time_is_up(monkeypatch):
    monkeypatch.setattr("phylostep.conversation.stepper.SECONDS_A_REPLY", -1)
    run = ps.neighbor_joining(simulated.uniform(40))
    (reply,) = replies_to(run, type="frames", positions=[7, 8, 6], asker="view")
    assert (list(json.loads(reply["batch"])["frames"]), reply["asker"]) == (["7"], "view")
