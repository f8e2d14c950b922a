"""What all stored formats share: damage is refused and placed, and a bug is not called damage."""

import json
import subprocess
import sys

import pytest
from damage import FROZEN, progress_files, saved_runs

import phylostep as ps
from phylostep.exports.homework.records import Homework, read_set
from phylostep.exports.progress import read_progress
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings

READERS = {
    "run": ps.load,
    "progress": lambda text: read_progress(text, "It"),
    "problem-set": lambda text: read_set(text, "It"),
    "homework": lambda text: Homework.read(text.decode(), "It"),
}


def sample(kind, method="nj"):
    if kind in ("run", "progress"):
        files = map(json.loads, saved_runs() if kind == "run" else progress_files())
        return next(each for each in files if each["method"] == method)
    return json.loads((FROZEN / f"{kind}.json").read_bytes())


def changed(saved, place, value):
    *path, last = (int(key) if key.isdigit() else key for key in place.split("."))
    holder = saved
    for key in path:
        holder = holder[key]
    holder[last] = value
    return json.dumps(saved).encode()


@pytest.mark.parametrize(
    ("kind", "place", "value"),
    [
        ("run", "data.matrix.values", [[0, "far"]]),
        ("run", "data.matrix.values", [[0, 1], [2, 0]]),
        ("run", "data.matrix.labels", ["a", "a", "b", "c", "d"]),
        ("run", "settings.clamp_negative", []),
        ("run", "settings.colour", "red"),
        ("run", "position", -1),
        ("run", "method", "guessing"),
        ("progress", "actions.1", ["no such question", "hint", None]),
        ("progress", "order.taxa", "many"),
        ("progress", "data", {}),
        ("problem-set", "hands.1.file_name", "../ben"),
        ("problem-set", "hands.0.student.id", None),
        ("problem-set", "hands.1.problems.0.data.matrix.values", []),
        ("problem-set", "tasks.1.model.method", "fitch"),
        ("homework", "points", [10]),
    ],
)
def test_damage_is_refused_with_its_place(kind, place, value):
    with pytest.raises(ps.InputError, match=rf"or is damaged\. The damage is at {place}\."):
        READERS[kind](changed(sample(kind), place, value))


@pytest.mark.parametrize(
    ("method", "place", "value"),
    [
        ("nj", "settings.joins", [[9, "d", "e"]]),
        ("nj", "settings.joins", [[-1, "d", "e"]]),
        ("nj", "method", "cluster_tree"),
        ("nj", "method", "fitch"),
        ("parsimony", "settings.decisions", [[99, 0]]),
        ("parsimony", "settings.decisions", [[0, 99]]),
        ("farthest_first", "settings.centres", [1, 99]),
        ("mds", "settings.picked", [999]),
        ("ystr", "settings.trees.0.cluster", 99),
        ("cluster_tree", "settings.cluster.inside", [0, 1, 999]),
    ],
)
def test_a_run_that_could_never_have_been_made_is_refused(method, place, value):
    with pytest.raises(ps.InputError, match="or is damaged"):
        ps.load(changed(sample("run", method), place, value))


@pytest.mark.parametrize("bug", [KeyError, TypeError, ValueError, AssertionError])
@pytest.mark.parametrize("kind", ["run", "progress", "homework"])
@pytest.mark.parametrize(
    "where", [(NeighborJoiningWalk, "__init__"), (NeighborJoiningSettings, "__post_init__")]
)
def test_a_bug_in_a_replay_shows_as_itself(where, kind, bug, monkeypatch):
    def broken(*_):
        raise bug("ours")

    text = json.dumps(sample(kind)).encode()
    monkeypatch.setattr(*where, broken)
    with pytest.raises(bug, match="ours") as raised:
        READERS[kind](text)
    assert raised.type is bug


@pytest.mark.parametrize("kind", READERS)
def test_a_newer_file_is_told_apart_whatever_its_shape(kind):
    newer = {"format": f"phylostep-{kind}", "version": 99, "data": "anything"}
    with pytest.raises(ps.InputError, match="newer phylostep"):
        READERS[kind](json.dumps(newer).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(encoding):
    dealt = read_set(json.dumps(sample("problem-set")).encode(encoding), "It")
    assert list(dealt.hands) == ["ana", "ben"]


def test_fields_that_a_later_release_adds_are_passed_over():
    saved = sample("problem-set")
    saved["due"] = saved["hands"][0]["due"] = "Friday"
    assert list(read_set(json.dumps(saved).encode(), "It").hands) == ["ana", "ben"]


WITHOUT_READING = """
import sys
import phylostep as ps
run = ps.neighbor_joining(ps.examples.wikipedia_nj)
run.widget()
run.save("run.json")
practice = ps.practice("nj", 4)
practice.widget()
practice.answer("1")
practice.save("progress.json")
ps.problem_set(students=["ana"], taxa=4, seed=1).save("week3", "html")
print("pydantic" in sys.modules)
ps.load("run.json")
print("pydantic" in sys.modules)
"""


def test_pydantic_is_imported_only_to_read_a_stored_file(tmp_path):
    command = [sys.executable, "-c", WITHOUT_READING]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.stdout.split() == ["False", "True"], done.stderr
