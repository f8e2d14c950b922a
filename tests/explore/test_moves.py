"""Moving a tree about, from Python and as the page asks for it."""

from random import Random

import numpy as np
import pytest
from random_trees import caterpillar, clades_of, random_newick
from talking import Page, tell_stepper

import phylostep as ps
from phylostep.exports.downloads import downloads

VERTEBRATES = ps.examples.vertebrate_tree
LABELLED = "(((a:1,b:2)AB/90:3,c:4)ABC/80:1,(d:2,e:2)DE/70:2);"


def after(newick, move, *names):
    run = ps.explore(newick)
    getattr(run, move)(*names)
    return run


def splits_of(tree, without=frozenset()):
    tips = frozenset(tree.labels) - without
    sides = {frozenset([clade & tips, tips - clade]) for clade in clades_of(tree)}
    return {pair for pair in sides if min(map(len, pair)) > 1}


def ids_of(run):
    panel = run.step.panels[0]
    tree = panel.tree
    return {panel.ids[node]: node for node in range(len(tree.parents))}


def paths(tree):
    return tree.distances().sort_index().sort_index(axis=1).to_numpy()


@pytest.mark.parametrize(
    ("move", "names", "newick", "words"),
    [
        ("rotate", ["a", "c"], "((c:4,(a:1,b:2)AB/90:3)ABC/80:1,(d:2,e:2)DE/70:2);", "same tree"),
        ("reroot", ["c"], "(c:2,((a:1,b:2)AB/90:3,(d:2,e:2)DE/70:3):2);", '"ABC" is no longer'),
        ("collapse", ["AB"], "((a:1,b:2,c:4)ABC/80:1,(d:2,e:2)DE/70:2);", "Its length, 3, is gone"),
        ("move", ["c", "a"], "(((a,c),b)ABC/80,(d,e)DE/70);", 'No clade has the name "AB"'),
        ("move", ["c", ["a", "e"]], "(((a,b)AB/90,(d,e)DE/70),c);", "lengths were those of"),
    ],
)
def test_labels_and_lengths_stay_true_or_go_with_a_word(move, names, newick, words):
    run = after(LABELLED, move, *names)
    assert run.tree.to_newick() == newick
    assert words in run.step.sentence


@pytest.mark.parametrize("seed", range(40))
def test_any_move_changes_only_what_it_should(seed):
    chance = Random(seed)
    run = ps.explore(random_newick(chance, chance.randint(4, 9)))
    for kind in [*chance.choices(["rotate", "move", "move", "collapse"], k=6), "reroot"]:
        before, ids = run.tree, ids_of(run)
        groups = [*clades_of(before), *(frozenset([tip]) for tip in before.labels)]
        one, other = chance.sample(groups, 2)
        try:
            getattr(run, kind)(sorted(one), *([sorted(other)] if kind == "move" else []))
        except ps.InputError:
            assert run.tree.to_newick() == before.to_newick()
            continue
        now, old, new = run.tree, set(clades_of(before)), set(clades_of(run.tree))
        assert len(ids_of(run)) == len(now.parents) and len(set(ids_of(run)) - set(ids)) <= 1
        assert all(len(below) != 1 for below in now.children)
        assert now.rooted or len(now.children[-1]) > 2
        if kind == "rotate":
            assert old == new and now.labels != before.labels
        elif kind == "collapse":
            assert new == old - {one} != old
        elif kind == "reroot":
            assert now.rooted and (one in new or len(one) == 1)
            assert splits_of(now) == splits_of(before)
            assert None in before.lengths[:-1] or np.allclose(paths(now), paths(before))
        else:
            moved = frozenset(now.labels) - one if other < one else one
            assert splits_of(now, moved) == splits_of(before, moved)
            rest = frozenset(now.labels) - moved - other
            assert moved | other in new or (not now.rooted and (rest in new or len(rest) == 1))


def test_rerooting_moves_the_tips_as_little_as_it_can():
    assert after("(a,(b,(c,(d,e))));", "reroot", "e").tree.to_newick() == "((((a,b),c),d),e);"
    assert after("(a,(b,(c,(d,e))));", "reroot", "b").tree.to_newick() == "(b,(a,(c,(d,e))));"


def test_an_unrooted_tree_can_be_cut_from_either_side():
    run = after("(a,b,(c,(d,(e,f))));", "move", ["a", "b"], "f")
    assert splits_of(run.tree) == splits_of(ps.read_tree("((c,d),e,(f,(a,b)));"))
    assert "We cut off (a and b) and join it to the branch to f" in run.step.sentence


@pytest.mark.parametrize(
    ("move", "names", "words"),
    [
        ("rotate", ["frog"], "Name two tips"),
        ("rotate", [], "at least one tip"),
        ("rotate", ["frog", "toad"], "toad"),
        ("reroot", ["lamprey"], "already"),
        ("reroot", ["bat", "pigeon"], "No one branch parts"),
        ("collapse", ["frog"], "between two forks"),
        ("move", ["bat", "mouse"], "already"),
        ("move", [["bat", "pigeon"], "lizard"], "part of itself"),
        ("move", ["bat", []], "at least one tip"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(move, names, words):
    with pytest.raises(ps.InputError, match=words):
        after(VERTEBRATES, move, *names)


def test_the_tree_and_its_files_follow_undo_and_a_new_move_replaces_later_ones(tmp_path):
    run = after("(a,(b,(c,d)));", "rotate", "c", "d")
    run.move("a", beside="b")
    run.step_back()
    run.save(tmp_path / "now.nwk")
    newick = next(each for each in downloads(run.steps, 1) if each.name.endswith(".nwk"))
    assert run.tree.to_newick() == (tmp_path / "now.nwk").read_text().strip() == "(a,(b,(d,c)));"
    assert newick.content().strip() == b"(a,(b,(d,c)));"
    run.collapse("c", "d")
    assert [step.title for step in run.steps] == ["The tree", "Rotate", "Collapse"]


def test_clicked_tips_make_one_step_and_lose_no_later_move():
    run = after(VERTEBRATES, "reroot", "mouse")
    run.go_to(0)
    page = Page(run.conversation())
    for tips in (["mouse"], ["mouse", "bat"]):
        choice = {"kind": "pick", "tips": tips, "onto": []}
        tell_stepper(page, type="choose", position=run.position, choice=choice)
    assert (page.state["position"], len(run.steps), run.group.kind) == (1, 3, "clade")
    run.step_forward()
    assert run.group.kind == "paraphyletic"


@pytest.mark.parametrize(
    ("newick", "tips", "kind", "left_out"),
    [
        (VERTEBRATES, "lizard crocodile pigeon", "clade", ""),
        (VERTEBRATES, "lizard crocodile", "paraphyletic", "pigeon"),
        (VERTEBRATES, "frog lizard crocodile", "paraphyletic", "mouse bat pigeon"),
        (VERTEBRATES, "mouse bat pigeon", "polyphyletic", "lizard crocodile"),
        (VERTEBRATES, "bat pigeon", "polyphyletic", "mouse lizard crocodile"),
        ("((a,b,c),d);", "a b", "unresolved", "c"),
        ("(a,b,(c,d));", "c d", "unrooted", ""),
    ],
)
def test_textbook_groups(newick, tips, kind, left_out):
    group = after(newick, "pick", tips.split()).group
    assert group == (kind, tuple(tips.split()), tuple(left_out.split()))


def test_brackets_without_a_fork_are_dropped_with_a_word():
    run = ps.explore("(((a:1)X:1,b:1):1,c:1);")
    assert run.tree.to_newick() == "((a:2,b:1):1,c:1);"
    assert '"X"' in " ".join(run.steps.notes)


def test_tips_must_differ_in_name():
    with pytest.raises(ps.InputError, match='called "a"'):
        ps.explore("((a,a),b);")


def test_the_limits():
    names = [f"t{tip}" for tip in range(101)]
    assert after(caterpillar(names[:100]), "reroot", "t0").tree.labels[0] == "t0"
    with pytest.raises(ps.InputError, match="2 to 100 tips"):
        ps.explore(caterpillar(names))
    with pytest.raises(ps.InputError, match="up to 2,000 sites"):
        ps.explore(caterpillar(names[:100]), dict.fromkeys(names, "A" * 2001))
