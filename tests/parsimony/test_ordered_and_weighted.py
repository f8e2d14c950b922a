"""Ordered, weighted and named characters, against trying every state at every ancestor."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from frames import assert_every_line_is_true
from parsimony.cases import all_topologies, brute_force, random_topology, random_tree
from shared_files import shared_file
from students import answer_rightly

import phylostep as ps
from phylostep.data.alignment import Character
from phylostep.methods.parsimony.bits import pack_informative
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.scorer import moves_within
from phylostep.trees.topology import as_tree, splits
from phylostep.views.frames import encode_frames
from phylostep.views.static import walk_html

CELLS = [*"0011223344", "?", "(01)", "(02)", "(14)", "(04)", "(123)", "(024)"]
VERTEBRATES = """#NEXUS
begin data; dimensions ntax=5 nchar=5; format datatype=standard symbols="012";
charstatelabels 1 jaws / absent present, 2 wings, 3 amniotic_egg / no yes,
    4 'heart <chambers>' / two three four, 5 hair / no yes;
matrix
lamprey 00000
shark   10000
frog    10010
lizard  101(12)0
mouse   10121
;
end;
begin assumptions; exset * x = 2; typeset * t = ord: 4; wtset * w = 3: jaws; end;
"""
TREE = "((lamprey,mouse),(shark,(frog,lizard)));"


def drawn(seed, taxa, sites=6):
    dice = random.Random(seed)
    rows = {f"t{n}": "".join(dice.choices(CELLS, k=sites)) for n in range(taxa)}
    data = ps.read_alignment(rows, kind="morphology")
    plain = tuple(map(int, data.states))
    orders = [(), plain, plain, tuple(dice.sample(range(7), len(plain)))]
    characters = [
        Character(ranks=dice.choice(orders), weight=dice.choice([1, 1, 2, 5])) for _ in range(sites)
    ]
    return replace(data, characters=tuple(characters))


def naive(tree, data, unordered=None):
    total = 0
    for site, each in enumerate(data.characters):
        costs = [[abs(a - b) for a in each.ranks] for b in each.ranks] or unordered
        column = replace(data, codes=data.codes[:, [site]], characters=())
        total += each.weight * brute_force(tree, column, costs)
    return total


@pytest.mark.parametrize("seed", range(25))
def test_a_given_tree(seed):
    data = drawn(seed, 6)
    tree = random_tree(data.labels, random.Random(seed))
    costs = 1.5 - 1.5 * np.eye(len(data.states))
    for run, expected in [
        (ps.fitch(tree, data), naive(tree, data)),
        (ps.sankoff(tree, data), naive(tree, data)),
        (ps.sankoff(tree, data, costs), naive(tree, data, costs)),
    ]:
        assert run.score == sum(run.tree.lengths[:-1]) == run.sites.score.sum() == expected
        if seed < 4:
            assert_every_line_is_true(run)


@pytest.mark.parametrize("seed", range(6))
def test_every_search(seed):
    data = drawn(seed, 5, 10)
    scores = {splits(t): naive(as_tree(t, data.labels), data) for t in all_topologies(5)}
    best = min(scores.values())
    for search in ("nni", "spr", "ratchet", "exact"):
        run = ps.parsimony(data, search, rounds=3)
        found = [splits(each) for each in run.steps.search.best.topologies]
        assert {scores[each] for each in found} == {run.score}
        assert {sum(tree.lengths[:-1]) for tree in run.trees} == {run.score}
    assert set(found) == {tree for tree, score in scores.items() if score == best}
    assert_every_line_is_true(run)


@pytest.mark.parametrize("seed", range(5))
def test_every_move_is_scored_as_its_tree_is(seed):
    data = drawn(seed, 8, 20)
    topology = random_topology(8, random.Random(seed))
    scorer = PackedScorer(pack_informative(SitePatterns.of(data)), topology)
    for moves in moves_within(scorer, None):
        for move in range(0, len(moves.extra), 3):
            tree = as_tree(moves.apply(topology, move), data.labels)
            assert scorer.score() + moves.extra[move] == ps.sankoff(tree, data).score


def test_bembidion_costs_what_its_own_settings_say():
    path = shared_file("alignments/bembidion.nex")
    data = ps.read_alignment(path)
    assert (data.n_ordered, data.heading(0)) == (83, "silver spots")
    assert data.key(4) == "0 = joined, 1 = isolated"
    found = ps.parsimony(replace(data, characters=()))
    assert ps.fitch(found, data).score == ps.sankoff(found, data).score > found.score


def test_steps_speak_of_characters_by_name():
    run = ps.fitch(TREE, VERTEBRATES)
    assert run.score == 3 * 1 + 2 + 3 + 1
    run.go_to_site("Amniotic egg")
    assert run.step.sentence.startswith("Now character 3 (amniotic egg), which is informative.")
    run.go_to_site(4)
    assert "It is ordered: from two to four is 2 steps." in run.step.sentence
    run.step_forward()
    assert "are 2 steps apart" in run.step.sentence
    assert "{two,three,four}" in run.step.sentence
    assert run.sites.character.to_dict() == {
        1: "jaws",
        3: "amniotic egg",
        4: "heart <chambers>",
        5: "hair",
    }
    assert set(run.ancestors()["jaws"]) == {"present"}
    assert "  1  jaws (weight 3): 0 = absent, 1 = present" in repr(run.alignment)
    assert "<th>heart &lt;chambers&gt;</th>" in walk_html(run.steps)
    with pytest.raises(ps.InputError, match=r"no character 2.*excludes"):
        run.go_to_site(2)


def test_distances_and_the_bootstrap_use_no_order_or_weights_unless_told_to_drop_them():
    for method in (ps.distances, ps.upgma, ps.bootstrap, ps.mds):
        with pytest.raises(ps.InputError, match=r'only parsimony can use.*read_as="unweighted"'):
            method(VERTEBRATES)
    run = ps.distances(VERTEBRATES, "differences", read_as="unweighted")
    assert run.matrix.to_pandas().loc["lamprey", "mouse"] == 4
    assert run.steps[1].sentence.endswith("of the 4 characters that can be compared: jaws.")
    resampled = ps.bootstrap(VERTEBRATES, 5, read_as="unweighted")
    for notes in (run.steps.notes, ps.upgma(run).steps.notes, resampled.steps.notes):
        assert any("were set aside" in note for note in notes)
    parts = encode_frames(resampled.steps, [1])["parts"].values()
    (panel,) = [part for part in parts if part.get("title") == "The resample"]
    names = run.alignment.characters
    assert [each["name"] for each in panel["characters"]] == [
        names[site].name for site in resampled.steps.result.first[0].sites
    ]


RUNS = {
    "fitch": lambda: ps.fitch(TREE, VERTEBRATES),
    "sankoff": lambda: ps.sankoff(TREE, VERTEBRATES),
    "parsimony": lambda: ps.parsimony(VERTEBRATES),
    "distances": lambda: ps.distances(VERTEBRATES, read_as="unweighted"),
}


@pytest.mark.parametrize("name", RUNS)
def test_characters_survive_saving_and_can_be_practised(name, tmp_path):
    run = RUNS[name]()
    run.save(tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["version"] == 2
    assert ps.load(tmp_path / "run.json").alignment.characters == run.alignment.characters
    run.save(tmp_path / "slide.svg")
    assert ">amniotic egg<" in (tmp_path / "slide.svg").read_text()
    practice = run.practice()
    answer_rightly(practice, 5)
    practice.save(tmp_path / "progress.json")
    resumed = ps.practice(name)
    resumed.restore(tmp_path / "progress.json")
    assert resumed.question.prompt == practice.question.prompt
    answer_rightly(resumed, random=random.Random(0))
    assert resumed.question is None


def test_sets_are_not_asked_for_where_they_are_not_enough():
    data = ps.read_alignment({"a": "(04)", "b": "1", "c": "4", "d": "4", "e": "(23)"})
    data = replace(data, characters=(Character(ranks=(0, 1, 2, 3, 4)),))
    run = ps.fitch("((((a,b),c),d),e);", data)
    assert run.score == naive(ps.read_tree("((((a,b),c),d),e);"), data)
    with pytest.raises(ps.InputError, match="Use sankoff"):
        run.practice()
