"""A run of every method, most of them with settings and choices that are not the defaults."""

from functools import cache

import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes

examples = ps.examples
FIVE, TREE = examples.lakshman_five_sequences, "((1,2),(3,(4,5)));"


def at(run, position):
    run.go_to(position)
    return run


def other_tie(run, which=0):
    """The run that takes another option at one of the steps that have any."""
    position = [at for at, step in enumerate(run.steps) if step.options][which]
    return at(run, position)._fork(run.step.options[0].choice)


def edited(run, key, value):
    run._cursor.switch(run.steps.edit(key, value), 2)
    return run


def changed(run, **settings):
    run.set(**settings)
    return run


@cache
def haplotypes():
    table = simulate_haplotypes().to_pandas()
    return ps.read_haplotypes(table.iloc[::7, :12])


def ystr():
    run = changed(ps.ystr(haplotypes(), "fcm", c=2, rates={"DYS390": 0.004}), cluster=1)
    run.set(notation="Q", sample=haplotypes().labels[3])
    return at(run, run.steps.chapters["Trees"] + 4)._fork(run.cluster(1).matrix.labels[1:3])


def explored():
    run = ps.explore(examples.vertebrate_tree, examples.vertebrate_traits)
    run.move("pigeon", beside="bat")
    run.pick("lamprey", "shark", "salmon")
    run.reroot("frog")
    return at(run, 2)


def dragged():
    run = ps.likelihood(TREE, FIVE, "hky+i+g", kappa=3)
    run.set_length("2", 0.25)
    run._set("alpha", 0.4)
    run._set("rate_class", "slow")
    return at(run, 7)


COSTS = [[0, 1, 2, 0.5], [3, 0, 1, float("inf")], [1, 1, 0, 1], [2, 1.5, 1, 0]]
RUNS = {
    "align two": lambda: edited(
        ps.align(examples.durbin_peptides, matrix="blosum62", gap_open=-2, local=True), "s:A:W", 0.5
    ),
    "align many": lambda: at(
        ps.align(examples.unaligned_mitochondrial_dna, guide="nj", trim="ends"), 6
    ),
    "likelihood": dragged,
    "nj": lambda: other_tie(ps.neighbor_joining(examples.wikipedia_nj, symbols={"r": "u"})),
    "nj edited": lambda: edited(
        ps.neighbor_joining(examples.harrison_additive, clamp_negative=True), "d:0:1", 0.1
    ),
    "bionj": lambda: at(ps.bionj(examples.wikipedia_nj, notation="Q"), 3).choose("a", "e"),
    "upgma": lambda: at(ps.upgma(examples.wikipedia_5s_rrna), 5),
    "wpgma": lambda: ps.wpgma(examples.freiburg_wpgma).choose("a", "c"),
    "single_linkage": lambda: other_tie(ps.single_linkage(examples.wikipedia_5s_rrna)),
    "complete_linkage": lambda: ps.complete_linkage(FIVE),
    "distances": lambda: at(ps.distances(FIVE, "differences"), 2),
    "distances with gamma rates": lambda: at(
        ps.distances(
            examples.simulated_without_a_clock.among(range(3)).sites(1, 40), "tn93", alpha=0.3
        ),
        2,
    ),
    "check_additive": lambda: at(
        ps.check_additive(examples.harrison_near_additive, tolerance=0.5), 1
    ),
    "check_ultrametric": lambda: ps.check_ultrametric(examples.freiburg_wpgma),
    "compare": lambda: ps.compare(
        ps.neighbor_joining(examples.carnivores), ps.upgma(examples.carnivores)
    ),
    "root": lambda: at(ps.root(ps.neighbor_joining(examples.carnivores), "monkey"), 2),
    "explore": explored,
    "tree_reading": lambda: at(
        ps.tree_reading(examples.vertebrate_tree, examples.vertebrate_traits, taxa=6, seed=3), 19
    ),
    "midpoint": lambda: ps.root(examples.tree_without_a_clock),
    "bootstrap": lambda: at(ps.bootstrap(examples.local_optimum, 20, method="upgma", seed=4), 2),
    "least_squares": lambda: ps.least_squares(
        "((a,b),(e,(c,d)));", examples.wikipedia_5s_rrna, weights="Fitch-Margoliash"
    ).with_choices(branch=5, notches=-1),
    "minimum_evolution": lambda: other_tie(
        ps.minimum_evolution(examples.harrison_near_additive, criterion="balanced")
    ),
    "additive_phylogeny": lambda: other_tie(ps.additive_phylogeny(examples.rosalind_ba7abc)),
    "bayesian": lambda: at(ps.bayesian(examples.ape_dna_excerpt, seed=3, rounds=100), 30),
    "bootstrap of a run": lambda: ps.bootstrap(ps.consensus(ps.parsimony(FIVE, "spr")), 10),
    "consensus": lambda: other_tie(ps.consensus(examples.ape_gene_trees, "extended", by="splits")),
    "count_trees": lambda: at(ps.count_trees(12), 3),
    "fitch": lambda: at(ps.fitch("(1,2,(3,(4,5)));", FIVE), 4),
    "sankoff": lambda: at(ps.sankoff(TREE, FIVE, "equal"), 3),
    "sankoff with costs": lambda: at(ps.sankoff("(1,2,(3,(4,5)));", FIVE, COSTS), 4),
    "parsimony": lambda: other_tie(ps.parsimony(FIVE, "ratchet", seed=3, rounds=2, collapse=True)),
    "branch and bound": lambda: at(ps.parsimony(examples.falling_bound, "exact"), 16),
    "substitution_model": lambda: at(ps.substitution_model("f81", FIVE, length=0.25), 5),
    "choose_model": lambda: at(
        ps.choose_model(FIVE, TREE, models=["jc69", "k2p", "k2p+g"], criterion="AIC"), 5
    ),
    "explore by likelihood": lambda: ps.explore(TREE, FIVE, model="k2p", kappa=2.5),
    "maximum_likelihood": lambda: at(
        ps.maximum_likelihood(
            examples.local_optimum, "gtr+g", rates=[1, 4, 1, 1, 3, 1], start="random", seed=2
        ),
        3,
    ),
    "mds": lambda: at(ps.mds(haplotypes(), dimensions=3), 2),
    "farthest_first": lambda: other_tie(ps.farthest_first(examples.freiburg_wpgma, a=0.3)),
    "fuzzy_c_means": lambda: at(ps.fuzzy_c_means(examples.carnivores, c=3), 2),
    "fn_dbscan": lambda: changed(ps.fn_dbscan(haplotypes()), eps1=0.8, column="none"),
    "ystr": ystr,
    "cluster tree": lambda: at(ystr().cluster(1), 3),
    "map of a cluster": lambda: ps.mds(ystr().cluster(2)),
}

MARKUP = ["</script><b>x", "<!--<script>", "a&amp;\"'$x$", "</title>名前\\"]


def with_markup():
    return ps.neighbor_joining(examples.harrison_additive.values, MARKUP)
