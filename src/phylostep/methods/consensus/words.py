"""What the steps of a consensus say."""

from collections.abc import Iterable, Iterator, Sequence

from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.data.wording import counted, listed
from phylostep.methods.consensus.engine import Consensus
from phylostep.methods.consensus.numbers import GroupNumbers
from phylostep.stepping.step import Prose

TITLES = {
    "strict": "Strict consensus",
    "majority": "Majority-rule consensus",
    "extended": "Extended majority-rule consensus",
}
RULES = {
    "strict": "The strict rule keeps only the {noun}s that every tree has.",
    "majority": "The majority rule keeps the {noun}s that more than half of the trees have.",
    "extended": "The extended rule goes down the table, commonest first, and keeps each {noun} that"
    " fits with all those kept before it.",
}
MEANINGS = {
    "clade": "A clade is an ancestor with all its descendants.",
    "split": "A split is the two sets of taxa that you get by cutting an inner branch. It is the"
    " same split whichever side you name.",
}


def notes(result: Consensus, burn_in: int) -> Iterator[str]:
    table = result.table
    rooted = sum(tree.rooted for tree in table.trees)
    if burn_in:
        yield f"Left out at the start: {counted(burn_in, 'tree')}."
    if table.rooted and rooted == len(table.trees):
        yield "The trees are rooted, so their clades are counted."
    elif table.rooted:
        yield "Clades are counted. A tree with no root is taken as rooted at its outer brackets."
    elif rooted:
        yield f"Splits are counted, and so the root is ignored in {counted(rooted, 'tree')}."
    else:
        yield "The trees have no roots, so their splits are counted."


def about_ties(result: Consensus) -> list[str]:
    ties = counted(len(result.rivals), "branch", "branches")
    return (
        [f"A tie decided {ties}, so another tree would be just as right."] if result.rivals else []
    )


def opening(numbers: GroupNumbers, shown: int) -> str:
    count, noun = len(numbers.trees), numbers.noun
    if count == 1:
        said = "There is only one tree, so the consensus will have just its shape."
    elif shown < count:
        said = f"Here are the first {shown} of {count:,} trees. What do they agree on?"
    else:
        said = f"What do these {count} trees agree on?"
    kind = "They are rooted" if numbers.table.rooted else "We take them without roots"
    return f"{said} {kind}, so we count their {noun}s. {MEANINGS[noun]}"


def counting(numbers: GroupNumbers, at: int, own: int, new: int) -> str:
    noun = numbers.noun
    if not own:
        return f"This tree has no inner branch, so it has no {noun} to count."
    score = "this tree’s weight" if numbers.is_weighted else "a point"
    if not at:
        return f"Each thick branch makes a {noun}. It gets a row in the table, and scores {score}."
    said = f"Each of its {noun}s scores {score}."
    if not new:
        return f"{said} None is new, so the table needs no more rows."
    return f"{said} The table grows by {counted(new, noun)} that we had not met."


def ranking(numbers: GroupNumbers, rule: str, is_all_counted: bool) -> str:
    said = "" if is_all_counted else f"We count all {len(numbers.trees):,} trees in that way. "
    if not len(numbers.table):
        return f"{said}No tree has an inner branch, so the table is empty."
    about_rule = RULES[rule].format(noun=numbers.noun)
    return f"{said}We sort the table, and start from a tree with no groups. {about_rule}"


def _how_common(numbers: GroupNumbers, group: int) -> Prose:
    whole = "the trees, by weight" if numbers.is_weighted else "the trees"
    said = f"{numbers.spoken(group)} are a group in "
    return said, numbers.per_cent(group), f" per cent of {whole}."


def keeping(numbers: GroupNumbers, result: Consensus, group: int, passed_over: int) -> Prose:
    table, noun, prose = numbers.table, numbers.noun, _how_common(numbers, group)
    if passed_over:
        prose = (f"We pass over {counted(passed_over, noun)} that did not fit. ", *prose)
    if table.passes(group, "strict"):
        return *prose, " All agree, so the group gets a branch."
    if table.passes(group, "majority"):
        return *prose, " That is more than half, so the group gets a branch."
    if not (rivals := result.rivals.get(group)):
        return *prose, " That is no majority, but it fits the tree so far, so it gets a branch."
    others = f"So are {numbers.spoken(rivals[0])}"
    if len(rivals) > 1:
        others = f"So are {len(rivals):,} others, such as {numbers.spoken(rivals[0])}"
    return *prose, f" {others}, and one tree cannot have both. Either is right; we keep this one."


def conflict(numbers: GroupNumbers, group: int, kept: int) -> Prose:
    table = numbers.table
    ours, theirs = table.side(group), table.side(kept)
    shared, here, there = (
        table.names(part)[0] for part in (ours & theirs, ours & ~theirs, theirs & ~ours)
    )
    return (
        *_how_common(numbers, group),
        f" That puts {shared} with {here} and not {there}. But the thick branch, which we kept"
        f" first, puts {shared} with {there} and not {here}. One tree cannot do both.",
    )


def too_rare(numbers: GroupNumbers, result: Consensus) -> Prose:
    table, group = numbers.table, result.rows[result.seen]
    if result.rule == "strict":
        why = "That is not all of them"
    elif 2 * table.found(group) == table.total:
        why = "Exactly half is not enough, as the other half could have a group that conflicts"
    else:
        why = "That is less than half"
    rest = " So are those below it, which are no commoner." if result.seen + 1 < len(table) else ""
    return *_how_common(numbers, group), f" {why}. It is left out.{rest}"


def no_room(numbers: GroupNumbers) -> str:
    return f" Every fork is settled now, so no later {numbers.noun} can fit either."


def ending(numbers: GroupNumbers, result: Consensus) -> str:
    if not result.kept:
        return f"No {numbers.noun} was kept, so the consensus is a star: it claims no grouping."
    said = "Each number is the percentage of the trees that have that branch’s group."
    if len(result.kept) < numbers.table.most_groups:
        said += " Where many branches meet, the trees leave the order of branching unsettled."
    return " ".join([said, *about_ties(result), "Branch lengths mean nothing here."])


def group_named(names: Iterable[object], offered: Sequence[int], numbers: GroupNumbers) -> int:
    table = numbers.table
    places = match_names([str(name) for name in names], table.labels, "The consensus").places
    side = sum(1 << place for place in places)
    for group in offered:
        if side == group or (not table.rooted and side == group ^ table.everyone):
            return group
    groups = listed([f"({numbers.spoken(each)})" for each in offered])
    raise InputError(f"That group is not in this tie. You can keep {groups}.")
