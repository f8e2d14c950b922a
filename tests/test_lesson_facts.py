"""What the lessons say is what their own figures show. Steps count from 1, as on screen."""

import re
from collections import Counter

import numpy as np
import pytest
from lessons import GUIDE, NAMES, prose, run_cells

import phylostep as ps
from phylostep.api.app import Selection


def lesson(number):
    """A check that phrases are in its prose, and then what its cells show."""
    name = NAMES[number]

    def says(*phrases):
        for phrase in phrases:
            assert re.sub(r"(?<= )-(?=\d)", "−", phrase) in prose(name)

    return says, *run_cells(name)


def at(run, step):
    run.go_to(step - 1)
    return run.step


def number(run, step, *name):
    return float(at(run, step).number(*name).value)


def joins(run):
    return run.joins[["left", "right"]].to_numpy().tolist()


def is_tree(run, newick):
    return ps.compare(run, newick).robinson_foulds == 0


def test_start_page():
    says, upgma = lesson(0)
    heights = upgma.joins.set_index("left").left_length
    assert (joins(upgma)[0], joins(upgma)[2]) == (["a", "b"], ["c", "d"])
    says(f"a height of {heights.a:g}", f"At {heights.c:g},", f"3 / {len(upgma.steps)}")


def test_distances():
    says, excerpt, plain, corrected, _ = lesson(1)
    human, chimp = (excerpt.alignment.sequences[name] for name in ("Human", "Chimp"))
    assert [site for site in range(1, 11) if human[site - 1] != chimp[site - 1]] == [8]
    assert Counter(excerpt.matrix.values[np.triu_indices(4, 1)]) == {0.1: 1, 0.3: 2, 0.4: 3}
    p, d = (run.matrix.to_pandas()["Human"] for run in (plain, corrected))
    says(
        f"differ at {p.Mouse * 232:.0f} of the {plain.alignment.n_sites} sites",
        f"There are {len(plain.steps) - 2} pairs",
        f"from about {p.Mouse:.2f} to {d.Mouse:.2f}",
        f"from {p.Chimp:.2f} to {d.Chimp:.2f}",
    )


def test_upgma_and_wpgma():
    says, upgma, wpgma, truth, amphibians, _ = lesson(2)
    assert joins(upgma) == joins(wpgma) == [["A", "B"], ["D", "E"], ["C", "Y"], ["Z", "X"]]
    assert upgma.joins.left_length[:2].tolist() == [10, 15]
    says(
        f"their average, {number(upgma, 4, 'd', 'Z', 'C'):g}",
        f"the cluster is {number(upgma, 7, 'd', 'Z', 'Y'):g} from Z",
        f"or about {number(upgma, 10, 'd', 'Z', 'X'):.2f}",
        f"/ 2 = {number(wpgma, 10, 'd', 'Z', 'X'):g}",
    )
    assert truth.distances().equals(amphibians.matrix.to_pandas())
    assert joins(amphibians)[0] == ["frog", "newt"]


def test_neighbor_joining():
    says, four, amphibians, mammals, words, languages, cities, _ = lesson(3)
    says(
        f"B's is {number(four, 2, 'r', 'B'):g} and A's is {number(four, 2, 'r', 'A'):g}",
        "branches are {:g} for A and {:g} for B".format(*four.joins.iloc[0, -2:]),
        f"**{at(four, 4).options[0].label}**",
        *(f"a divergence of {number(amphibians, 2, 'r', each):g}," for each in ("frog", "newt")),
        f"the toad has {number(amphibians, 2, 'r', 'toad'):g}.",
        f"7 − 9 − 14 = {number(amphibians, 4, 'D', 'frog', 'toad'):g}",
        f"3 − 9 − 9 = {number(amphibians, 4, 'D', 'frog', 'newt'):g}",
        f"closest, at {mammals.matrix.to_pandas().seal.sea_lion:g}.",
        f"English is {(words.English.str[0] != words.Dutch.str[0]).sum()} from Dutch",
        f"about {cities.tree.distances().London.Berlin:,.0f} km along",
        f"are {cities.matrix.to_pandas().London.Berlin:g} km apart",
    )
    assert is_tree(four.choose("C", "D"), four)
    assert is_tree(amphibians, "((frog,toad),(newt,olm));")
    assert ":-" in amphibians.choose("frog", "newt").tree.to_newick()
    assert joins(mammals)[:2] == [["cat", "monkey"], ["seal", "sea_lion"]]
    assert words.English[words.English.str[0] != words.Danish.str[0]].tolist() == ["one", "eight"]
    assert is_tree(languages, "((English,Danish),(Dutch,German),(Spanish,(French,Italian)));")
    assert "London–Berlin" in cities.steps[-2].sentence


def test_additivity_ties_and_negative_branches():
    says, additive, near, tied, negative, tutor = lesson(4)
    assert additive.holds
    assert not near.holds
    for check in (additive, near):
        says("sums are {}, {} and {}".format(*(each.value for each in at(check, 2).featured)))
    assert len(at(tied, 4).options) == 3
    says(f"**{tied.step.options[0].label}**")
    other = tied.choose("A", "C")
    assert is_tree(tied, "((A,B),(C,D));")
    assert is_tree(other, "((A,C),(B,D));")
    assert {np.abs(run.residuals.to_numpy()).max() for run in (tied, other)} == {0.25}
    says(f"a branch of {number(negative, 5, 'd', 'A', 'Z'):g}")
    mended = negative.matrix.changed(1, 2, 6).changed(1, 3, 7)
    assert ps.neighbor_joining(mended).joins.left_length[0] == 0
    assert sum(each < 0 for each in tutor._progress.tutor.exercise.walk.tree.lengths[:-1]) == 1


def test_disagreement_rooting_and_the_bootstrap():
    says, both, by_outgroup, by_midpoint, real, misled, _ = lesson(5)
    assert set(both.only_in_first) == {frozenset("AB"), frozenset("CD")}
    for rooted in (by_outgroup, by_midpoint):
        shape = re.sub(r":[\d.]+", "", rooted.tree.to_newick())
        assert shape == "((Bovine,Mouse),(Gibbon,(Orang,(Gorilla,(Chimp,Human)))));"
    assert "between Bovine and Chimp" in at(by_midpoint, 2).sentence
    support = dict(real.support.to_numpy())
    assert min(support, key=support.get) == ("Bovine", "Mouse", "Gibbon")
    says(
        f"their support is {support['Chimp', 'Human']:g}",
        f"weakest branch has {min(support.values()):g}",
        f"A full {dict(misled.support.to_numpy())['A', 'C']:g}",
    )


def test_parsimony():
    says, first, rival, sankoff, mammals, stuck, _ = lesson(6)
    assert first.sites.index[first.sites.informative].tolist() == [3, 5]
    assert [run.sites.iloc[[1, 2, 4], 0].tolist() for run in (first, rival)] == [
        [1, 1, 1],
        [1, 2, 2],
    ]
    wider = ps.parsimony(ps.examples.local_optimum, search="spr")
    says(
        f"this tree scores {first.score}",
        f"This tree scores {rival.score}",
        f"1 + 2.5 + 2.5 = {sankoff.score:g}",
        f"a score of {mammals.score}",
        f"stops at {stuck.score} changes, though a tree with {wider.score} exists",
    )
    assert "A and C tie" in at(sankoff, 7).sentence
    assert at(stuck, 12).title == "Stuck in a local optimum"
    distances = ps.distances(ps.examples.mitochondrial_dna, model="jc69")
    assert is_tree(mammals, ps.neighbor_joining(distances))


def test_y_str():
    says, cities, farthest, men, _ = lesson(7)
    assert re.search(r"930 apart, and drawn 93(3\.[5-9]|4\.[0-4])", cities.steps[-1].sentence)
    counts = []
    for a in (0.75, 0.5, 0.9):
        farthest.set(a=a)
        counts.append(farthest.clusters.nunique())
    sizes, weights = men.clusters.value_counts(), men.weights.weight
    says(
        f"stress is only {cities.stress:.3f}",
        "{} clusters become {}, because".format(*counts),
        f"0.9 and there are {counts[2]}",
        f"{weights.idxmax()} weighs about {weights.max():.0f}",
        f"{weights.idxmin()} about {weights.min():.2f}",
        f"as much as {weights.max() / weights.min():.0f} at",
        f"clusters of {sizes[1]}, {sizes[2]} and {sizes[3]} men, and {sizes[-1]} men are noise",
    )
    assert [at(men, step).title for step in (2, 21)] == ["Weights", "The clusters"]
    lineages = men.haplotypes.to_pandas().lineage[men.clusters > 0].groupby(men.clusters)
    assert sum((each != each.mode()[0]).sum() for _, each in lineages) == 1


def test_your_own_data():
    (fruit,) = re.findall(r"```text\n(.*?)```", prose(NAMES[8]), re.S)
    tree = ps.neighbor_joining(fruit).tree
    assert tree.to_newick() == "((apple:1,pear:1):4,plum:1,cherry:2);"
    choices = re.findall(r"^\|.*?\| (.*?) \|", prose(NAMES[8]), re.M)[1:]
    assert len(choices) == 5
    menus = Selection().menus()
    links = {f"**+ {link['title']}**" for link in menus["links"]}
    assert set(choices) <= {*menus["tools"], *links}


@pytest.mark.filterwarnings("ignore:Implicitly cleaning up")
def test_the_instructors_guide():
    says, _, gradebook, *_ = lesson(NAMES.index(GUIDE))
    assert Counter(gradebook.Total.astype(object).fillna(gradebook.Status)) == {
        10: 5,
        9.79: 3,
        5: 2,
        "blank": 1,
        "missing": 1,
    }
    assert gradebook.index[gradebook.Total == 9.79].tolist() == [f"Student {n}" for n in (2, 5, 8)]
    says("leaves 9.79 of 10", "Students 2, 5 and 8")
