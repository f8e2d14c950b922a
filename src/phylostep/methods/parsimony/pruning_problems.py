"""Short simulated alignments on which branch and bound has something of each kind to decide."""

from random import Random

from phylostep.data.alignment import Alignment
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.pruning import Pruning
from phylostep.methods.parsimony.pruning_exercise import can_be_done_by_hand
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.teaching.order import Order, tries
from phylostep.teaching.simulated import animal_names, random_shape, simulated_alignment
from phylostep.trees.splits import inner_splits, tips_in


def _bound_must_fall(order: Order) -> bool:
    """NNI hardly ever misses with five taxa, and where it does with seven, the search is long."""
    return order.difficulty == "hard" and order.taxa == 6


def _drafted(random: Random, order: Order) -> Alignment:
    labels = animal_names(order)
    groups = list(map(tips_in, inner_splits(random_shape(random, labels, 3)).values()))
    if _bound_must_fall(order):
        groups += [random.sample(range(order.taxa), 3) for _ in range(4)]
    else:
        groups += random.choices(groups, k=order.taxa - 3)
        groups += [random.sample(range(order.taxa), 2) for _ in range(2)]
    if order.difficulty == "hard":
        groups += [[tip] for tip in range(order.taxa)]
    random.shuffle(groups)
    columns = []
    for group in groups:
        bases = random.sample(range(4), 2)
        columns.append([bases[tip in group] for tip in range(order.taxa)])
    return simulated_alignment(labels, columns)


def _suits(pruning: Pruning, order: Order) -> bool:
    """Something is cut. If medium, a tie goes on; if hard, what is to come decides a cut."""
    trials = [each.trial for each in pruning.visits[1:]]
    has_tie = any(each.score + pruning.to_come[each.taxa] == pruning.start for each in trials)
    cut = [each for each in trials if not each.offspring]
    if order.difficulty == "hard":
        has_fallen = pruning.record is not None or not _bound_must_fall(order)
        return has_fallen and any(each.score <= pruning.start for each in cut)
    return bool(cut) and not any(pruning.to_come[4:]) and (has_tie or order.difficulty == "easy")


def for_pruning(order: Order) -> Alignment:
    random = Random(order.seed)
    for _ in tries(order):
        walk = SearchWalk(Search.of(_drafted(random, order), SearchSettings("exact")))
        if walk.pruning and can_be_done_by_hand(walk) and _suits(walk.pruning.pruning, order):
            break
    return walk.alignment
