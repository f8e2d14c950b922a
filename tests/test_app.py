import pytest

import phylostep as ps
from phylostep.api.catalogue import EXAMPLES


@pytest.fixture
def app():
    return ps.app()


def tell(app, buffers=(), **message):
    app._handle_custom_msg(message, list(buffers))


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_tool_offered_for_an_example_runs(app, example):
    tell(app, type="pick", menu="source", value=example)
    for tool in [title for title, fits in app.menus["tools"].items() if fits]:
        tell(app, type="pick", menu="tool", value=tool)
        assert (app.problem, app.menus["tool"]) == ("", tool)
        assert app.stepper is app.run.widget()
        assert any(tag in app.run._repr_mimebundle_()[0]["text/html"] for tag in ("<table", "<svg"))


def test_the_method_follows_the_kind_of_data(app):
    tell(app, type="paste", text="((a:1,b:2):1,c:1,d:5);")
    assert app.menus["tool"] == "Midpoint rooting"
    tell(app, [memoryview(b">a\nACGT\n>b\nACGA\n")], type="upload", name="mine.fasta")
    assert (app.menus["source"], "k2p" in app.menus["models"]) == ("mine.fasta", True)


def test_bad_data_leave_a_message_and_no_stale_tree(app):
    tell(app, [memoryview(b",a,b\na,0,1\nb,2,0")], type="upload", name="mine.csv")
    assert app.problem.startswith("mine.csv")
    assert app.stepper is None
    assert app.run is None


def test_pasted_text_is_never_taken_for_a_path(app, tmp_path):
    (tmp_path / "private.csv").write_text(",a,b\na,0,1\nb,1,0")
    tell(app, type="paste", text=str(tmp_path / "private.csv"))
    assert app.run is None
