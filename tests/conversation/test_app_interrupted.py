import pytest
from talking import Page, tell_stepper

from phylostep.api.app import Selection
from phylostep.api.script import Script
from phylostep.conversation.app import STOPPED, AppConversation


@pytest.fixture
def app(monkeypatch):
    """With a bootstrap, and then with any work interrupted that it has not done before."""
    app = AppConversation(Selection())
    for menu, value in [("source", "Five short sequences"), ("link", "bootstrap")]:
        Page(app).send({"type": "pick", "menu": menu, "value": value})

    def interrupt():
        raise KeyboardInterrupt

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
