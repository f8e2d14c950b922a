import re
import subprocess
import sys
from pathlib import Path

import pytest
from contract import CHECKS, has_a_command

import phylostep as ps
from phylostep.methods.bayesian import sampling
from phylostep.stepping.discovery import every_method, method_named


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("method", every_method(), ids=lambda method: method.name)
def test_every_method(method, check, tmp_path, monkeypatch):
    # Only the command needs a chain that has converged.
    if check is not has_a_command:
        monkeypatch.setattr(sampling, "MOST_ROUNDS_UNASKED", 100)
    check(method, tmp_path)


def test_editors_are_told_of_every_function():
    stub = (Path(ps.__file__).parent / "methods/functions.pyi").read_text()
    functions = {method.function.__name__ for method in every_method()}
    assert set(re.findall(r" as (\w+)", stub)) == functions
    assert functions < set(ps.__all__)


@pytest.mark.parametrize("name", ["nj", "NJ", "neighbor_joining", "Neighbour joining"])
def test_a_method_is_found_however_it_is_spelt(name):
    assert method_named(name).function is ps.neighbor_joining


@pytest.mark.parametrize("name", ["nj", "cluster_tree", "nothing", "UPGMA"])
def test_only_functions_are_public_names(name):
    assert not hasattr(ps, name)


@pytest.mark.parametrize(
    ("function", "own"), [("neighbor_joining", "neighbor_joining"), ("upgma", "linkage")]
)
def test_a_run_imports_no_method_that_it_does_not_need(function, own):
    code = f"import sys, phylostep as ps; ps.{function}([[0, 1], [1, 0]]); print(*sys.modules)"
    source = Path(ps.__file__).parents[1]
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=source, text=True)
    folders = set(re.findall(r"phylostep\.methods\.(\w+)", modules))
    assert folders == {own, "distance_input", "joining"}
    assert not re.search(r"phylostep\.teaching|pydantic|pandas", modules)
