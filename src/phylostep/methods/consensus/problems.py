"""A few small trees that partly agree."""

from dataclasses import replace
from random import Random

from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.formats.tree_lists import ONE
from phylostep.methods.consensus import mistakes
from phylostep.methods.consensus.exercise import ConsensusExercise
from phylostep.methods.consensus.lesson import ConsensusSettings, ConsensusWalk
from phylostep.methods.consensus.numbers import MOST_TAXA_BY_HAND
from phylostep.teaching.order import SIMULATED, Order, tries
from phylostep.teaching.simulated import random_shape
from phylostep.teaching.subjects import Data, Problem, Subject
from phylostep.trees.splits import tree_of_groups


def _variant(random: Random, tree: Tree) -> Tree:
    """Perhaps with two nearby tips changing places; and without a root, written from any node."""
    labels, everyone = list(tree.labels), (1 << len(tree.labels)) - 1
    if random.random() < 0.7:
        tips = [node for node in tree.preorder() if node < len(labels)]
        start = random.randrange(len(tips) - 2)
        a, b = random.sample(tips[start : start + 3], 2)
        labels[a], labels[b] = labels[b], labels[a]
    clades = replace(tree, labels=tuple(labels)).with_tips(tree.labels).clades()
    if not tree.rooted:
        top = 1 << random.randrange(len(labels))
        clades = [clade ^ everyone if clade & top else clade for clade in clades]
    return tree_of_groups(clades, tree.labels, tree.rooted)


def _teaches(walk: ConsensusWalk, order: Order) -> bool:
    """It has a branch to keep and one to leave out; and, unless easy, a trap for each mistake."""
    table = walk.groups
    if not 0 < len(walk.result.kept) < len(table) <= order.taxa + order.by_difficulty(0, 1, 3):
        return False
    if order.difficulty == "easy":
        return True
    named = {each.name for group in table.ranked for each in mistakes.in_counting(walk, group)}
    has_half = any(2 * table.found(group) == table.total for group in table.ranked)
    has_trap = (mistakes.SIDE_BY_SIDE if table.rooted else mistakes.APART) in named
    # Four taxa have room for only one split, which cannot be both kept and left out.
    return has_trap and (has_half or table.most_groups == 1)


class ConsensusSubject(Subject):
    exercise = ConsensusExercise
    settings = ("rule", "by", "burn_in")
    twists = ("rooted",)
    taxa = (3, MOST_TAXA_BY_HAND)
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        random, count = Random(order.seed), order.by_difficulty(3, 4, 6)
        settings = ConsensusSettings(**model.settings)
        rooted = order.twist == "rooted" or settings.by == "clades"
        for _ in tries(order):
            first = random_shape(random, order.labels, 2 if rooted else 3)
            members = tuple(_variant(random, first) for _ in range(settings.burn_in + count))
            trees = Trees(members, (ONE,) * len(members), order.labels, (SIMULATED,))
            if _teaches(ConsensusWalk(trees, replace(settings, rule="majority")), order):
                break
        return {"trees": trees}


SUBJECT = ConsensusSubject()
