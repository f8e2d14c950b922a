"""Gamma rates, F84 and Tamura-Nei: against the process that they describe, and in every use."""

import json
from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad_vec
from scipy.linalg import expm
from scipy.stats import gamma
from students import answer_rightly

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main
from phylostep.methods.distances.counts import Tally
from phylostep.methods.distances.engine import drawn_distances
from phylostep.methods.distances.formulas import gamma_ln
from phylostep.methods.distances.models import MODELS

DNA = ps.simulate("((a:0.05,b:0.1):0.05,c:0.02,d:0.1);", 200, seed=1, kappa=4)
EVEN, UNEVEN = np.full(4, 0.25), np.array([0.4, 0.3, 0.1, 0.2])
# Each with its base frequencies, and the rates of A with G and C with T beside a transversion's.
PROCESSES = {
    "jc69": (EVEN, 1, 1),
    "k2p": (EVEN, 5, 5),
    "f84": (np.array([0.45, 0.2, 0.25, 0.1]), 1 + 2 / 0.7, 1 + 2 / 0.3),
    "tn93": (UNEVEN, 3, 8),
}


def over_rates(chance, alpha):
    if alpha is None:
        return chance(1)
    return quad_vec(
        lambda share: chance(gamma.ppf(share, alpha, scale=1 / alpha)), 0, 1, epsrel=1e-6
    )[0]


def distance_from(tally, model, alpha):
    ln = np.log if alpha is None else lambda x: gamma_ln(x, alpha)
    return MODELS[model].distance(tally, lambda _, term: term, ln)


@pytest.mark.parametrize(("model", "alpha"), list(product(PROCESSES, [None, 0.6])))
def test_a_formula_gives_back_the_length_of_the_branch(model, alpha):
    pi, a_with_g, c_with_t = PROCESSES[model]
    rates = np.ones((4, 4)) - np.eye(4)
    rates[[0, 2], [2, 0]], rates[[1, 3], [3, 1]] = a_with_g, c_with_t
    rates *= pi
    rates = (rates - np.diag(rates.sum(axis=1))) / (pi @ rates.sum(axis=1))
    pairs = pi[:, None] * over_rates(lambda rate: expm(rates * 0.7 * rate), alpha)
    P1, P2, p = 2 * pairs[0, 2], 2 * pairs[1, 3], 1 - pairs.trace()
    tally = Tally(4, tuple(pi), 1, p, P1 + P2, p - P1 - P2, P1, P2)
    assert distance_from(tally, model, alpha) == pytest.approx(0.7, rel=1e-5)


def test_the_poisson_distance_with_gamma_rates():
    found = ps.distances({"a": "MKLVFEHQPW", "b": "MKLIFEHQPY"}, "poisson", alpha=0.6)
    unchanged = over_rates(lambda rate: np.exp(-found.matrix.values[0, 1] * rate), 0.6)
    assert unchanged == pytest.approx(0.8, rel=1e-5)


def test_alpha_and_the_name_follow_each_other():
    run = ps.distances(DNA, "k2p", alpha=2)
    assert (run.model, run.alpha) == ("k2p+g", 2)
    assert "gamma-corrected Kimura two-parameter distance (α = 2)" in run.matrix.notes[-1]
    run.model = "tn93+g"
    assert run.alpha == 2
    run.alpha = None
    assert run.model == "tn93"
    assert run.steps.with_setting("rates", "gamma rates").settings.alpha == 0.5
    with pytest.raises(ps.InputError, match='"p" only counts what is seen, so it has no alpha'):
        ps.distances(DNA, alpha=1)
    with pytest.raises(ps.InputError, match=r"alpha must be a number from 0\.05 to 1,000, not 0"):
        run.alpha = 0


def test_a_base_that_never_occurs():
    without_g = {"a": "AACCTTACTA", "b": "AACTTTACTC"}
    with pytest.raises(ps.InputError, match=r'"a" and "b" have no Tamura-Nei .* has any G\.'):
        ps.distances(without_g, "tn93")
    # As ape gives it.
    assert ps.distances(without_g, "f84").matrix.values[0, 1] == pytest.approx(0.242677686)
    with pytest.raises(ps.InputError, match="has any C or T"):
        ps.distances({"a": "AAGG", "b": "AGGG"}, "f84+g", read_as="dna")


@pytest.mark.parametrize("model", ["f84", "tn93", "jc69+g", "k2p+g", "f84+g", "tn93+g"])
def test_a_pair_that_is_just_saturated_is_named(model):
    """Every base meets every base once, as in unrelated sequences."""
    sequences = {"a": "ACGT" * 4, "b": "ACGT" * 4, "c": "AAAACCCCGGGGTTTT"}
    with pytest.raises(ps.InputError, match='"a" and "c" differ at 12 of 16 sites: too many'):
        ps.distances(sequences, model)


@pytest.mark.parametrize("model", ["f84", "tn93+g"])
def test_each_resample_has_its_own_base_frequencies(model):
    sites = np.random.default_rng(1).integers(DNA.n_sites, size=(3, DNA.n_sites))
    times = np.array([np.bincount(each, minlength=DNA.n_sites) for each in sites], np.float32)
    stacked = drawn_distances(DNA, MODELS[model], times.T)
    for at, drawn in enumerate(sites):
        rows = {name: "".join(row[s] for s in drawn) for name, row in DNA.sequences.items()}
        assert np.allclose(stacked[..., at], ps.distances(rows, model).matrix.values, rtol=1e-5)


def test_the_bootstrap_and_the_command_take_alpha(tmp_path, capsys):
    distances = ps.distances(DNA, "tn93", alpha=0.3)
    for run in ps.bootstrap(distances, 5), ps.bootstrap(DNA, 5, model="tn93", alpha=0.3):
        assert "Tamura-Nei distance (α = 0.3)" in " ".join(run.steps.notes)
    path = tmp_path / "dna.fasta"
    path.write_text("".join(f">{name}\n{row}\n" for name, row in DNA.sequences.items()))
    assert main(["upgma", str(path), "--model", "tn93", "--alpha", "0.3"]) == 0
    expected = ps.upgma(ps.distances(path, "tn93", alpha=0.3)).tree.to_newick()
    assert capsys.readouterr().out.strip() == expected
    distances.save(tmp_path / "table.csv")
    assert main(["upgma", str(tmp_path / "table.csv"), "--alpha", "0.3"]) != 0
    assert "alpha is for sequences" in capsys.readouterr().err


def test_the_app_keeps_alpha_for_the_models_that_have_one():
    app = Selection()
    app.read("dna.fasta", "".join(f">{name}\n{row}\n" for name, row in DNA.sequences.items()))
    app.pick("model", "k2p+g")
    app.pick("link", "distances")
    app.start().alpha = 2
    app.keep_changes()
    for model, alpha in [("f84+g", 2), ("k2p", None), ("p", None), ("tn93+g", 2)]:
        app.pick("model", model)
        assert (app.menus()["model"], app.start().model, app.start().alpha) == (model, model, alpha)


@pytest.mark.parametrize("model", ["jc69+g", "poisson+g", "f84", "tn93+g"])
def test_practice_can_be_finished_and_restored(model, tmp_path):
    tutor = ps.practice("distances", 4, model=model, difficulty="hard")
    answer_rightly(tutor)
    tutor.save(tmp_path / "progress.json")
    again = ps.practice()
    again.restore(tmp_path / "progress.json")
    assert again.question is None


def test_homework_is_dealt_and_marked(tmp_path):
    homework = ps.problem_set(
        "distances", taxa=4, students=["ana", "ben"], seed=1, model="tn93", alpha=2
    )
    homework.save(tmp_path / "week", ["html", "xlsx", "moodle"])
    saved = ps.read_problem_set(tmp_path / "week")
    ps.examples.simulate_submissions(saved, tmp_path / "in")
    marks = saved.grade(tmp_path / "in")
    assert marks["ana"].points == 10 > marks["ben"].points > 5


def test_progress_with_one_rate_is_stored_as_it_always_was(tmp_path):
    ps.distances(DNA.sites(1, 30), "k2p").practice().save(tmp_path / "progress.json")
    assert json.loads((tmp_path / "progress.json").read_text())["settings"] == {"model": "k2p"}


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("πA", "1/4", "equally common"),
        ("k1", "1/4", "equally common"),
        ("a and b, P1", "3/20", "both kinds of transition"),
        ("a and b, P1", "2/20", "the other kind of transition"),
        ("a and b, L3", "ln(1 - 0.05 / (2 * 27/40 * 13/40))", "took the logarithm"),
        ("a and b, L3", round(0.5 * (1 - (1 - 40 / 351) ** 2), 4), "another power"),
        ("a and b, L3", round(1 - (1 - 40 / 351) ** -2, 4), "left out the α"),
    ],
)
def test_mistakes_are_named(name, answer, cause):
    pair = {"a": "AAAAAAAAGGGGGCCCCTTT", "b": "GAAAAAAAGGGGGTTCCTTA"}
    tutor = ps.distances(pair, "tn93+g").practice()
    while tutor.question.name != name:
        tutor.answer(float(tutor.question.quantity.value))
    assert cause in tutor.answer(answer).message
