"""Questions that a quiz can mark on its own: their answers are the same along every way through
the ties, and they name nothing but the input. The last of an exercise's takes the most work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import singledispatch
from itertools import combinations, islice
from typing import TypeVar

from phylostep.data.exact import Number
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.joining.exercise import JoiningExercise, every_way
from phylostep.methods.linkage.exercise import LinkageExercise
from phylostep.methods.linkage.formulas import height
from phylostep.methods.neighbor_joining.exercise import NeighborJoiningExercise
from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.methods.scoring.exercise import ScoringExercise
from phylostep.methods.ystr.exercise import PAIRS, YStrExercise
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import ChoiceQuestion
from phylostep.trees.stepwise import placements

Answers = dict[str, Number]
Way = TypeVar("Way")
MOST_WAYS = 200


def _agreed(ways: Iterable[Way], answers: Callable[[Way], Answers], noise: float) -> Answers:
    """Where there are too many ways to try, nothing is known to be safe."""
    tried = list(islice(ways, MOST_WAYS + 1))
    if len(tried) > MOST_WAYS:
        return {}
    first, *others = map(answers, tried)
    return {
        asked: value
        for asked, value in first.items()
        if all(abs(float(other[asked] - value)) <= noise for other in others)
    }


@singledispatch
def tie_safe(exercise: Exercise) -> Answers:
    raise NotImplementedError(type(exercise))


def _total_length(way: JoiningExercise) -> Answers:
    total = sum(length or 0 for length in way.walk.tree.lengths)
    return {"The sum of all the branch lengths in the finished tree": total}


@tie_safe.register
def _neighbor_joining(exercise: NeighborJoiningExercise) -> Answers:
    walk, tips = exercise.walk, range(exercise.history.taxa)
    first = [walk.margin(0, tip) for tip in tips] + [walk.criterion(0, 0, tip) for tip in tips[1:]]

    def finished(way: JoiningExercise) -> Answers:
        return {
            f"The length of the branch to {walk.names[tip]}": way.walk.branch(tip).value
            for tip in tips
        } | _total_length(way)

    answers = {f"{each.name} in the first round": each.value for each in first}
    return answers | _agreed(every_way(exercise), finished, walk.style.noise)


@tie_safe.register
def _linkage(exercise: LinkageExercise) -> Answers:
    walk, names, taxa = exercise.walk, exercise.names, exercise.history.taxa

    def finished(way: JoiningExercise) -> Answers:
        paths = way.walk.tree.path_lengths()
        return {
            f"The height at which {names[a]} and {names[b]} meet": height(paths[a, b])
            for a, b in combinations(range(taxa), 2)
            if a == 0 or b == a + 1
        } | _total_length(way)

    first: Answers = {"The height of the first join": walk.height(taxa).value}
    return first | _agreed(every_way(exercise), finished, walk.style.noise)


@tie_safe.register
def _distances(exercise: DistancesExercise) -> Answers:
    asked = (each.quantity for each in exercise.questions if each.kind == "distance")
    answers = {each.name: each.value for each in asked if each}
    return answers | {"The largest of the distances": max(answers.values())}


@tie_safe.register
def _scoring(exercise: ScoringExercise) -> Answers:
    walk = exercise.walk
    sites = range(len(walk.columns)) if len(walk.columns) > 1 else ()
    answers = {f"The score of site {site + 1}": walk.site_score(site).value for site in sites}
    return answers | {"The tree’s score, over all sites": walk.score}


@tie_safe.register
def _search(exercise: SearchExercise) -> Answers:
    """Of adding taxa alone: where NNI ends depends on the order in which swaps are tried."""
    stepwise, steps = exercise.walk.search.stepwise, exercise.steps
    answers: Answers = {"The score of the first tree": stepwise.start_score}
    trees = [stepwise.start]
    for taxon in range(3, len(steps.labels)):
        tried = [next(placements(stepwise.scorer_of(tree))) for tree in trees]
        if len({each.score for each in tried}) == 1:
            answers[f"The score once {steps.group_name(1 << taxon)} is added"] = tried[0].score
        trees = [
            each.outcome(option)
            for each in tried
            for option in (each.scores == each.score).nonzero()[0].tolist()
        ]
        if len(trees) > MOST_WAYS:
            break
    return answers


def _every_clustering(exercise: FarthestFirstExercise) -> Iterator[FarthestFirstExercise]:
    waiting = [(exercise, 0)]
    while waiting:
        way, settled = waiting.pop()
        picks = [each for each in way.questions if each.kind == "centre"]
        if settled == len(picks):
            yield way
        else:
            pick = picks[settled]
            assert isinstance(pick, ChoiceQuestion)
            waiting += [(way.after(pick, choice), settled + 1) for choice in pick.right]


@tie_safe.register
def _farthest_first(exercise: FarthestFirstExercise) -> Answers:
    walk = exercise.walk

    def finished(way: FarthestFirstExercise) -> Answers:
        engine = way.walk.engine
        return {
            "The widest gap when there are two centres": engine.gaps(2).max(),
            "The number of clusters": len(way.centres),
            "The sum of all the gaps at the end": engine.gaps(len(way.centres)).sum(),
        }

    first: Answers = {"The threshold": walk.threshold.value}
    return first | _agreed(_every_clustering(exercise), finished, walk.style.noise)


@tie_safe.register
def _ystr(exercise: YStrExercise) -> Answers:
    distances = [exercise.walk.samples.distance(*pair) for pair in PAIRS]
    answers = {each.name: each.value for each in distances}
    return answers | {"The sum of the distances among the first three": sum(answers.values())}
