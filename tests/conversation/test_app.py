import pytest
from talking import Page, tell_stepper

import phylostep as ps
from phylostep.api.app import EXAMPLES, Selection
from phylostep.conversation.app import AppConversation
from phylostep.views.static import walk_html

ADDITIVE = {"Four taxa", "Five taxa", "Eight taxa of Saitou and Nei"}


@pytest.fixture
def app():
    return AppConversation(Selection())


def tell(app, buffers=(), **message):
    assert Page(app).send(message, buffers) == [{"type": "done"}]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_tool_offered_for_an_example_runs(app, example, monkeypatch):
    monkeypatch.setattr("phylostep.methods.bayesian.sampling.MOST_ROUNDS_UNASKED", 40)
    tell(app, type="pick", menu="source", value=example)
    for tool in [title for title, fits in app.state["menus"]["tools"].items() if fits]:
        tell(app, type="pick", menu="tool", value=tool)
        if tool == "Additive phylogeny" and example not in ADDITIVE:
            assert app.state["problem"].startswith("No tree fits these distances exactly")
            continue
        assert (app.state["problem"], app.state["menus"]["tool"]) == ("", tool)
        assert app.state["stepper"].cursor is app.run.conversation().cursor
        shown = ["not converged"] if tool == "Bayesian inference" else ["<table", "<svg"]
        assert any(each in walk_html(app.run.steps) for each in shown)


def test_the_method_follows_the_kind_of_data(app):
    tell(app, type="paste", text="((a:1,b:2):1,c:1,d:5);")
    assert app.run.steps.title == "Midpoint rooting"
    tell(app, [memoryview(b">a\nACGT\n>b\nACGA\n")], type="upload", name="mine.fasta")
    assert (app.state["menus"]["source"], "k2p" in app.state["menus"]["models"]) == (
        "mine.fasta",
        True,
    )


def test_bad_data_leave_a_message_and_no_stale_tree(app):
    tell(app, [memoryview(b",a,b\na,0,1\nb,2,0")], type="upload", name="mine.csv")
    assert app.state["problem"].startswith("mine.csv")
    assert app.state["stepper"] is None
    assert app.run is None


def test_pasted_text_is_never_taken_for_a_path(app, tmp_path):
    (tmp_path / "private.csv").write_text(",a,b\na,0,1\nb,1,0")
    tell(app, type="paste", text=str(tmp_path / "private.csv"))
    assert app.run is None


APES = ",Homo,Pan,Gorilla\nHomo,0,1.2,1.6\nPan,1.2,0,1.8\nGorilla,1.6,1.8,0"
DNA = "Mitochondrial DNA of seven mammals"


def pick(app, **choices):
    for menu, value in choices.items():
        tell(app, type="pick", menu=menu, value=value)


def test_a_rejected_paste_stays_rejected_under_another_method(app):
    tell(app, type="paste", text=APES)
    tell(app, type="paste", text=APES.replace("Pan,1.2", "Pan,2.1"))
    problem = app.state["problem"]
    pick(app, tool="UPGMA")
    assert "2.1" in problem
    assert (app.state["problem"], app.run, app.state["stepper"]) == (problem, None, None)
    tell(app, type="paste", text=APES)
    assert app.run.steps.title == "UPGMA"


def test_an_upload_can_be_picked_again_after_an_example(app):
    tell(app, [memoryview(APES.encode())], type="upload", name="apes.csv")
    pick(app, source="Five bacteria")
    assert "apes.csv" in app.state["menus"]["sources"]
    pick(app, source="apes.csv")
    assert app.run.matrix.labels == ("Homo", "Pan", "Gorilla")


@pytest.mark.parametrize("first", ["Neighbor joining", "Is it additive?", "Map (MDS)"])
def test_what_if_changes_go_from_method_to_method_until_undone(app, first):
    tell(app, type="paste", text=APES)
    pick(app, tool=first)
    tell_stepper(Page(app.state["stepper"]), type="edit", key="d:0:1", text="1.5")
    assert app.state["menus"]["changes"] == "You have changed these distances."
    pick(app, tool="UPGMA", source="Five bacteria")
    assert app.state["menus"]["changes"] == ""
    pick(app, source="Your pasted text")
    assert app.run.joins.left_length[0] == 0.75
    assert "Homo–Pan was changed from 1.2 to 1.5." in app.run.steps.notes
    tell(app, type="undo")
    assert (app.run.joins.left_length[0], app.state["menus"]["changes"]) == (0.6, "")


def test_changes_that_cannot_be_used_are_kept_and_the_app_says_so(app):
    pick(app, source=DNA)
    tell_stepper(Page(app.state["stepper"]), type="edit", key="d:0:1", text="0.5")
    pick(app, model="jc69")
    assert "another model" in app.state["menus"]["changes"]
    assert app.run.matrix.values[0, 1] != 0.5
    pick(app, model="p", tool="Distances from sequences")
    assert "starts from the data themselves" in app.state["menus"]["changes"]
    pick(app, tool="UPGMA")
    assert app.run.matrix.values[0, 1] == 0.5


def test_a_model_chosen_in_the_stepper_is_the_apps_too(app):
    pick(app, source=DNA, tool="Distances from sequences")
    tell_stepper(Page(app.state["stepper"]), type="set", name="model", value="k2p")
    pick(app, tool="UPGMA", source="Four taxa")
    pick(app, source=DNA)
    expected = ps.distances(ps.examples.mitochondrial_dna, "k2p").matrix.values
    assert app.state["menus"]["model"] == "k2p"
    assert (app.run.matrix.values == expected).all()


def test_y_str_weights_go_to_the_next_method(app):
    pick(app, source="Simulated Y-STR haplotypes")
    tell_stepper(Page(app.state["stepper"]), type="set", name="weights", value="equal")
    pick(app, tool="Map (MDS)")
    expected = ps.ystr(ps.examples.simulated_haplotypes, weights="equal").matrix.values
    assert (app.run.matrix.values == expected).all()
