import pytest
from talking import Page, tell_stepper

import phylostep as ps
from phylostep.conversation import stepper
from phylostep.conversation.downloads import NO_FILE

STOPPED = {"type": "stopped", "text": stepper.NOTHING_CHANGED}
CHANGES = {
    "choose": {"type": "choose", "position": 3, "choice": ["C", "D"]},
    "with_setting": {"type": "set", "name": "notation", "value": "Q"},
    "edit": {"type": "edit", "key": "d:0:1", "text": "3"},
}


def interrupt(*_, **__):
    raise KeyboardInterrupt


@pytest.fixture
def run():
    run = ps.neighbor_joining(ps.examples.harrison_additive)
    run.go_to(3)
    return run


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("is_lazy", [False, True])
def test_an_interrupted_change_is_not_made_and_can_be_asked_for_again(run, change, is_lazy):
    """A lazy walk does its work only when it is encoded, by when the run has taken it."""
    page, walk = Page(run.conversation()), run.steps
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*(stepper, "encode_lesson") if is_lazy else (type(walk), change), interrupt)
        assert tell_stepper(page, **CHANGES[change]) == [STOPPED]
    assert (run.steps, run.position, page.updates) == (walk, 3, [])
    assert tell_stepper(page, **CHANGES[change]) == [{"type": "notice", "text": ""}]
    assert run.steps is not walk
    assert page.read("lesson")["revision"] == 2


def test_a_view_that_had_followed_the_change_goes_back(run):
    page, walk = Page(run.conversation()), run.steps
    before, cursor = page.read("lesson"), page.conversation.cursor
    cursor.listeners.append(lambda: cursor.walk is walk or interrupt())
    assert tell_stepper(page, **CHANGES["edit"]) == [STOPPED]
    assert page.read("lesson") == before | {"revision": 3}


def test_interrupted_frames_are_answered_for(run, monkeypatch):
    page = Page(run.conversation())
    monkeypatch.setattr(stepper, "encode_frames", interrupt)
    assert tell_stepper(page, type="frames", positions=[5], asker="x now") == [STOPPED]


def test_so_is_an_interrupted_download(run, monkeypatch):
    monkeypatch.setattr("phylostep.exports.downloads.downloads", interrupt)
    (reply,) = tell_stepper(Page(run.conversation()), type="download", position=0, asker="x")
    assert reply == {"type": "download", "asker": "x", "refusal": NO_FILE}
