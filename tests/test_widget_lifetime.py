"""Which widgets a kernel keeps, with a real IPython shell and the page's part played by hand."""

import gc
import weakref
from itertools import count

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

RUN = "ps.neighbor_joining(ps.examples.harrison_additive)"


class Shell(InteractiveShell):
    requests = count()

    def get_parent(self):
        return self.request

    def cell(self, name, code, **metadata):
        self.request = {
            "header": {"msg_id": next(self.requests)},
            "metadata": {"cellId": name, **metadata},
        }
        self.run_cell(code, store_history=True).raise_error()

    def result(self):
        return weakref.ref(self.user_ns["_"])


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    # Doctests leave this behind, and IPython then takes `_` for gettext's.
    monkeypatch.delattr("builtins._", raising=False)
    made = Shell(config=Config(HistoryManager={"enabled": False}), user_ns={})
    monkeypatch.setattr("IPython.get_ipython", lambda: made)
    made.cell("imports", "import ipywidgets, phylostep as ps")
    gc.disable()
    yield made
    gc.enable()
    made.cleanup()
    ipywidgets.Widget.close_all()


@pytest.mark.parametrize("code", [RUN, f"run = {RUN}\nrun", "ps.practice()", "ps.app()"])
def test_a_rerun_frees_the_earlier_result_and_all_its_widgets(shell, code):
    shell.cell("a", code)
    first, widgets = shell.result(), len(ipywidgets.Widget.get_manager_state()["state"])
    for _ in range(3):
        shell.cell("a", code)
    assert first() is None
    assert len(ipywidgets.Widget.get_manager_state()["state"]) <= widgets
    assert list(shell.user_ns["Out"].values()) == [shell.user_ns["_"]]


def test_the_last_result_can_be_given_a_name_in_its_own_cell(shell):
    shell.cell("a", RUN)
    widget = shell.user_ns["_"].widget().model_id
    shell.cell("a", "run = _")
    shell.cell("b", "7")
    assert shell.user_ns["run"].widget().model_id == widget
    assert widget in ipywidgets.Widget.get_manager_state()["state"]
    assert shell.user_ns["_"] == 7


def test_a_boxed_widget_still_hears_the_page(shell):
    shell.cell("a", f"run = {RUN}\nbox = ipywidgets.VBox([run.widget()])\nrun")
    shell.cell("a", f"run = {RUN}\nrun")
    (widget,) = shell.user_ns["box"].children
    update = {"method": "update", "state": {"position": 3}}
    widget.comm._msg_callback({"content": {"data": update}})
    assert widget.position == 3


def test_a_deleted_cell_is_freed_unless_the_page_still_draws_it(shell):
    shell.cell("a", RUN)
    run = shell.result()
    run().widget().views = ["pasted elsewhere"]
    shell.cell("b", "pass", deletedCells=["a"])
    run().widget().views = []
    shell.cell("b", "pass")
    assert run() is None


def test_a_host_that_names_no_cells_frees_only_what_was_drawn_and_is_gone(shell):
    runs = []
    for reports in ([], [["one"]], [["two"], []]):
        shell.cell(None, RUN)
        runs.append(shell.result())
        for views in reports:
            runs[-1]().widget().views = views
    shell.cell(None, RUN)
    assert [run() is not None for run in runs] == [True, True, False]


def test_the_app_leaves_open_a_run_that_another_cell_shows(shell):
    shell.cell("a", "app = ps.app()\napp")
    shell.cell("b", "app.run")
    app, shown = shell.user_ns["app"], shell.user_ns["_"].widget()
    app._handle_custom_msg({"type": "pick", "menu": "tool", "value": "UPGMA"}, [])
    assert app.stepper is not shown
    assert shown.comm is not None
