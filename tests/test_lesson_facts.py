"""What the lessons say is what their own figures show. Steps count from 1, as on screen."""

import re
from collections import Counter

import numpy as np
import pytest
from lessons import GUIDE, NUMBERED, prose, run_cells

import phylostep as ps
from phylostep.api.app import Selection


def lesson(number):
    """A check that phrases are in its prose, and then what its cells show."""
    name = NUMBERED.get(number, number)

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
    says, upgma = lesson("00")
    heights = upgma.joins.set_index("left").left_length
    assert (joins(upgma)[0], joins(upgma)[2]) == (["a", "b"], ["c", "d"])
    says(f"a height of {heights.a:g}", f"At {heights.c:g},", f"3 / {len(upgma.steps)}")


def at_each_step(run, look):
    return [(at(run, step), look(run))[1] for step in range(1, len(run.steps) + 1)]


def test_reading_trees():
    says, pairs, turned, groups, rerooted, traits, own_hunt, hunt, _ = lesson("00a")
    below = at_each_step(pairs, lambda run: run.group and {*run.group.tips, *run.group.left_out})
    frog_salmon, frog_mouse, crocodile_lizard, crocodile_pigeon = below[1:]
    assert frog_salmon - frog_mouse == {"salmon"}
    assert crocodile_lizard - crocodile_pigeon == {"lizard"}
    assert crocodile_pigeon == {"crocodile", "pigeon"}
    assert len(pairs.tree.labels) == 9

    drawings = at_each_step(turned, lambda run: run.tree.to_newick())
    assert len(drawings) == 4
    assert "(lizard,(crocodile,pigeon))" in drawings[0]
    assert drawings[-1] == "(salmon,(((pigeon,crocodile),lizard),frog));"

    kinds = at_each_step(groups, lambda run: run.group and run.group.kind)
    assert kinds[1:] == ["clade", "paraphyletic", "polyphyletic"]
    groups.pick("lamprey", "shark", "salmon")
    assert groups.group.kind == "paraphyletic"

    at(rerooted, 2)
    assert rerooted.tree.to_newick() == "(((salmon,frog),pigeon),mouse);"

    changes = traits.changes
    of_kind = changes.groupby("kind").character.agg(set)
    assert (of_kind["homoplasy"], of_kind["unique"]) == ({"wings", "warm blood"}, {"feathers"})
    says(
        "The frog has {}, a {} and {}.".format(
            *changes.character[["frog" in tips for tips in changes.tips]]
        ),
        f"{changes.character.nunique()} characters, two of them twice, make {traits.score}",
    )

    assert own_hunt.tree.to_newick() == hunt.tree.to_newick()
    scores = at_each_step(hunt, lambda run: run.score)
    says(*map(str.format, ("It scores {}.", "crocodile gives {}.", "salmon gives {},"), scores))
    first, second, third = at_each_step(hunt, lambda run: Counter(run.changes.character))
    assert set(second - first) == {"wings", "warm blood"}
    assert set(first - second) == {"hair", "milk", "beta-keratin", "gizzard"}
    assert set(second - third) == {"bony skeleton"}
    assert "This is a shortest tree" in hunt.step.sentence
    assert is_tree(hunt.tree, traits.tree)


def test_distances():
    says, excerpt, plain, corrected, apes, _ = lesson("01")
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

    def chimp(*model, **alpha):
        return ps.distances(apes.alignment, *model, **alpha).matrix.to_pandas().Human.Chimp

    says(
        f"from {apes.matrix.to_pandas().Human.Chimp:.2f} to {chimp('k2p+g'):.2f}",
        f"f84 gives {chimp('f84'):.2f} and tn93 gives {chimp('tn93'):.2f}",
    )
    assert chimp("k2p", alpha=0.3) > chimp("k2p", alpha=1) > chimp("k2p")
    assert Counter("".join(apes.alignment.sequences.values()))["G"] < 0.05 * 3 * 232
    for model in ("f84", "tn93"):
        with pytest.raises(ps.InputError, match="would be infinite"):
            ps.distances(plain.alignment, model)


def test_upgma_and_wpgma():
    says, upgma, wpgma, truth, amphibians, _ = lesson("02")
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
    says, four, amphibians, mammals, words, languages, cities, _ = lesson("03")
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
    says, additive, near, tied, negative, tutor = lesson("04")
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


def test_fitting_trees():
    says, built, friends, shortest, _ = lesson("04a")
    d, right = built.matrix.to_pandas(), "((A,B),C,D);"
    says(
        f"D is {d.D.A:g} from A and {d.D.C:g} from C, while A and C are {d.A.C:g} apart",
        f"half of that is {built.limb_lengths['D']:g}.",
        f"the sum of squares is {friends.sum_of_squares:g}.",
        f"the total falls to {shortest.length:g}.",
    )
    assert at(built, 2).title == "The limb of D"
    assert built.tree.distances().loc[d.index, d.columns].equals(d)
    misses = np.abs(friends.residuals.to_numpy()[np.triu_indices(4, 1)])
    assert Counter(misses) == {1: 4, 0: 2}
    assert "there remains −1." in at(friends, 7).sentence
    titles = [at(friends, step).title for step in (10, 11)]
    assert titles == ["The sum of squares", "What if a length changes?"]
    assert ps.least_squares(right, built.matrix).sum_of_squares == 0
    assert "from 16 to 15" in at(shortest, 4).sentence
    assert is_tree(built, right)
    assert is_tree(shortest, right)


def test_disagreement_rooting_and_the_bootstrap():
    says, both, by_outgroup, by_midpoint, real, misled, _ = lesson("05")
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
    says, first, rival, sankoff, mammals, stuck, _ = lesson("06")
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


def test_branch_and_bound():
    says, ten, search, _ = lesson("06a")
    five, six, twenty = (ps.count_trees(taxa).unrooted for taxa in (5, 6, 20))
    years = twenty / 10**6 / (365.25 * 24 * 3600)
    says(
        f"3 × 5 = {five}, and six have 15 × 7 = {six}",
        f"ten have {ten.unrooted:,}",
        f"about {years / 10**6:.0f} million years",
        f"none beats {search.score}",
    )
    for step, shown, said in [
        (13, "scores 11: that is the bound", "a bound of 11"),
        (17, "scores 10, which beats 11", "at step 17 the bound falls to 10"),
        (28, "spared 35 complete trees", "5 × 7 = 35"),
        (29, "105 complete ones, and was spared the other 56", "56 of the 105"),
    ]:
        assert shown in at(search, step).sentence
        says(said)


def test_many_trees():
    says, majority, support, _ = lesson("06b")
    found = dict(majority.table[["group", "trees"]].to_numpy())
    says(
        f"a clade in {found['Chimp', 'Bonobo']:g} of the 4 trees",
        f"a clade in {found['Human', 'Gorilla']:g}.",
    )
    assert [at(majority, step).stage for step in (2, 5)] == ["Tree 1 of 4", "Tree 4 of 4"]
    strict = ps.consensus(ps.examples.ape_gene_trees, rule="strict")
    assert "(Human,(Chimp,Bonobo)75,Gorilla)" in majority.tree.to_newick()
    assert strict.tree.to_newick() == "((Human,Chimp,Bonobo,Gorilla)100,Orangutan,Gibbon);"
    joined = ps.bootstrap(ps.examples.mitochondrial_dna, model="jc69")
    for run, words in (joined, "a support of"), (support, "it gives only"):
        says(f"{words} {dict(run.support.to_numpy())['Chimp', 'Human']:g}.")


def test_likelihood():
    says, model, apes, search, choice, compared, _ = lesson("06c")
    assert "it ends as A with probability 0.753" in at(model, 6).sentence
    says("the chance is still 0.753")
    assert [at(apes, step).stage for step in (3, 5, 11, 12)] == [
        "Two sequences",
        "Site 1 of 3",
        "Site 1 of 3",
        "Site 2 of 3",
    ]
    shorter = ps.likelihood("((Human:0,Chimp:0.1):0.1,Gorilla:0.2);", apes.alignment)
    says(f"from {apes.log_likelihood:.3f} to {shorter.log_likelihood:.3f} when")
    first = number(search, 2, "ln L", "first tree")
    says(f"from {first:.2f} to {search.log_likelihood:.2f},")
    assert is_tree(search, ps.parsimony(search.alignment))
    gains = choice.table.loc[["jc69", "hky", "gtr"]].diff()
    assert choice.best == choice.table.AIC.idxmin() == "hky"
    assert list(gains.parameters[1:]) == [4, 4]
    says(f"by {gains.log_likelihood.hky:.0f}, for 4", f"only {gains.log_likelihood.gtr:.1f}, for")
    dna = ps.examples.simulated_long_branches
    assert is_tree(ps.parsimony(dna), "((fast_1,fast_2),slow_1,slow_2);")
    assert is_tree(ps.maximum_likelihood(dna, "jc69"), ps.examples.tree_with_long_branches)
    assert compared.robinson_foulds == 2


def test_bayesian_inference():
    says, apes, mammals, misled, _ = lesson("06d")
    says(f"Chimp gets {number(apes, 5, 'posterior', '1'):.3f}.")
    assert [at(apes, step).title for step in (6, 7)] == ["Another prior", "A walk among trees"]
    assert is_tree(apes, "((Human,Chimp),Gorilla,Orang);")
    says(f"Chimp {at(apes, len(apes.steps)).featured[0].value:.1f}%")
    last = len(mammals.steps)
    assert not mammals.converged
    assert "so they agree" in at(mammals, last - 2).sentence
    assert "our 152 are worth fewer" in at(mammals, last - 1).sentence
    says(f"Its 152 trees are worth only about {mammals.step.featured[0].value:.0f} ")
    assert number(misled, 5, "posterior", "2") > 0.99
    dna = misled.steps.recipe.inputs["alignment"]
    assert dna.labels[::2] == ("fast_1", "fast_2")
    fair = ps.bayesian(dna, "jc69+g", alpha=0.2, rounds=100)
    says(f"leads, with {number(fair, 5, 'posterior', '1'):.2f}.")


def test_alignment():
    says, words, dna, insects, apes, rooted, _ = lesson("07a")
    assert list(words.alignment.sequences.values()) == ["CA-T", "CART"]
    says(f"1 + 1 − 1 + 1 = {words.score:g}.", f"and scores {dna.score:g}.")
    assert [at(words, step).title for step in (4, 16)] == ["Fill F(1,1)", "The best score"]
    assert "".join(dna.alignment.sequences.values()).count("-") == 2
    assert "There are 3 alignments" in dna.steps[-1].sentence
    dna.set(gap=-2)
    assert "-" not in "".join(dna.alignment.sequences.values())
    says(f"for a score of {dna.score:g}.", "3 alignments tied")

    assert at(insects, 4).title == "ant and wasp"
    assert "1 new gap" in at(insects, 5).sentence
    assert insects.alignment.sequences["ant"].count("-") == 1

    assert '"Gorilla" was on the opposite strand' in at(apes, 1).sentence
    rows = apes.alignment.sequences.values()
    inside = sum(row.strip("-").count("-") for row in rows)
    assert inside < 0.15 * "".join(rows).count("-")
    newick = rooted.tree.to_newick()
    assert re.sub(r":[\d.]+", "", newick) == "(Gibbon,(Orang,(Gorilla,(Chimp,Human))));"
    assert min(map(float, re.findall(r"\):([\d.]+)", newick))) < 0.005


def test_y_str():
    says, cities, farthest, men, _ = lesson("07")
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
    (fruit,) = re.findall(r"```text\n(.*?)```", prose(NUMBERED["08"]), re.S)
    tree = ps.neighbor_joining(fruit).tree
    assert tree.to_newick() == "((apple:1,pear:1):4,plum:1,cherry:2);"
    choices = re.findall(r"^\|.*?\| (.*?) \|", prose(NUMBERED["08"]), re.M)[1:]
    assert len(choices) == 5
    menus = Selection().menus()
    links = {f"**+ {link['title']}**" for link in menus["links"]}
    assert set(choices) <= {*menus["tools"], *links}


@pytest.mark.filterwarnings("ignore:Implicitly cleaning up")
def test_the_instructors_guide():
    says, _, gradebook, *_ = lesson(GUIDE)
    assert Counter(gradebook.Total.astype(object).fillna(gradebook.Status)) == {
        10: 5,
        9.79: 3,
        5: 2,
        "blank": 1,
        "missing": 1,
    }
    assert gradebook.index[gradebook.Total == 9.79].tolist() == [f"Student {n}" for n in (2, 5, 8)]
    says("leaves 9.79 of 10", "Students 2, 5 and 8")
