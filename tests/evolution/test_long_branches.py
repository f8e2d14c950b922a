import phylostep as ps

DATA, TRUTH = ps.examples.simulated_long_branches, ps.examples.tree_with_long_branches


def sister_of_fast_1(tree):
    """In an unrooted tree of four, with the support of its one inner branch."""
    fork = next(node for node in range(4, tree.root))
    pair = {tree.labels[tip] for tip in tree.tips_below(fork)}
    (sister,) = (pair if "fast_1" in pair else set(tree.labels) - pair) - {"fast_1"}
    return sister, float(tree.label(fork) or "nan")


def test_parsimony_is_sure_of_the_wrong_tree_and_likelihood_finds_the_true_one():
    assert DATA.notes[0].startswith("Simulated")
    assert sister_of_fast_1(ps.read_tree(TRUTH))[0] == "slow_1"
    assert sister_of_fast_1(ps.bootstrap(ps.parsimony(DATA)).tree) == ("fast_2", 100)
    sister, support = sister_of_fast_1(ps.bootstrap(ps.maximum_likelihood(DATA, "jc69")).tree)
    assert sister == "slow_1"
    assert support >= 95
    assert sister_of_fast_1(ps.maximum_likelihood(DATA).tree)[0] == "slow_1"
