"""What a kernel keeps when cells are run again."""

import gc
import tracemalloc

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell
from lessons import LESSONS, run_cells
from talking import tell_widget
from traitlets.config import Config

import phylostep as ps

# Binder gives 1 GB or more, so a student can run a whole lesson a hundred times in a third of it.
MOST_BYTES_A_RERUN = 3_000_000


def widget_count():
    return len(ipywidgets.Widget.get_manager_state()["state"])


@pytest.fixture(autouse=True)
def no_other_widgets():
    ipywidgets.Widget.close_all()
    yield
    ipywidgets.Widget.close_all()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_that_is_run_again_keeps_little_more(lesson):
    def show():
        results = run_cells(lesson)
        return results, [each.widget() for each in results if hasattr(each, "widget")]

    outputs = [show()]
    tracemalloc.start()
    outputs.append(show())
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < MOST_BYTES_A_RERUN


def test_a_users_earlier_results_stay_theirs(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}), user_ns={"ps": ps})
    shell.get_parent = lambda: {
        "header": {"msg_id": shell.execution_count},
        "metadata": {"cellId": "one"},
    }
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    for _ in range(3):
        shell.run_cell("ps.upgma(ps.examples.carnivores)", store_history=True).raise_error()
    assert [run.steps.title for run in shell.user_ns["Out"].values()] == ["UPGMA"] * 3
    shell.cleanup()


def test_the_app_closes_its_last_stepper_but_not_one_that_a_cell_shows():
    app = ps.app()
    before, first = widget_count(), app.stepper
    tell_widget(app, type="pick", menu="tool", value="WPGMA")
    assert (widget_count(), first.comm) == (before, None)
    shown = app.run.widget()
    tell_widget(app, type="pick", menu="tool", value="UPGMA")
    assert app.run.steps.title == "UPGMA"
    assert shown.comm is not None


def test_a_stepper_is_not_closed_before_the_page_has_loaded_it():
    app = ps.app()
    before, steppers = widget_count(), []
    for tool in ("WPGMA", "UPGMA"):
        tell_widget(app, type="pick", menu="tool", value=tool)
        steppers.append((app.stepper, app.get_state("stepper")["stepper"]))
    (passed, _), (shown, _) = steppers
    assert passed.comm is not None
    for _, reference in steppers:
        tell_widget(app, type="loaded", stepper=reference)
    assert (widget_count(), passed.comm) == (before, None)
    assert shown.comm is not None
