import pytest
from talking import Page, tell_tutor

import phylostep as ps
from phylostep.conversation import NOTHING_CHANGED
from phylostep.teaching.subjects import Problem
from phylostep.teaching.tutor import Tutor

ANOTHER = {"type": "another", "taxa": 5, "difficulty": "medium", "twist": ""}


@pytest.mark.parametrize(
    ("place", "message"),
    [((Problem, "another"), ANOTHER), ((Tutor, "go_on"), {"type": "answer", "answer": "9.5"})],
    ids=["dealing", "halfway through an answer"],
)
def test_an_interrupt_is_answered_and_leaves_the_attempt_as_it_was(monkeypatch, place, message):
    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    page = Page(ps.neighbor_joining(ps.examples.harrison_additive).practice().conversation())
    before = tell_tutor(page, type="hint")["progress"]
    monkeypatch.setattr(*place, interrupt)
    after = tell_tutor(page, **message)
    assert (after["feedback"]["text"], after["progress"]) == (NOTHING_CHANGED, before)
    assert tell_tutor(page, **message)["progress"]["text"] != before["text"]
