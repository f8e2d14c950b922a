"""The chain samples what it should: the prior without data, and the integral on four taxa."""

import itertools
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from scipy import signal, stats

import phylostep as ps
from phylostep.methods.bayesian import samples
from phylostep.methods.bayesian.chain import ROUNDS_OF_TUNING, MarkovChain, random_tree
from phylostep.methods.bayesian.quartet import three_trees
from phylostep.methods.bayesian.settings import BayesianSettings
from phylostep.methods.bayesian.tally import lags
from phylostep.methods.bayesian.target import Posterior
from phylostep.trees.topology import inner_branches, splits

SURPRISING = 0.001
DRAWS = 500
IN_DOUBT = ps.read_alignment(
    {"a": "AACAGTTAC-", "b": "AAGCGTTACA", "c": "CCCCGTTRCA", "d": "CCGAGATACT"}
)


def without_data(taxa, model=None):
    alignment = ps.examples.mitochondrial_dna.among(range(taxa))
    return Posterior.of(alignment, BayesianSettings(model, prior_only=True))


def after_proposals(posterior, start, propose, draws=DRAWS, count=8):
    """Independent draws from the prior, each moved on. A right chain leaves them from the prior."""
    chain, ends = MarkovChain(posterior, 0), []
    chain.rounds = ROUNDS_OF_TUNING
    for _ in range(draws):
        first = chain.tree = start(posterior, chain.random)
        for _ in range(count):
            chain.judge(propose(chain.proposer, chain.tree))
        ends.append((first, chain.tree))
    assert sum(first is not last for first, last in ends) > draws / 2
    return [last for _, last in ends]


def chances_of_trees(trees, taxa):
    """Of results as odd as these, for the topologies, the clades' sizes and the lengths."""
    shapes = Counter(splits(tree.topology) for tree in trees)
    possible = {5: 15, 6: 105}[taxa]
    halved = sum(n for shape, n in shapes.items() if any(s.bit_count() == 3 for s in shape))
    # Of six taxa, 90 trees have a split of three from three. Of five, 12 have one away from tip 0.
    share = {5: 12 / 15, 6: 90 / 105}[taxa]
    tips = np.concatenate([tree.lengths[::4] for tree in trees])
    inner = np.concatenate([tree.lengths[inner_branches(tree.topology)] for tree in trees])
    totals = [tree.lengths.sum() / 2 for tree in trees]
    return [
        stats.chisquare([*shapes.values(), *[0] * (possible - len(shapes))]).pvalue,
        stats.binomtest(halved, len(trees), share).pvalue,
        stats.kstest(tips, stats.expon(scale=0.1).cdf).pvalue,
        stats.kstest(inner, stats.expon(scale=0.1).cdf).pvalue,
        stats.kstest(totals, stats.gamma(2 * taxa - 3, scale=0.1).cdf).pvalue,
    ]


@pytest.mark.parametrize("taxa", [5, 6])
@pytest.mark.parametrize("kind", ["any_length", "swap", "regraft", "scale"])
def test_each_kind_of_proposal_keeps_the_prior(kind, taxa):
    trees = after_proposals(without_data(taxa), random_tree, lambda p, t: getattr(p, kind)(t))
    assert min(chances_of_trees(trees, taxa)) > SURPRISING


@pytest.mark.parametrize("kind", ["any_length", "regraft", "scale"])
def test_that_would_notice_a_missing_hastings_ratio(kind):
    def propose(proposer, tree):
        return getattr(proposer, kind)(tree)._replace(hastings_ratio=None)

    trees = after_proposals(without_data(6), random_tree, propose)
    assert min(chances_of_trees(trees, 6)) < SURPRISING


def test_a_swap_is_as_likely_to_be_undone_when_short_branches_are_favoured():
    """With data, that is. Their likelihood is left out here, but not the choice of the branch."""
    with_data = Posterior.of(ps.examples.mitochondrial_dna.among(range(6)), BayesianSettings())
    choosy = MarkovChain(with_data, 0).proposer
    trees = after_proposals(without_data(6), random_tree, lambda _, tree: choosy.swap(tree))
    assert min(chances_of_trees(trees, 6)) > SURPRISING


@pytest.mark.parametrize(
    ("model", "name", "draw", "measure", "prior"),
    [
        ("k2p", "kappa", lambda r: 1 / r.random() - 1, lambda k: k / (1 + k), stats.uniform()),
        ("jc69+g", "alpha", lambda r: 0.02 + r.expovariate(1), float, stats.expon(0.02)),
        ("jc69+i", "invariable", lambda r: 0.99 * r.random(), float, stats.uniform(0, 0.99)),
        (
            "gtr",
            "rates",
            lambda r: tuple(r.expovariate(1) for _ in range(6)),
            lambda rates: rates[0] / sum(rates),
            stats.beta(1, 5),
        ),
    ],
)
def test_each_parameter_keeps_its_prior(model, name, draw, measure, prior):
    posterior = without_data(4, model)
    tree = random_tree(posterior, Random(0))

    def start(posterior, random):
        return tree.with_model(replace(posterior.model, **{name: draw(random)}))

    trees = after_proposals(posterior, start, lambda p, t: p.parameter(t, name), 200, 5)
    values = [measure(getattr(each.model, name)) for each in trees]
    assert stats.kstest(values, prior.cdf).pvalue > SURPRISING


def test_the_whole_chain_returns_its_prior():
    run = ps.bayesian(ps.examples.lakshman_five_sequences, prior_only=True, mean_length=0.5)
    shapes = Counter(frozenset(tree.splits().values()) for tree in run.trees)
    assert len(shapes) == 15
    assert [n / len(run.trees) for n in shapes.values()] == pytest.approx([1 / 15] * 15, abs=0.03)
    assert run.trace.query("kept").tree_length.mean() == pytest.approx(7 * 0.5, rel=0.05)
    assert run.support.empty
    assert "star" in run.steps[-1].sentence
    assert "prior alone" in " ".join(run.steps.notes)


def integrals(alignment):
    """Each tree's likelihood under JC69, by quadrature on each length and a sum over ancestors."""
    places, weights = np.polynomial.laguerre.laggauss(7)
    lasting = np.exp(-4 / 3 * 0.1 * places)[:, None, None]
    changes = lasting * np.eye(4) + (1 - lasting) / 4
    tips = [
        [changes[..., list(alignment.symbols[code].states)].sum(axis=2) for code in row]
        for row in alignment.codes
    ]
    found = []
    for order in ([0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]):
        product = np.einsum("a,b,c,d,e->abcde", *[weights] * 5)
        for site in zip(*(tips[taxon] for taxon in order), strict=True):
            product *= np.einsum("ax,bx,cy,dy,exy->abcde", *site, changes) / 4
        found.append(product.sum())
    return np.array(found)


def test_four_taxa_match_numerical_integration():
    expected, run = integrals(IN_DOUBT), ps.bayesian(IN_DOUBT)
    averaged = np.exp([each.log_likelihood for each in three_trees(run.steps.posterior)])
    assert averaged / expected == pytest.approx(1, abs=0.01)
    found = Counter(split for tree in run.trees for split in tree.splits().values())
    shares = [found[split] / len(run.trees) for split in (0b1100, 0b1010, 0b0110)]
    assert shares == pytest.approx(expected / expected.sum(), abs=0.04)
    assert min(shares) > 0.03


def test_the_average_over_lengths_finds_a_narrow_peak():
    """With many sites, hardly any draw from the prior would come near it."""
    alignment = ps.simulate("((a:0.6,b:0.05):0.3,c:0.02,d:0.4);", 20_000, seed=1)
    posterior = Posterior.of(alignment, BayesianSettings())
    trees = three_trees(posterior)
    for tree in trees:
        shares = np.exp(tree.log_terms - tree.log_likelihood)
        assert 1 / (shares**2).sum() > 1000
    assert trees[0].tree.lengths[:5] == pytest.approx([0.6, 0.05, 0.02, 0.4, 0.3], abs=0.02)


@pytest.mark.parametrize("memory", [0, 0.5, 0.9])
def test_the_lag_is_that_of_an_autoregression(memory):
    noise = np.random.default_rng(0).normal(size=(2, 10_000, 20))
    trace = signal.lfilter([1], [1, -memory], noise, axis=1)
    assert lags(trace).mean() == pytest.approx((1 + memory) / (1 - memory), rel=0.08)


def test_runs_that_differ_are_worth_few_samples():
    noise = np.random.default_rng(0).normal(size=(2, 1000, 1))
    assert 2000 / lags(noise + np.array([0, 1])[:, None, None]) < 20
    assert lags(np.zeros((2, 10, 1))) == [1]


def test_a_long_chain_keeps_fewer_of_the_same_samples(monkeypatch):
    whole = ps.bayesian(IN_DOUBT, rounds=131).trace.drop(columns="kept")
    monkeypatch.setattr(samples, "MOST_SAMPLES", 64)
    thinned = ps.bayesian(IN_DOUBT, rounds=131).trace.drop(columns="kept")
    assert thinned.values.tolist() == whole[whole["round"] % 4 == 0].values.tolist()


def test_the_chain_has_the_likelihood_of_its_own_tree():
    """After many changes, each of which kept some partials."""
    posterior = Posterior.of(ps.examples.mitochondrial_dna, BayesianSettings("hky+g"))
    chain = MarkovChain(posterior, 0)
    for trial in itertools.islice(chain.single_trials(), 300):
        assert trial.was_accepted or chain.tree.log_likelihood == trial.before.log_likelihood
        afresh = chain.tree.with_model(chain.tree.model)
        assert chain.tree.log_likelihood == pytest.approx(afresh.log_likelihood)
