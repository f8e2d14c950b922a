import numpy as np
import pytest
from point_clouds import blobs, full_of_ties, matrix_of
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import MDS, ClassicalMDS

from phylostep.api.example_data.haplotypes import simulate_haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.mds.engine import Scaling
from phylostep.methods.ystr.distances import WeightedDistances


def stress_of(points, matrix):
    distances = squareform(matrix.values)
    return np.sqrt(((pdist(points) - distances) ** 2).sum() / (distances**2).sum())


MATRICES = {
    "simulated": WeightedDistances(simulate_haplotypes()).matrix,
    "simulated, equal weights": WeightedDistances(simulate_haplotypes(seed=2), "equal").matrix,
    "ties": full_of_ties(1, 60),
    "six dimensions": matrix_of(blobs(3, 80, 6)),
    "too many for every eigenvector": matrix_of(blobs(4, 420, 4), "cityblock"),
}


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("name", MATRICES)
def test_stress_is_no_worse_than_scikit_learns(name, dimensions):
    matrix = MATRICES[name]
    theirs = MDS(dimensions, metric="precomputed", init="classical_mds").fit_transform(
        matrix.values
    )
    assert stress_of(Scaling(matrix, dimensions).points, matrix) <= stress_of(theirs, matrix)


@pytest.mark.parametrize("name", MATRICES)
def test_starts_from_classical_scaling_and_reports_a_falling_stress(name):
    matrix = MATRICES[name]
    scaling = Scaling(matrix)
    classical = ClassicalMDS(metric="precomputed").fit_transform(matrix.values)
    assert pdist(scaling.maps[0]) == pytest.approx(pdist(classical), abs=1e-6)
    assert (np.diff(scaling.stresses) < 0).all()
    for round_ in (0, 1, -1):
        assert scaling.stresses[round_] == pytest.approx(stress_of(scaling.maps[round_], matrix))


@pytest.mark.parametrize("points", [blobs(0), [0, 1, 5, 9], [0, 3], [[0, 0], [3, 0], [0, 4]]])
def test_points_on_a_plane_are_recovered(points):
    matrix = matrix_of(points)
    scaling = Scaling(matrix)
    assert squareform(pdist(scaling.points)) == pytest.approx(matrix.values, abs=1e-6)
    assert scaling.stresses[-1] < 1e-6


@pytest.mark.parametrize("count", [1, 5])
def test_identical_samples_share_one_point(count):
    scaling = Scaling(matrix_of([0] * count))
    assert scaling.points.tolist() == [[0, 0]] * count
    assert scaling.stresses.tolist() == [0]


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_the_unit_does_not_matter(unit):
    matrix = MATRICES["six dimensions"]
    scaled = Scaling(DistanceMatrix(matrix.labels, matrix.values * unit))
    assert scaled.points / unit == pytest.approx(Scaling(matrix).points, abs=1e-5)
