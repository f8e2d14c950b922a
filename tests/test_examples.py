import subprocess
import sys

import pytest
from browser.lab import SOURCE

import phylostep as ps
from phylostep.api.examples import FILES, Examples


def test_examples_are_listed_at_once_and_built_on_first_use():
    examples = Examples()
    assert {"carnivores", "simulated_haplotypes"} <= set(dir(examples))
    assert "simulated_haplotypes" in repr(examples)
    assert vars(examples) == {}
    assert examples.cities is examples.cities
    assert list(vars(examples)) == ["cities"]


def test_importing_builds_no_example():
    code = "import phylostep as ps; assert not vars(ps.examples)"
    assert subprocess.run([sys.executable, "-c", code], cwd=SOURCE).returncode == 0


def test_the_real_alignment_comes_with_its_licence():
    dna = ps.examples.mitochondrial_dna
    assert (len(dna), dna.n_sites) == (7, 232)
    licence = (FILES / "LICENSE.txt").read_text()
    assert all(words in licence for words in ("Felsenstein", "must retain", '"AS IS"'))


def test_city_distances_agree_with_the_haversine_formula():
    from numpy import radians
    from sklearn.metrics.pairwise import haversine_distances

    from phylostep.api.example_data.things import PLACES

    expected = 6371 * haversine_distances(radians(list(PLACES.values())))
    assert ps.examples.cities.values == pytest.approx(expected, abs=5)


@pytest.mark.parametrize("method", ["nj", "upgma", "distances"])
def test_simulated_submissions_can_be_marked_and_replace_nothing(method, tmp_path):
    homework = ps.problem_set(method, taxa=4, students=ps.examples.simulated_roster[:4], seed=1)
    ps.examples.simulate_submissions(homework, tmp_path)
    right, slipped, _, stopped = homework.grade(tmp_path).gradebook.Total
    assert right == 10 > slipped > stopped > 0
    with pytest.raises(ps.InputError, match="not empty"):
        ps.examples.simulate_submissions(homework, tmp_path)
