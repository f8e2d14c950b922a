"""The last step finds its worst pair without a table of all the paths."""

import tracemalloc

import numpy as np
import pytest
import simulated

import phylostep as ps
from phylostep.methods.joining.fit import worst_pair
from phylostep.views.frames import encode_frames


@pytest.mark.parametrize("method", [ps.neighbor_joining, ps.upgma])
@pytest.mark.parametrize("kind", [*simulated.KINDS, simulated.additive])
def test_the_worst_pair_is_that_of_the_whole_table(method, kind):
    values = kind(130)
    walk = method(values).steps
    tree, paths, noise = walk.tree, walk.tree.path_lengths(), walk.style.noise
    rows = dict(tree.path_rows())
    assert np.allclose([rows[tip] for tip in range(130)], paths, rtol=0, atol=noise / 10)
    misses = abs(paths - values)
    worst = worst_pair(walk)
    assert misses[worst] == misses.max() if worst else misses.max() <= noise
    assert worst == tree.highest_pair(lambda rows, columns, _: misses[np.ix_(rows, columns)], noise)


@pytest.mark.parametrize("kind", [simulated.tree_like, simulated.small_integers])
def test_the_first_and_last_steps_take_far_less_memory_than_the_matrix(kind):
    values = kind(1500)
    walk = ps.upgma(values).steps
    tracemalloc.start()
    encode_frames(walk, [0, len(walk) - 1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < values.nbytes / 3
