"""The run as users meet it."""

from itertools import pairwise

import numpy as np
import pytest
from frames import assert_every_line_is_true
from students import answer_rightly, right_answer

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main
from phylostep.exports.downloads import downloads
from phylostep.methods.bayesian import BayesianRun, lesson, sampling
from phylostep.methods.bayesian.chain import MarkovChain
from phylostep.methods.bayesian.numbers import STYLE, from_its_log
from phylostep.stepping.plots import ChartPanel
from phylostep.substitution.families import FAMILIES
from phylostep.views.frames import encode_frames
from phylostep.views.slides.slide import slide_svg

APES = ps.examples.ape_dna_excerpt
MAMMALS = ps.examples.mitochondrial_dna
FIVE = MAMMALS.among([2, 3, 4, 5, 6])


@pytest.fixture(scope="module")
def walk():
    return ps.bayesian(FIVE).steps


@pytest.fixture
def run(walk):
    return BayesianRun(walk)


@pytest.fixture(scope="module")
def short():
    return ps.bayesian(MAMMALS, "hky+g", rounds=100)


@pytest.fixture
def no_more_sampling(walk, monkeypatch):
    monkeypatch.setattr(lesson, "sampled", lambda _: walk.samples)


def test_the_supports_are_those_of_mrbayes(run):
    """MrBayes 3.2.7, nst=1, equal frequencies, brlenspr=unconstrained:exponential(10)."""
    theirs = {("Chimp", "Human"): 99.0, ("Gibbon", "Orang"): 68.3}
    assert dict(run.support.values) == pytest.approx(theirs, abs=5)
    assert run.converged
    assert min(run.effective_sizes.values()) >= 200


def test_the_tree_is_the_consensus_of_the_trees(run):
    consensus = ps.consensus(run.trees)
    assert dict(consensus.table.query("kept")[["group", "per_cent"]].values) == pytest.approx(
        dict(run.support.values)
    )
    assert ps.consensus(run).tree.to_newick() == consensus.tree.to_newick()
    assert sorted(filter(None, run.tree.inner_labels)) == sorted(
        f"{each:.3g}" for each in run.support.support
    )
    assert len(run.trees) == run.trace.kept.sum()
    assert run.tree.lengths[0] == pytest.approx(np.mean([each.lengths[0] for each in run.trees]))


def test_the_seed_decides_the_chain():
    first, again, other = (ps.bayesian(APES, seed=seed, rounds=100).trace for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_the_proposals_on_show_are_the_chains_own(short):
    trials, steps = short.steps.samples.watched, short.steps[7:-5]
    assert trials[0].before.log_likelihood == short.trace.log_likelihood[0]
    assert {each.proposal.kind for each in trials} >= {"length", "swap", "parameter", "scale"}
    for trial, step in zip(trials, steps[1::2], strict=True):
        ratio, draw = (row.cells[0].value for row in step.panels[0].rows[5:7])
        assert (draw < ratio) == trial.was_accepted == (step.title == "Accept")
    for trial, following in pairwise(trials[:4]):
        assert following.before.lengths is trial[trial.was_accepted].lengths
    assert_every_line_is_true(short, tolerance=0.11, relative=0.02)


def test_a_ratio_too_large_for_a_float_is_written():
    assert from_its_log("", "R", 2000, None).written(STYLE) == "3.88×10⁸⁶⁸"


def test_dragging_the_burn_in_runs_nothing_again(run, monkeypatch):
    monkeypatch.setattr(MarkovChain, "run_round", None)
    run.go_to(-4)
    position, kept = run.position, len(run.trees)
    run.burn_in = 40
    assert (run.position, run.converged) == (position, True)
    assert len(run.trees) == pytest.approx(kept * 60 / 75, abs=2)
    assert run.step.panels[0].shaded[1] == pytest.approx(0.4 * run.trace["round"].max(), abs=1)
    for burn_in, fault in [(0, "still climbing"), (90, "effective sample size")]:
        run.burn_in = burn_in
        with pytest.raises(ps.InputError, match=f"{fault}.*A burn-in of 25% would do"):
            _ = run.tree


def test_a_dragged_burn_in_is_saved_with_the_same_chain(tmp_path):
    run = ps.bayesian(APES)
    run.burn_in = 80
    run.save(tmp_path / "run.json")
    assert ps.load(tmp_path / "run.json").trace.equals(run.trace)


def test_an_unconverged_chain_hands_over_no_tree(short, tmp_path):
    assert not short.converged
    for use in [
        lambda: short.tree,
        lambda: short.support,
        lambda: short.trees,
        lambda: short.save(tmp_path / "tree.nwk"),
        lambda: short.save(tmp_path / "tree.png"),
        lambda: ps.consensus(short),
        lambda: ps.root(short),
        lambda: ps.compare(short, ps.neighbor_joining(MAMMALS)),
    ]:
        with pytest.raises(ps.InputError, match=r"not converged in 100 rounds.*Ask for more"):
            use()
    assert not list(tmp_path.iterdir())
    assert not {each.title for each in downloads(short.steps, 0)} & {"Figure", "Tree"}
    last = short.steps[-1]
    assert (last.title, list(map(type, last.panels))) == ("No result yet", [ChartPanel])


def test_runs_that_never_agree_are_given_up(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_ROUNDS_UNASKED", 100)
    with pytest.raises(ps.InputError, match=r"not converged in 100 rounds.*rounds=200"):
        _ = ps.bayesian(APES).tree


def test_the_command_roots_a_result_and_fails_without_one(no_more_sampling, tmp_path, capsys):
    file = tmp_path / "five.fasta"
    file.write_text("".join(f">{name}\n{row}\n" for name, row in FIVE.sequences.items()))
    assert main(["bayesian", str(file), "--outgroup", "Gibbon"]) == 0
    assert ps.read_tree(capsys.readouterr().out).rooted
    assert main(["bayesian", str(file)]) == 0
    assert "agree to within" in capsys.readouterr().err
    assert main(["bayesian", str(file), "--burn-in", "0"]) != 0
    printed = capsys.readouterr()
    assert not printed.out
    assert "not converged" in printed.err


def test_the_app_waits_for_a_result(no_more_sampling, monkeypatch):
    monkeypatch.setattr(ps.examples, "mitochondrial_dna", FIVE)
    app = Selection()
    app.pick("source", "Mitochondrial DNA of seven mammals")
    app.pick("tool", "Bayesian inference")
    run = app.start()
    for link in ("root", "compare", "bootstrap"):
        app.pick("link", link)
    links = app.chain.links
    assert links["root"].run.tree.rooted
    assert links["compare"].made
    assert "needs no bootstrap" in links["bootstrap"].problem
    app.pick("link", "method")
    run.burn_in = 0
    app.keep_changes()
    for link in ("root", "compare", "download"):
        app.pick("link", link)
        assert app.menus()
    assert "not converged" in app.chain.links["root"].problem
    assert not {each.title for each in app.files()} & {"Figure", "Tree"}


def test_the_bootstrap_refuses_it(run):
    for given in (run, ps.consensus(run)):
        with pytest.raises(ps.InputError, match="needs no bootstrap"):
            ps.bootstrap(given)
    with pytest.raises(ps.InputError, match='no method "bayesian"'):
        ps.bootstrap(FIVE, method="bayesian")


@pytest.mark.parametrize("family", FAMILIES)
def test_every_model_is_sampled(family):
    protein = {"a": "MKVLE", "b": "MKILE", "c": "MRVFE", "d": "MRIF-"}
    data = {"dna": APES, "protein": ps.read_alignment(protein)}
    alignment = data.get(FAMILIES[family].kinds[0], ps.examples.vertebrate_traits)
    settings = lesson.BayesianSettings(f"{family}+i+g")
    runs = sampling.Runs(lesson.Posterior.of(alignment, settings))
    for _ in range(15):
        runs.run_round()
    taken = runs.samples()
    own = {"k2p": 1, "hky": 1, "gtr": 6}.get(family, 0)
    assert len(taken.traced) == 4 + own
    assert (np.ptp(taken.traces, axis=(0, 1)) > 0).all()


def test_the_menus_run_another_chain():
    walk = ps.bayesian(APES, "k2p", kappa=5, rounds=100).steps
    assert [each.value for each in walk.controls] == ["K2P", "100", 25]
    assert walk.with_setting("model", "K2P") is walk is walk.with_setting("rounds", "100")
    assert walk.with_setting("model", "JC69").samples.traced == ["log likelihood", "tree length"]


def test_a_trace_is_sent_and_drawn_within_its_span(short):
    position = len(short.steps) - 4
    (chart,) = short.steps[position].panels
    (sent,) = encode_frames(short.steps, [position])["parts"].values()
    heights = [y for each in sent["series"] for y in each["y"]]
    assert chart.series[0].y[0] < min(heights) == pytest.approx(chart.y_span[0], abs=0.01)
    assert ">burn-in<" in slide_svg(short.steps, position).decode()


def test_a_parameter_that_is_given_is_not_sampled():
    run = ps.bayesian(APES, "k2p+g", kappa=5, rounds=100)
    assert list(run.trace)[3:] == ["log_likelihood", "tree_length", "alpha"]
    assert "alpha is exponential with mean 1" in " ".join(run.steps.notes)


@pytest.mark.parametrize(
    ("taxa", "sites", "words"),
    [(3, 10, "from 4 to 50 taxa"), (51, 10, "MrBayes"), (50, 6000, "site patterns can be up to")],
)
def test_data_past_the_limits_are_refused(taxa, sites, words):
    rows = np.random.default_rng(0).choice(list("ACGT"), (taxa, sites))
    with pytest.raises(ps.InputError, match=words):
        ps.bayesian({f"t{at}": "".join(row) for at, row in enumerate(rows)})


def test_practice_names_mistakes_and_runs_no_long_chain(monkeypatch):
    monkeypatch.setattr(lesson, "sampled", None)
    practice, named, verdicts = ps.practice("bayesian", seed=1), set(), []
    while question := practice.question:
        for mistake in question.mistakes:
            for slip in mistake.answers:
                typed = slip if isinstance(slip, str) else repr(float(slip))
                if not (verdict := question.judge(typed)).correct:
                    named |= {each.name for each in verdict.mistakes}
        verdicts += question.right if question.kind == "verdict" else []
        assert practice.answer(right_answer(practice)).correct
    assert sorted(verdicts) == ["accept", "accept", "reject"]
    assert named >= {"no prior", "not divided", "upside down", "no Hastings", "only uphill"}


def test_a_runs_own_data_can_be_practised(short, tmp_path):
    practice = short.practice()
    answer_rightly(practice)
    assert practice.question is None
    practice.save(tmp_path / "progress.json")
    again = short.practice()
    again.restore(tmp_path / "progress.json")
    assert again.question is None
