"""Scores of a given tree: Fitch site by site, Fitch in bits, and Sankoff."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from parsimony import cases
from parsimony.cases import alignments, brute_force, dna, quick, random_topology, random_tree

import phylostep as ps
from phylostep.data.errors import InputError
from phylostep.methods.fitch import engine as fitch
from phylostep.methods.parsimony.bits import pack_in_order, pack_informative, pack_variable
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.methods.sankoff import engine as sankoff
from phylostep.methods.sankoff.costs import Costs, preset
from phylostep.methods.scoring.ancestry import Ancestry
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.topology import as_tree, first_pair, renumbered

randoms = st.integers(0, 10**6).map(random.Random)


def test_rosalind_ba7f():
    patterns = SitePatterns.of(dna(["CAAATCCC", "ATTGCGAC", "CTGCGCTG", "ATGGACGA"]))
    history = fitch.reconstruct(cases.rooted_tree(4, [4, 4, 5, 5, 6, 6]), patterns)
    assert history.pattern_scores @ patterns.weights == 16
    assert sum(history.measured_tree().lengths[:-1]) == 16


def test_felsensteins_sankoff_vectors():
    """Felsenstein, Inferring Phylogenies, as quoted in the tests of tskit."""
    patterns = SitePatterns.of(dna("CACAG"))
    costs = preset("transitions", patterns.alignment)
    tree = cases.rooted_tree(5, [5, 5, 7, 6, 6, 8, 7, 8])
    vectors = sankoff.rise(tree, patterns.tip_sets([0]), costs.units)
    assert [[costs.number(units) for units in vector[:, 0]] for vector in vectors[5:]] == [
        [2.5, 2.5, 3.5, 3.5],
        [1, 5, 1, 5],
        [3.5, 3.5, 3.5, 4.5],
        [6, 6, 7, 8],
    ]


@quick(80)
@given(alignments(), randoms)
def test_fitch_equals_brute_force_and_the_changes_drawn(alignment, random):
    tree, patterns = random_tree(alignment.labels, random), SitePatterns.of(alignment)
    history = fitch.reconstruct(tree, patterns)
    assert history.pattern_scores @ patterns.weights == brute_force(tree, alignment)
    assert history.changed.sum(axis=0).tolist() == history.pattern_scores.tolist()
    for tip, row in enumerate(alignment.codes):
        assert patterns.allows[row, history.states[tip, patterns.pattern_of_site]].all()


@quick(60)
@given(alignments(), randoms)
def test_sankoff_equals_brute_force_and_the_changes_drawn(alignment, random):
    tree, patterns = random_tree(alignment.labels, random), SitePatterns.of(alignment)
    values = np.array(random.choices([0, 0.1, 0.2, 0.3, 1 / 3, 2.5, 7, np.inf], k=16)).reshape(4, 4)
    values[0] = 9
    np.fill_diagonal(values, 0)
    costs = Costs.of(values, alignment.states)
    history = sankoff.reconstruct(tree, patterns, costs.units)
    score = costs.number(history.pattern_scores @ patterns.weights)
    assert isinstance(score, Fraction)
    assert float(score) == pytest.approx(brute_force(tree, alignment, values))
    drawn = costs.units[history.states[list(tree.parents[:-1])], history.states[:-1]]
    assert drawn.sum(axis=0).tolist() == history.pattern_scores.tolist()


@quick(80)
@given(alignments(most=7), randoms)
def test_bits_equal_brute_force(alignment, random):
    topology, patterns = random_topology(len(alignment), random), SitePatterns.of(alignment)
    expected = brute_force(as_tree(topology, alignment.labels), alignment)
    assert PackedScorer(pack_variable(patterns), topology).score() == expected
    assert PackedScorer(pack_informative(patterns), topology).score() == expected


@quick(30)
@given(alignments(fewest=4, most=9), randoms)
def test_scores_do_not_depend_on_the_root(alignment, random):
    """Trees are written from their first tip, so shuffling the taxa moves the root."""
    topology = random_topology(len(alignment), random)
    order = np.array(random.sample(range(len(alignment)), len(alignment)))
    shuffled = cases.replace(alignment, codes=alignment.codes[np.argsort(order)])
    costs = preset("transitions", alignment).units
    found = set()
    for rows, shape in [(alignment, topology), (shuffled, renumbered(topology, order))]:
        tree, patterns = as_tree(shape, rows.labels), SitePatterns.of(rows)
        histories = fitch.reconstruct(tree, patterns), sankoff.reconstruct(tree, patterns, costs)
        found.add(tuple(history.pattern_scores @ patterns.weights for history in histories))
    assert len(found) == 1


@pytest.mark.parametrize("n_states", [2, 20, 47, 300])
def test_any_number_of_states(n_states):
    alignment = cases.simulated(150, 20, seed=1, rate=0.7, n_states=n_states)
    patterns, topology = SitePatterns.of(alignment), random_topology(150, random.Random(1))
    tree = as_tree(topology, alignment.labels)
    by_costs = sankoff.reconstruct(tree, patterns, preset("equal", alignment).units).pattern_scores
    assert fitch.reconstruct(tree, patterns).pattern_scores.tolist() == by_costs.tolist()
    assert PackedScorer(pack_informative(patterns), topology).score() == by_costs @ patterns.weights


def test_a_deep_caterpillar():
    tips = 1500
    tree = cases.rooted_tree(
        tips, [tips, *range(tips, 2 * tips - 1), *range(tips + 1, 2 * tips - 1)]
    )
    history = fitch.reconstruct(tree, SitePatterns.of(dna(["A", "C", "G"] * 500)))
    assert history.pattern_scores.tolist() == [1000]


@quick(60)
@given(alignments(fewest=4, most=5, most_sites=8))
def test_a_site_is_informative_when_trees_differ_on_it(alignment):
    patterns = SitePatterns.of(alignment)
    trees = [as_tree(shape, alignment.labels) for shape in cases.all_topologies(len(alignment))]
    scores = np.array([fitch.reconstruct(tree, patterns).pattern_scores for tree in trees])
    assert patterns.informative.tolist() == (np.ptp(scores, axis=0) > 0).tolist()


def test_patterns_come_in_order_of_first_appearance():
    patterns = SitePatterns.of(dna(["TATTA", "CACCA"]))
    assert patterns.first_sites.tolist() == [0, 1]
    assert patterns.pattern_of_site.tolist() == [0, 1, 0, 0, 1]
    assert patterns.weights.tolist() == [3, 2]


def test_repeated_patterns_share_words():
    packed = pack_variable(SitePatterns.of(dna([row * 10_000 for row in cases.FIVE])))
    assert len(packed.word_weights) <= 6


@quick(30)
@given(alignments(fewest=4, most=8), randoms)
def test_collapsing_keeps_the_score(alignment, random):
    patterns = SitePatterns.of(alignment)
    found = fitch.reconstruct(random_tree(alignment.labels, random, 2), patterns)
    tree = found.measured_tree()
    collapsed = Ancestry(found, tree, range(len(tree.parents)), "changes").without_empty_branches()
    smaller, old = collapsed.tree, collapsed.names
    assert 0 not in smaller.lengths[len(alignment) :]
    assert all(side == tree.splits()[old[node]] for node, side in smaller.splits().items())
    assert fitch.reconstruct(smaller, patterns).pattern_scores @ patterns.weights == sum(
        tree.lengths[:-1]
    )


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[0, 1]], "a row and a column for each of the 2 states"),
        ([[0, -1], [1, 0]], "from 0 to 1 is -1"),
        ([[0, 1], [np.nan, 0]], "from 1 to 0 is nan"),
        ([[0, 1], [1, 2]], "from 1 to 1 is 2. Staying the same costs 0"),
    ],
)
def test_bad_costs_are_named(values, message):
    with pytest.raises(InputError, match=message):
        Costs.of(np.array(values, dtype=float), ("0", "1"))


def test_nucleotide_costs_are_not_for_morphology():
    with pytest.raises(InputError, match='Use one of "equal", "ordered"'):
        preset("transitions", cases.characters([[0], [1]], 2))


@pytest.mark.parametrize("taxa", [2, 3, 9])
def test_packed_changes_at_each_pattern_are_those_found_site_by_site(taxa):
    random = np.random.default_rng(taxa)
    rows = {f"t{taxon}": "".join(random.choice([*"AACGTRN-"], 300)) for taxon in range(9)}
    patterns = SitePatterns.of(ps.read_alignment(rows))
    stepwise = cases.stepwise_on(patterns)
    topology = {2: first_pair(9), 3: stepwise.start, 9: stepwise.best.topologies[0]}[taxa]
    tree = as_tree(topology, tuple(rows))
    packed = pack_in_order(patterns).changes_by_bit(tree)[: len(patterns)]
    assert packed.tolist() == fitch.reconstruct(tree, patterns).pattern_scores.tolist()


def test_sankoff_explains_a_node_with_hundreds_of_children():
    rows = {f"t{taxon}": "AG"[taxon % 2] for taxon in range(600)}
    step = ps.sankoff(f"({','.join(rows)});", rows).steps[2]
    assert step.explain("S", "Z", "A").endswith("= (0 + 0) + (1 + 0) + (0 + 0) + … + (1 + 0) = 300")


def test_a_sum_of_one_term_is_not_written_twice():
    run = ps.sankoff(ps.examples.felsenstein_sankoff_tree, ps.examples.felsenstein_sankoff)
    assert "\nscore = sum of cost at each site = 6\n" in repr(run.steps[-1])
