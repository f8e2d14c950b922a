import json
from pathlib import Path
from random import Random

import dendropy
import pytest
from frames import assert_every_line_is_true
from students import answer_rightly

import phylostep as ps
from phylostep.teaching.simulated import random_shape
from phylostep.teaching.subjects import exercise_of
from phylostep.trees.splits import groups_by_branch

APES = ps.examples.ape_gene_trees
FROM_APE = json.loads((Path(__file__).parents[1] / "ape/consensus.json").read_text())


def groups(tree):
    """Each by its names, a split by the side without the first name, with its label."""
    tree = tree.with_tips(tuple(sorted(tree.labels)))
    return {
        frozenset(name for tip, name in enumerate(tree.labels) if group >> tip & 1): tree.label(at)
        for at, group in groups_by_branch(tree).items()
    }


def shares(tree, scale=1):
    found = groups(tree).items()
    return {group: pytest.approx(scale * float(label), abs=0.051) for group, label in found}


def per_cents(run):
    return {group: float(label) for group, label in groups(run.tree).items()}


@pytest.mark.parametrize("rule", ["strict", "majority"])
@pytest.mark.parametrize("case", FROM_APE, ids=["rooted", "unrooted"])
def test_it_agrees_with_ape(case, rule):
    run = ps.consensus(case["trees"], rule)
    theirs = ps.read_tree(("[&R]" if run.tree.rooted else "[&U]") + case[rule])
    assert per_cents(run) == shares(theirs, 100) != {}


def similar_trees(seed, rooted, weighted):
    random, labels = Random(seed), tuple("abcdefgh")
    usual = [random_shape(random, labels, 2 if rooted else 3) for _ in range(4)]
    newicks = [ps.read_trees([tree])[0].to_newick() for tree in usual]
    for newick in random.choices(newicks, [6, 2, 1, 1], k=11):
        a, b = random.sample(labels, 2) if random.random() < 0.4 else "aa"
        weight = f"[&W {random.uniform(0.5, 1):.5f}]" if weighted else ""
        mark = "[&R]" if rooted else "[&U]"
        yield mark + weight + newick.translate(str.maketrans(a + b, b + a))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rooted", [False, True])
@pytest.mark.parametrize(
    ("rule", "least", "weighted"),
    [
        ("strict", 1, False),
        ("majority", 0.5, False),
        ("majority", 0.5, True),
        ("extended", 0, True),
    ],
)
def test_it_agrees_with_dendropy(seed, rooted, rule, least, weighted):
    text = "\n".join(similar_trees(seed, rooted, weighted))
    trees = dendropy.TreeList.get(data=text, schema="newick", store_tree_weights=True)
    theirs = trees.consensus(least, use_tree_weights=True, set_support_as_node_label=True)
    written = theirs.as_string("newick", suppress_annotations=True, suppress_edge_lengths=True)
    run = ps.consensus(text, rule)
    assert run.tree.rooted == rooted
    assert per_cents(run) == shares(ps.read_tree(written), 100)


def test_the_three_rules_on_the_example():
    assert [ps.consensus(APES, rule).tree.to_newick() for rule in ("strict", "majority")] == [
        "((Human,Chimp,Bonobo,Gorilla)100,Orangutan,Gibbon);",
        "(((Human,(Chimp,Bonobo)75,Gorilla)100,Orangutan)75,Gibbon);",
    ]
    run = ps.consensus(APES)
    assert "Exactly half is not enough" in run.steps[-2].sentence
    run.go_to(-1)
    run.rule = "extended"
    assert run.step.title == "The consensus"
    assert run.table.values.tolist()[3:5] == [
        [("Human", "Chimp", "Bonobo"), 2, 50, True],
        [("Human", "Gorilla"), 2, 50, False],
    ]
    assert "puts Human with Gorilla and not Chimp" in run.steps[-2].sentence


def test_a_tie_is_shown_taken_and_taken_back(tmp_path):
    run = ps.consensus(APES, "extended")
    run.go_to(next(at for at, step in enumerate(run.steps) if step.options))
    assert [each.label for each in run.step.options] == ["Keep Human and Gorilla instead"]
    assert "A tie decided 1 branch" in repr(run.tree)
    other = run.choose("gorilla", "human")
    assert "(Human,Gorilla)50" in other.tree.to_newick()
    other.save(tmp_path / "run.json")
    assert ps.load(tmp_path / "run.json").tree.to_newick() == other.tree.to_newick()
    assert other.choose("Human", "Chimp", "Bonobo").steps.recipe == run.steps.recipe
    with pytest.raises(ps.InputError, match=r"You can keep \(Human and Gorilla\)"):
        run.choose("Human", "Chimp")
    with pytest.raises(ps.InputError, match="no tie"):
        run.with_choices(taken=[[0, 4]])


def test_roots_count_only_if_all_trees_have_one():
    rooted = ["((a,b),(c,d));", "(a,(b,(c,d)));", "(((a,b),c),d);"]
    assert ps.consensus(rooted).tree.to_newick() == "((a,b)66.7,(c,d)66.7);"
    assert "clades are counted" in ps.consensus(rooted).steps.notes[-1]
    for run in (ps.consensus(rooted, by="splits"), ps.consensus([*rooted, "(a,b,(c,d));"])):
        assert run.tree.to_newick() == "(a,b,(c,d)100);"
        assert "root is ignored in 3 trees" in run.steps.notes[-1]


def test_a_label_is_never_rounded_to_all_or_half():
    trees = "[&W 9999] ((a,b),c,d); ((a,c),b,d);", "[&W 1.001] ((a,b),c,d); ((a,c),b,d);"
    assert [ps.consensus(each).tree.inner_labels[0][:5] for each in trees] == ["99.99", "50.02"]


def test_the_first_trees_can_be_left_out():
    assert per_cents(ps.consensus(APES, burn_in=2)) == per_cents(ps.consensus(APES[2:]))
    with pytest.raises(ps.InputError, match="leaves none of the 4 trees"):
        ps.consensus(APES, burn_in=4)


def test_it_agrees_with_a_search_and_a_bootstrap(tmp_path):
    search = ps.parsimony(ps.examples.lakshman_five_sequences)
    strict = ps.consensus(search, "strict")
    assert groups(strict.tree).keys() == groups(search.consensus).keys()
    support = ps.bootstrap(strict, 40)
    assert groups(support.tree).items() <= groups(ps.bootstrap(search, 40).tree).items()
    assert groups(support.tree).keys() == groups(strict.tree).keys()
    assert not support.steps[0].panels[1].tree.inner_labels
    table = ps.consensus(support).table
    assert set(map(tuple, support.support.values)) <= set(
        zip(table.group, table.per_cent, strict=True)
    )


@pytest.mark.parametrize("rule", ["strict", "majority", "extended"])
@pytest.mark.parametrize(
    "trees",
    ["(a);", "(a,b);", "(a,b,c);(a,b,c);", "(((a,b)),c,d);", "[&W 1/3](a,(b,c));[&W 0](b,(a,c));"],
)
def test_the_smallest_and_oddest_trees(trees, rule):
    run = ps.consensus(trees, rule)
    assert groups(run.tree).keys() == groups(ps.read_tree(trees)).keys()
    assert all(step.sentence for step in run.steps)


def test_a_long_table_has_steps_for_all_that_is_kept():
    random = Random(1)
    run = ps.consensus(
        [random_shape(random, tuple("abcdefghijklmn"), 3) for _ in range(30)], "extended"
    )
    titles = [step.title for step in run.steps]
    assert titles.count("Keep it") + titles.count("A tie") == run.table.kept.sum() > 5
    assert any("We pass over" in step.sentence for step in run.steps)
    assert_every_line_is_true(run, tolerance=0.06)


def tree_question(practice):
    while practice.question.kind != "tree":
        answer_rightly(practice, 1)
    return practice


def test_each_mistake_in_the_tree_is_named():
    practice = tree_question(ps.consensus(APES).practice())
    for answer, name in [
        ("((((Human,Gorilla),(Chimp,Bonobo)),Orangutan),Gibbon)", "exactly half"),
        ("((Human,Chimp,Bonobo,Gorilla),Orangutan,Gibbon)", "strict rule"),
        (APES[3].to_newick(), "a whole tree"),
    ]:
        assert [each.name for each in practice.answer(answer).mistakes] == [name]
    assert practice.answer("(((Human,(Chimp,Bonobo),Gorilla),Orangutan),Gibbon)").correct


@pytest.mark.parametrize("tree", [APES[0], APES[1]])
def test_either_side_of_a_tie_is_right(tree):
    practice = tree_question(ps.consensus(APES, "extended").practice())
    assert practice.answer(tree.to_newick()).correct


def test_a_split_and_its_complement_counted_apart_is_named():
    practice = ps.consensus("((a,b),c,d); (a,b,(c,d)); (c,(a,b),d); ((a,c),b,d);").practice()
    assert practice.question.prompt == "How many trees have the split a, b | c, d?"
    assert "two sides of a split apart" in practice.answer("2").message
    assert "two sides of a split apart" in tree_question(practice).answer("(a,b,c,d)").message


def test_mistakes_in_counting_clades_are_named():
    trees = "((a,b),(c,d)); (a,(b,(c,d))); (a,((b,c),d)); (a,((b,c),d));"
    practice = ps.consensus(trees).practice()
    assert practice.question.prompt == "How many trees have the clade a, b?"
    assert "ignored the root" in practice.answer("2").message
    assert "only stand side by side" in practice.answer("4").message


@pytest.mark.parametrize("taxa", [4, 5, 7])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("twist", [None, "rooted"])
def test_problems_can_be_done_and_have_their_traps(taxa, difficulty, twist):
    rule = {4: "strict", 5: "majority", 7: "extended"}[taxa]
    practice = ps.practice("consensus", taxa, difficulty=difficulty, twist=twist, rule=rule)
    named = set()
    while practice.question:
        assert "more" not in practice.question.prompt
        named |= {each.name for each in practice.question.mistakes}
        answer_rightly(practice, 1)
    if difficulty != "easy":
        assert ("side by side" if twist else "complement apart") in named
        assert ("exactly half" in named) == (rule == "majority")


def test_the_rows_of_a_sheet_do_not_tell_which_group_is_commonest():
    one, other = "((a,b),c,(d,e));", "((a,c),b,(d,e));"
    asked = [
        [each.prompt for each in exercise_of(ps.consensus(trees).steps).questions]
        for trees in (one + one + other, one + other + other)
    ]
    assert asked[0] == asked[1]
