import copy
import json
import random
import re
from pathlib import Path

import pytest
import simulated
from every_run import RUNS, at, edited, examples, with_markup

import phylostep as ps
from phylostep.cli import main
from phylostep.exports import runs
from phylostep.views.frames import encode_frames, encode_outline

FROZEN = Path(__file__).parent / "frozen"


def everything(run):
    walk = run.steps
    return type(run), run.position, encode_outline(walk), encode_frames(walk, range(len(walk)))


def results(run):
    trees = [ps.read_tree(tree).to_newick() for tree in run.steps.trees]
    return {"title": run.steps.title, "position": run.position, "trees": trees}


@pytest.mark.parametrize("name", RUNS)
def test_a_run_loads_back_whole(name, tmp_path):
    run = RUNS[name]()
    run.save(tmp_path / "run.json")
    loaded = ps.load(tmp_path / "run.json")
    assert everything(loaded) == everything(run)
    loaded.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "run.json").read_bytes()


@pytest.mark.parametrize(
    "make",
    [
        with_markup,
        lambda: ps.bionj(simulated.tree_like(40)).choose("T1", "T9"),
        lambda: edited(ps.mds(examples.carnivores), "apart:0:1", 40),
        lambda: ps.root(ps.parsimony(examples.local_optimum)),
    ],
)
def test_names_floats_and_edits_survive(make, tmp_path):
    run = make()
    run.save(tmp_path / "run.json")
    assert everything(ps.load(tmp_path / "run.json")) == everything(run)


@pytest.mark.parametrize(
    "line",
    (FROZEN / "runs-1.jsonl").read_text("utf-8").splitlines(),
    ids=lambda line: json.loads(line)[0]["method"],
)
def test_version_1_still_opens(line, tmp_path):
    saved, expected = json.loads(line)
    (tmp_path / "run.json").write_text(json.dumps(saved))
    assert results(ps.load(tmp_path / "run.json")) == expected


def likelihood_findings(run):
    """The last digits of a fit may differ between machines, so its numbers are kept apart."""
    if not hasattr(run, "converged"):
        numbers = [run.log_likelihood, *run.sites.log_likelihood]
    elif run.converged:
        numbers = [*run.trace.mean(), *run.support.support]
    else:
        return {"numbers": list(run.trace.mean())}
    newick, length = run.tree.to_newick(), r":([-\d.e]+)"
    numbers += map(float, re.findall(length, newick))
    return {"tree": re.sub(length, "", newick), "numbers": numbers}


def findings(run):
    """What a saved run is worked out again for, from scores and rules that it does not hold."""
    found = {"title": run.steps.title, "step": run.step.title}
    if run.steps.recipe.method in ("likelihood", "maximum_likelihood", "bayesian"):
        return found | likelihood_findings(run)
    if hasattr(run, "alignment") and not hasattr(run, "tree"):
        return found | {"rows": run.alignment.sequences, "score": run.score}
    for name in ("score", "consistency_index", "retention_index", "sum_of_squares", "length"):
        if hasattr(run, name):
            found[name] = round(float(getattr(run, name)), 8)
    newick = re.sub(r"(?<=:)[-\d.e]+", lambda x: f"{float(x[0]):.8f}", run.tree.to_newick())
    return found | {"tree": newick}


@pytest.mark.parametrize(
    "line",
    (FROZEN / "findings-1.jsonl").read_text("utf-8").splitlines(),
    ids=lambda line: json.loads(line)[0],
)
def test_a_saved_run_still_finds_what_it_found(line, tmp_path):
    _, saved, expected = json.loads(line)
    (tmp_path / "run.json").write_text(json.dumps(saved))
    if "numbers" in expected:
        expected["numbers"] = pytest.approx(expected["numbers"], abs=0.002)
    assert findings(ps.load(tmp_path / "run.json")) == expected


def test_a_newer_version_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"format": "phylostep-run", "version": 3}')
    with pytest.raises(ps.InputError, match="newer phylostep"):
        ps.load(tmp_path / "run.json")


@pytest.mark.parametrize(
    "text", [b"", b"[]", b"null", b"\xff\x00", b"[" * 100_000, b'{"format": 1}'], ids=range(6)
)
def test_other_files_are_refused(text, tmp_path):
    (tmp_path / "run.json").write_bytes(text)
    with pytest.raises(ps.InputError, match=r"run\.json is not a saved run"):
        ps.load(tmp_path / "run.json")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ps.InputError, match=r'no file "gone\.json"'):
        ps.load(tmp_path / "gone.json")


def damaged(saved, chance):
    saved = holder = copy.deepcopy(saved)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not holder[key] or not isinstance(holder[key], dict | list) or chance.random() < 0.15:
            break
        holder = holder[key]
    if chance.random() < 0.3:
        del holder[key]
    else:
        holder[key] = chance.choice([None, -1, 99, 0.5, "x", [], {}, [[7]], True])
    return saved


@pytest.mark.parametrize("name", RUNS)
def test_a_damaged_run_is_refused_or_still_works(name, tmp_path):
    path, chance, refused = tmp_path / "run.json", random.Random(name), 0
    RUNS[name]().save(path)
    saved = json.loads(path.read_bytes())
    for _ in range(12):
        path.write_text(json.dumps(damaged(saved, chance)))
        try:
            run = ps.load(path)
        except ps.InputError:
            refused += 1
        else:
            everything(run)
    assert refused


def test_other_work_is_not_overwritten(tmp_path):
    path, run = tmp_path / "run.json", ps.upgma(examples.carnivores)
    run.save(path)
    run.go_to(4)
    run.save(path)
    for other in (ps.upgma(examples.wikipedia_nj), ps.wpgma(examples.carnivores)):
        with pytest.raises(ps.InputError, match="already holds other work"):
            other.save(path)
    assert ps.load(path).position == 4


def test_an_input_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "MOST_NUMBERS", 50)
    with pytest.raises(ps.InputError, match="64 cells"):
        ps.upgma(examples.carnivores).save(tmp_path / "run.json")
    assert not (tmp_path / "run.json").exists()


@pytest.mark.parametrize("suffix", [".json", ".html", ".svg"])
def test_the_command_line_saves_the_same(suffix, tmp_path):
    source, ours, theirs = tmp_path / "d.csv", tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    examples.wikipedia_nj.to_pandas().to_csv(source)
    assert main(["nj", str(source), "-o", str(theirs)]) == 0
    at(ps.neighbor_joining(source), -1 if suffix == ".svg" else 0).save(ours)
    assert theirs.read_bytes() == ours.read_bytes()


def test_the_command_line_saves_a_step_or_the_tutor_of_a_saved_run(tmp_path, capsys):
    run, saved = ps.upgma(examples.wikipedia_nj), str(tmp_path / "run.json")
    run.save(saved)
    run.go_to(2)
    for ours, options, suffix in (
        (run, ["--step", "3"], "svg"),
        (run.practice(), ["--practice"], "html"),
    ):
        ours.save(tmp_path / f"a.{suffix}")
        assert main(["load", saved, *options, "-o", str(tmp_path / f"b.{suffix}")]) == 0
        assert (tmp_path / f"b.{suffix}").read_bytes() == (tmp_path / f"a.{suffix}").read_bytes()
    assert main(["load", saved, "--step", "99", "-o", str(tmp_path / "c.svg")]) == 1
    assert "from 1 to 15" in capsys.readouterr().err
