"""Small alignments made in place, and naive answers to hold the engines to."""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from phylostep.data.alignment import Alignment, Symbol
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.methods.fitch import engine as fitch
from phylostep.methods.parsimony.bits import pack_variable
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import as_tree, branches, first_pair, first_tree, splits, with_taxon

# Aidan Lakshman, "Building Trees".
FIVE = ["AGACT", "AGACG", "TCATT", "TGCTG", "AGCTG"]
IUPAC = {"R": "AG", "Y": "CT", "K": "GT", "M": "AC", "S": "CG", "W": "AT", "B": "CGT", "-": "ACGT"}


def dna(rows):
    meanings = {base: base for base in "ACGT"} | IUPAC
    symbols = tuple(Symbol(t, frozenset(map("ACGT".index, m))) for t, m in meanings.items())
    codes = np.array([[list(meanings).index(cell) for cell in row] for row in rows], dtype=np.uint8)
    return Alignment(numbered(len(rows)), "dna", tuple("ACGT"), symbols, codes)


def characters(codes, n_states):
    states = tuple(map(str, range(n_states)))
    symbols = tuple(Symbol(text, frozenset([state])) for state, text in enumerate(states))
    codes = np.asarray(codes, dtype=np.uint16)
    return Alignment(numbered(len(codes)), "morphology", states, symbols, codes)


def numbered(count):
    return tuple(str(taxon + 1) for taxon in range(count))


def simulated(n_taxa, n_sites, seed, rate=0.1, n_states=4):
    """Each taxon is a mutated copy of an earlier one; then they are shuffled."""
    random = np.random.default_rng(seed)
    rows = [random.integers(n_states, size=n_sites)]
    while len(rows) < n_taxa:
        parent = rows[random.integers(len(rows))]
        mutated = random.random(n_sites) < rate
        rows.append(np.where(mutated, random.integers(n_states, size=n_sites), parent))
    return characters(random.permutation(rows), n_states)


@st.composite
def alignments(draw, fewest=2, most=6, most_sites=6):
    taxa = draw(st.integers(fewest, most))
    column = st.text("AACCGT" + "".join(IUPAC), min_size=taxa, max_size=taxa)
    repeats = st.sampled_from([1, 1, 1, 2, 5, 70, 300])
    drawn = draw(st.lists(st.tuples(column, repeats), min_size=1, max_size=most_sites))
    return dna(list(zip(*(column for column, times in drawn for _ in range(times)), strict=True)))


def random_topology(n_taxa, random):
    topology = first_pair(n_taxa)
    for taxon in range(2, n_taxa):
        topology = with_taxon(topology, taxon, random.choice(branches(topology).tolist()))
    return topology


def random_tree(labels, random, widest=4):
    """Rooted, with some nodes of more than two children."""
    parents, loose = [NO_PARENT] * len(labels), list(range(len(labels)))
    while len(loose) > 1:
        random.shuffle(loose)
        for _ in range(random.randint(2, min(widest, len(loose)))):
            parents[loose.pop()] = len(parents)
        loose.append(len(parents))
        parents.append(NO_PARENT)
    return Tree(labels, tuple(parents), (None,) * len(parents), rooted=True)


def all_topologies(n_taxa):
    found = [first_pair(n_taxa)]
    for taxon in range(2, n_taxa):
        found = [with_taxon(tree, taxon, branch) for tree in found for branch in branches(tree)]
    return found


def brute_force(tree, alignment, costs=None):
    """Try every state at every inner node."""
    n_states, tips = len(alignment.states), len(tree.labels)
    costs = 1 - np.eye(n_states) if costs is None else np.array(costs, dtype=float)
    inner = np.array(list(product(range(n_states), repeat=len(tree.parents) - tips))).T
    total = 0
    columns, counts = np.unique(alignment.codes, axis=1, return_counts=True)
    for column, count in zip(columns.T, counts, strict=True):
        cost = 0
        for node, parent in enumerate(tree.parents[:-1]):
            above = inner[parent - tips]
            if node < tips:
                allowed = list(alignment.symbols[column[node]].states)
                cost = cost + costs[:, allowed].min(axis=1)[above]
            else:
                cost = cost + costs[above, inner[node - tips]]
        total += count * cost.min()
    return total


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def rooted_tree(n_tips, parents):
    return Tree(numbered(n_tips), (*parents, NO_PARENT), (None,) * (len(parents) + 1), rooted=True)


def scores_of_all(alignment):
    """Every tree's score, by its splits, from the method that works site by site."""
    patterns = SitePatterns.of(alignment)
    return {splits(tree): fitch_score(tree, patterns) for tree in all_topologies(len(alignment))}


def fitch_score(topology, patterns):
    tree = as_tree(topology, patterns.alignment.labels)
    alignment = patterns.alignment
    if len(tree.labels) < len(alignment):
        codes = alignment.codes[: len(tree.labels)]
        patterns = SitePatterns.of(replace(alignment, labels=tree.labels, codes=codes))
    return fitch.reconstruct(tree, patterns).pattern_scores @ patterns.weights


def scorer_of(packed):
    return partial(PackedScorer, packed)


def stepwise_on(patterns, most_trees=100):
    start = first_tree(len(patterns.alignment))
    return Stepwise(scorer_of(pack_variable(patterns)), start, most_trees)
