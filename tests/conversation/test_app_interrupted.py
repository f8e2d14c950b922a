import pytest
from talking import Page, tell_stepper

from phylostep.api.app import Selection
from phylostep.api.script import Script
from phylostep.conversation.app import STOPPED, AppConversation
from phylostep.conversation.stepper import NOTHING_CHANGED


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.fixture
def app(monkeypatch):
    """With a bootstrap, and then with any work interrupted that it has not done before."""
    app = AppConversation(Selection())
    for menu, value in [("source", "Five short sequences"), ("link", "bootstrap")]:
        Page(app).send({"type": "pick", "menu": menu, "value": value})

    once = Script.once
    monkeypatch.setattr(Script, "once", lambda self, key, _make: once(self, key, interrupt))
    return app


@pytest.mark.parametrize(
    "message",
    [
        {"type": "pick", "menu": "setting", "value": ["bootstrap", "replicates", 100_000]},
        {"type": "pick", "menu": "tool", "value": "UPGMA"},
        {"type": "pick", "menu": "sites", "value": ["last", 3]},
        {"type": "paste", "text": "a\nb 3\nc 4 5"},
    ],
)
def test_an_interrupted_change_is_taken_back(app, message):
    before = dict(app.state)
    assert Page(app).send(message) == [{"type": "stopped"}]
    assert app.state == before | {"problem": STOPPED}
    assert Page(app).send({"type": "pick", "menu": "link", "value": "data"}) == [{"type": "done"}]
    assert app.state["problem"] == ""


def test_so_is_one_made_inside_the_stepper(app):
    Page(app).send({"type": "pick", "menu": "link", "value": "method"})
    walk, menus = app.run.steps, app.state["menus"]
    tell_stepper(Page(app.state["stepper"]), type="edit", key="d:0:1", text="0.3")
    assert app.run.steps is walk
    assert (app.state["menus"], app.state["problem"]) == (menus, STOPPED)


def test_a_stepper_that_is_stopped_in_its_own_work_keeps_the_choices(app, monkeypatch):
    Page(app).send({"type": "pick", "menu": "link", "value": "method"})
    before, walk = dict(app.state), app.run.steps
    monkeypatch.setattr("phylostep.conversation.stepper.encode_lesson", interrupt)
    replies = tell_stepper(Page(app.state["stepper"]), type="edit", key="d:0:1", text="0.3")
    assert replies == [{"type": "stopped", "text": NOTHING_CHANGED}]
    assert (app.state, app.run.steps) == (before, walk)


def test_lists_are_put_back_too():
    class Picker(Selection):
        def pick(self, menu, value):
            self.picks[0]["values"].append(value)
            self.picks.append(menu)
            raise KeyboardInterrupt

    picker = Picker()
    picker.picks = [{"values": [1]}]
    Page(AppConversation(picker)).send({"type": "pick", "menu": "tool", "value": "UPGMA"})
    assert picker.picks == [{"values": [1]}]
