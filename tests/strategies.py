import numpy as np
from hypothesis import strategies as st


@st.composite
def tie_heavy_matrices(draw, fewest=3, most=9):
    """Few distinct values, zeros among them, and no triangle inequality."""
    taxa = draw(st.integers(fewest, most))
    cells = st.integers(0, draw(st.sampled_from([1, 2, 4, 30])))
    values = np.zeros((taxa, taxa))
    count = taxa * (taxa - 1) // 2
    values[np.triu_indices(taxa, 1)] = draw(st.lists(cells, min_size=count, max_size=count))
    return (values + values.T) / draw(st.sampled_from([1, 10]))
