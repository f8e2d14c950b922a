import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import skfuzzy
from point_clouds import blobs, full_of_ties, matrix_of
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from phylostep.data.errors import InputError
from phylostep.methods.clustering import quality
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.farthest_first.engine import FarthestFirst
from phylostep.methods.fn_dbscan.engine import FnDbscan, FnDbscanSettings
from phylostep.methods.fn_dbscan.suggestion import suggested
from phylostep.methods.fuzzy_c_means.engine import FuzzyCMeans
from phylostep.methods.mds.samples import groups_of_column


def naive_farthest_first(d, a):
    samples = range(len(d))
    centres = list(max(combinations(samples, 2), key=lambda pair: d[pair[0]][pair[1]]))
    limit = Fraction(str(a)) * Fraction(d[centres[0]][centres[1]])
    while True:
        gaps = [min(d[sample][centre] for centre in centres) for sample in samples]
        if max(gaps) <= limit:
            break
        centres.append(gaps.index(max(gaps)))
    return centres, [centres.index(min(centres, key=d[s].__getitem__)) + 1 for s in samples]


@pytest.mark.parametrize("a", [0.1, 0.3, 0.5, 0.75, 1])
@pytest.mark.parametrize("seed", range(6))
def test_farthest_first_equals_a_naive_version(seed, a):
    for matrix in (full_of_ties(seed, 12), full_of_ties(seed, 70), matrix_of(blobs(seed))):
        result = FarthestFirst(matrix, a)
        expected = naive_farthest_first(matrix.values.tolist(), a)
        assert (result.centres, result.clusters.tolist()) == expected


@pytest.mark.parametrize("copies", [1, 20])
def test_a_sample_exactly_at_the_threshold_is_no_centre(copies):
    # In floating point, 0.29 × 100 falls just short of 29.
    assert FarthestFirst(matrix_of([0, 29, 100] * copies), 0.29).centres == [0, 2]


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("c", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_fuzzy_c_means_agrees_with_scikit_fuzzy_from_the_same_start(seed, c, dimensions):
    points = blobs(seed, dimensions=dimensions)
    fit = FuzzyCMeans(points).fit(c)

    def theirs(error, rounds):
        result = skfuzzy.cmeans(points.T, c, 2, error, rounds, init=fit.memberships(0))
        return result[0], result[1], result[-1]

    for round_ in (1, 2, len(fit.centres) - 1):
        centres, memberships, coefficient = theirs(0, round_)
        assert fit.centres[round_] == pytest.approx(centres, abs=1e-8)
        assert fit.memberships(round_) == pytest.approx(memberships, abs=1e-8)
    assert fit.coefficient == pytest.approx(coefficient)
    assert fit.memberships() == pytest.approx(theirs(1e-10, 5000)[1], abs=0.01)


@pytest.mark.parametrize("groups", [2, 3, 5])
def test_the_normalised_finds_the_number_of_groups(groups):
    angles = np.arange(120) % groups * 2 * np.pi / groups
    points = 9 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert FuzzyCMeans(points + np.random.default_rng(0).normal(size=(120, 2))).suggested == groups


def test_a_sample_on_a_centre_belongs_to_it():
    fit = FuzzyCMeans(np.array([[0.0, 0], [0, 0], [4, 0]])).fit(2)
    assert fit.memberships().round(9).tolist() == [[0, 0, 1], [1, 1, 0]]


@pytest.mark.parametrize("eps2", [0.05, 0.2, 0.5])
@pytest.mark.parametrize("k", [4, 9, 20])
@pytest.mark.parametrize("seed", range(4))
def test_crisp_fn_dbscan_is_scikit_learns_dbscan(seed, k, eps2):
    for matrix in (matrix_of(blobs(seed, 150)), full_of_ties(seed, 80)):
        d = matrix.values
        result = FnDbscan(d, k, FnDbscanSettings(eps2=eps2, membership="crisp"))
        most = (d <= d.max() / k).sum(axis=1).max()
        fewest = math.ceil(Fraction(str(eps2)) * most)
        theirs = DBSCAN(d.max() / k, min_samples=fewest, metric="precomputed").fit(d)
        assert result.is_core.nonzero()[0].tolist() == theirs.core_sample_indices_.tolist()
        assert result.clusters.tolist() == [c + 1 if c >= 0 else NOISE for c in theirs.labels_]


@pytest.mark.parametrize(
    ("membership", "k", "eps1", "formula"),
    [
        ("exponential", 4, 0.91, lambda x: math.exp(-(x**2))),
        ("exponential", 12, 0.4, lambda x: math.exp(-(x**2))),
        ("linear", 1, 0.91, lambda x: max(1 - x, 0)),
        ("linear", 8, 0.3, lambda x: max(1 - x, 0)),
    ],
)
def test_cardinalities_and_cores_follow_the_definition(membership, k, eps1, formula):
    d = matrix_of(blobs(7, 140)).values
    result = FnDbscan(d, k, FnDbscanSettings(eps1=eps1, eps2=0.3, membership=membership))
    memberships = [[formula(x) for x in row] for row in k * d / d.max()]
    sums = [sum(value for value in row if value >= eps1) for row in memberships]
    assert result.cardinalities == pytest.approx(sums)
    assert result.is_core.tolist() == [each / max(sums) >= 0.3 for each in sums]


def test_each_wave_is_reached_from_cores_of_the_one_before():
    result = FnDbscan(matrix_of(blobs(1)).values, 6, FnDbscanSettings(eps2=0.3))
    assert max(map(len, result.waves)) > 3
    for cluster, waves in enumerate(result.waves, 1):
        assert sorted(np.concatenate(waves)) == (result.clusters == cluster).nonzero()[0].tolist()
        for wave in range(1, len(waves)):
            cores = result.reached_from(cluster, wave)
            assert result.is_core[cores].all()
            assert result.near[cores, waves[wave]].all()


@pytest.mark.parametrize("membership", ["exponential", "linear", "crisp"])
def test_suggested_settings_find_two_groups_and_leave_the_outlier_as_noise(membership):
    d = matrix_of([0, 1, 2, 3, 20, 21, 22, 60]).values
    result = suggested(d, FnDbscanSettings(membership=membership))
    assert result.clusters.tolist() == [1, 1, 1, 1, 2, 2, 2, NOISE]


@pytest.mark.parametrize(
    "wrong", [{"k": 0}, {"k": "2"}, {"eps1": 91}, {"eps2": math.nan}, {"membership": "gauss"}]
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(InputError, match=f"^{next(iter(wrong))} must be|no membership"):
        FnDbscanSettings(**wrong)


@pytest.mark.parametrize("groups", [2, 7, 300])
def test_silhouettes_equal_scikit_learns_without_the_noise(groups):
    d = full_of_ties(0, 700).values
    clusters = np.random.default_rng(groups).integers(0, groups + 1, 700)
    clusters[clusters == 0] = NOISE
    kept = clusters != NOISE
    theirs = silhouette_samples(d[kept][:, kept], clusters[kept], metric="precomputed")
    assert quality.silhouettes(d, clusters)[kept] == pytest.approx(theirs)
    assert not quality.silhouettes(d, clusters)[~kept].any()
    assert quality.silhouettes(d, np.minimum(clusters, 1)) is None


@pytest.mark.parametrize("seed", range(10))
def test_agreement_is_the_adjusted_rand_index_with_noise_standing_alone(seed):
    random = np.random.default_rng(seed)
    one = random.choice([NOISE, 1, 2, 3], 2 + 7 * seed)
    other = np.where(random.random(len(one)) < 0.7, one, random.choice([NOISE, 1, 2], len(one)))
    alone = [np.where(each == NOISE, -np.arange(len(one)), each) for each in (one, other)]
    assert quality.agreement(one, other).value == pytest.approx(adjusted_rand_score(*alone))


def test_a_columns_groups_are_numbered_by_size():
    assert groups_of_column(["b", "", "a", "", "a", "", "c"]).tolist() == [
        *(2, NOISE, 1, NOISE, 1, NOISE, 3)
    ]
