import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from phylostep.api.example_data.haplotypes import simulate_haplotypes
from phylostep.data.errors import InputError
from phylostep.formats.haplotypes import read_haplotypes
from phylostep.methods.ystr import ystr
from phylostep.methods.ystr.distances import WeightedDistances
from phylostep.methods.ystr.weights import RATES


def distances(text, weights="equal", rates=None):
    return WeightedDistances(read_haplotypes(text), weights, rates)


@pytest.mark.parametrize(
    ("markers", "one", "other", "steps"),
    [
        pytest.param("DYS19,DYS390", "14,24", "15,21", 4, id="repeats are counted singly"),
        pytest.param("DYS389I,DYS389II", "13,29", "14,30", 1, id="389II contains 389I"),
        pytest.param("DYS389I,DYS389II", "13,29", "14,29", 2, id="both parts of 389 change"),
        pytest.param("DYS389I,DYS389II", "13,29", "13,16", 0, id="389II already subtracted"),
        pytest.param("DYS389I,DYS389II", "13.1,29.1", "13,29", 1, id="a partial repeat in 389I"),
        pytest.param("DYS389", "13-29", "14-30", 1, id="both parts of 389 in one column"),
        pytest.param("DYS385", "13-16", "16-13", 0, id="copies are sorted"),
        pytest.param("DYS385a,DYS385b", "16,13", "11,17", 3, id="a and b columns are sorted"),
        pytest.param("DYS385", "14", "13-16", 3, id="one peak is two equal copies"),
        pytest.param("DYS464", "12-13-13-14", "15-15-17-17", 1, id="DYS464 counts once"),
        pytest.param("DYS464", "12-13-13-14", "12-13-13-14-14-15", 1, id="more copies of DYS464"),
        pytest.param("DYS464", "12-13-13-14", "14-13-12-13", 0, id="DYS464 in another order"),
        pytest.param("DYS439", "0", "12", 1, id="a null against a value"),
        pytest.param("DYS439", "0", "null", 0, id="two nulls"),
        pytest.param("DYS389I,DYS389II", "13,0", "13,29", 1, id="a null at 389II"),
        pytest.param("DYS458", "14.2", "14", 1, id="a microvariant is no decimal"),
        pytest.param("DYS458", "14.2", "16.2", 2, id="equal partial repeats"),
        pytest.param("DYS458", "14.2", "16.1", 3, id="different partial repeats"),
        pytest.param("DYS19", "15-16", "16", 1, id="a duplication"),
        pytest.param("DYS19,DYS390,DYS391", "14,24,10", "15,,11", 3, id="a blank rescales"),
        pytest.param("DYS19,DYS389I,DYS389II", "14,,29", "15,13,31", 3, id="389II without 389I"),
    ],
)
def test_genealogists_conventions(markers, one, other, steps):
    assert distances(f"{markers}\n{one}\n{other}").matrix.values.tolist() == [
        [0, steps],
        [steps, 0],
    ]


def test_chandlers_rates_have_the_mean_that_he_reports():
    assert np.mean(list(RATES.values())) == pytest.approx(0.00187, abs=5e-6)


@pytest.mark.parametrize(("scheme", "power"), [("1/rate", -1), ("equal", 0), ("rate", 1)])
def test_equals_scipys_weighted_city_block_distance(scheme, power):
    table = simulate_haplotypes((200, 100), seed=1)
    repeats = table.to_pandas()[list(RATES)].astype(int)
    repeats["DYS389II"] -= repeats["DYS389I"]
    weights = np.array(list(RATES.values())) ** power
    expected = squareform(pdist(repeats, "cityblock", w=weights / weights.mean()))
    values = WeightedDistances(table, scheme).matrix.values
    np.testing.assert_allclose(values, expected, rtol=1e-12)
    assert (values == values.T).all()


def test_blanks_in_a_large_table_equal_a_naive_sum():
    random = np.random.default_rng(0)
    frame = (
        simulate_haplotypes((300,))
        .to_pandas()[["DYS393", "DYS390", "DYS19", "DYS439"]]
        .astype(float)
    )
    frame.iloc[:, 1:] = frame.iloc[:, 1:].mask(random.random((300, 3)) < 0.3)
    result = distances(frame, "1/rate")
    terms = abs(frame.to_numpy()[:, None] - frame.to_numpy()) * result.weights.values
    np.testing.assert_allclose(result.matrix.values, 4 * np.nanmean(terms, axis=2))


def test_an_unknown_rate_is_the_mean_and_says_so():
    result = distances("ID,DYS19,DYS458\nA,14,16\nB,15,16", "1/rate")
    assert result.weights.rates == pytest.approx([0.00151, 0.00187], abs=5e-6)
    assert result.matrix.notes == (
        "With no known mutation rate, DYS458 takes the mean rate, 0.00187.",
    )


def test_the_users_own_rates():
    rates = {"dys394": 0.001, "DYS385": 0.004, "DYS458": 0.008, "DYS389II": 0.002}
    text = "DYS19,DYS385,DYS458,DYS389I,DYS389II\n14,11-14,16,13,29"
    assert distances(text, "rate", rates).weights.rates.tolist() == [
        *(0.001, 0.004, 0.004, 0.008, 0.00186, 0.002)
    ]


@pytest.mark.parametrize(
    ("weights", "rates", "message"),
    [
        ("inverse", None, 'one of "1/rate", "equal", "rate"'),
        ({"DYS19": 0.002}, None, "rates of your own as rates="),
        ("rate", {"DYS19": 0}, "rate of DYS19 is 0"),
        ("rate", {"origin": 0.1}, '"origin" is not the name of a marker'),
    ],
)
def test_wrong_weights_are_named(weights, rates, message):
    with pytest.raises(InputError, match=message):
        ystr("DYS19\n14", weights=weights, rates=rates)


def test_a_pair_with_nothing_to_compare_is_named():
    with pytest.raises(InputError, match='"B" and "C" have no marker in common'):
        _ = distances("ID,DYS19,DYS390\nA,14,24\nB,14,\nC,,24").matrix
