"""What the widgets add to the conversations that they carry."""

import json

import ipywidgets
import pytest
from talking import tell_widget

import phylostep as ps


@pytest.fixture
def run():
    return ps.neighbor_joining(ps.examples.harrison_additive)


def sent_by(widget):
    sent = []
    widget.comm.send = lambda data, buffers: sent.append(data)
    return sent


def test_the_widget_and_its_run_follow_each_other(run):
    slider = ipywidgets.IntSlider()
    ipywidgets.link((run.widget(), "position"), (slider, "value"))
    run.go_to(4)
    assert slider.value == 4
    slider.value = 7
    assert run.position == 7
    run.widget().position = 99
    assert (run.position, slider.value) == (13, 13)


def test_a_choice_changes_the_run_and_its_position_is_not_sent_back_as_a_move(run):
    widget = run.widget()
    sent = sent_by(widget)
    tell_widget(widget, type="choose", position=3, choice=["C", "D"], revision=1)
    assert (run.position, widget.position, run.joins.left[0]) == (3, 3, "C")
    assert [list(each["state"]) for each in sent if each["method"] == "update"] == [["lesson"]]
    assert sent[-1]["content"] == {"type": "notice", "text": ""}


def test_a_page_that_is_behind_is_sent_the_practice_again(run):
    widget = run.practice().widget()
    sent = sent_by(widget)
    tell_widget(widget, type="hint", turn=0)
    assert [each["state"] for each in sent] == [{"state": widget.state}]


def test_the_app_shows_its_run_in_a_stepper_or_else_a_problem():
    app = ps.app()
    tell_widget(app, [memoryview(b",a,b\na,0,1\nb,2,0")], type="upload", name="mine.csv")
    assert (app.run, app.stepper, app.problem[:8]) == (None, None, "mine.csv")
    tell_widget(app, type="pick", menu="source", value="Five bacteria")
    app.stepper.position = 2
    assert (app.run.position, app.problem) == (2, "")
    assert json.loads(app.stepper.lesson)["title"] == app.run.steps.title


def test_widgets_share_one_bundle_and_survive_close_all(run):
    first = run.widget()
    assert ps.neighbor_joining([[0]]).widget().bundle is first.bundle
    ipywidgets.Widget.close_all()
    second = run.widget()
    run.go_to(2)
    assert (first.position, second.position) == (0, 2)
    assert second.bundle.comm is not None
