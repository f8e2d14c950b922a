"""Finding answers that were worked out for another student's problem.

Answers that are wrong for their own problem are marked again as answers to the problem that they
are most like. Each blank then adds to, or takes from, the log of the odds that they were copied.
A wrong 4 that many students' keys have says little; a run of rare numbers says much.
The figures below were set on simulated classes: see benchmarks/copying.py.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.teaching.homework.examiner import BlankMark
from phylostep.teaching.homework.marking import GivenAnswers, Marked, mark
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.sheet import TREE
from phylostep.teaching.subjects import Problem

FEWEST_WRONG = 3
"""Fewer wrong answers than this are never put down to copying."""
LEAST_LOG_ODDS = 6
"""Beyond what it takes to single out one problem of the class."""
LEAST_LOG_ODDS_IN_A_RING, SMALLEST_RING = 4, 3
"""A ring is of students whose numbers are all the same, which is evidence in itself."""
PART_COST = 2
"""Taken off for each end of the copied run that is not an end of the answers."""
COPIED_SLIPS = 0.08
"""The share of copied answers that are wrong for the problem that they came from, too."""
# The least chance that an honest wrong answer is just this one.
CHANCE_OF_NAMED, CHANCE_OF_NEAR, CHANCE_OF_PICK = 0.35, 0.1, 0.15
MOST_COMPARED = 8


class Copy(NamedTuple):
    owner: str
    """The student whose problem the answers fit."""
    places: list[str]


def _is_close(values: Numbers, given: Numbers) -> Any:
    """As near as rounding leaves them."""
    size = np.abs(given)
    return np.abs(values - given) <= np.maximum(np.minimum(0.0101, size / 10), size / 200)


def _blanks(marked: Marked) -> list[BlankMark]:
    return [each for place, each in marked.marks.items() if place != TREE]


def _wrong(blanks: list[BlankMark]) -> int:
    return sum(each.outcome == "wrong" for each in blanks)


def _values(blanks: list[BlankMark]) -> Numbers:
    return np.array([each.value for each in blanks])


def _numbers(marked: Marked) -> Hashable:
    return tuple(None if math.isnan(each.value) else each.value for each in _blanks(marked))


def _key(problem: Problem) -> list[float]:
    return [
        float(each.quantity.value) if isinstance(each, NumberQuestion) else math.nan
        for each in problem.exercise().for_homework().questions
    ]


def _named_as(problem: Problem, own: Problem) -> Problem:
    """So that an answer stands for the same rows in both."""
    labels = next(iter(own.data.values())).labels
    return replace(problem, data={k: replace(v, labels=labels) for k, v in problem.data.items()})


def _least_chances(blanks: list[BlankMark]) -> Iterator[float]:
    """Honest errors are mostly known mistakes, or small, or like the student's earlier errors.

    Filler gives the same number again, and a misread distance the same amount too much.
    """
    values: list[float] = []
    errors: list[float] = []
    for each in blanks:
        error = round(abs(each.value - each.expected), 6)
        if each.mistake:
            yield CHANCE_OF_NAMED
        elif each.is_pick:
            yield CHANCE_OF_PICK
        else:
            again = max(values.count(each.value), errors.count(error)) / (len(errors) + 1)
            yield max(again, CHANCE_OF_NEAR if error <= max(1, abs(each.expected) / 5) else 0)
        if not math.isnan(error):
            values.append(each.value)
            errors.append(error)


def _weighed(blanks: list[BlankMark], fits: list[bool], chances: Numbers) -> tuple[float, int]:
    """The log odds of the run of answers that is likeliest to be copied, and where it starts.

    `fits` says, for each blank, whether the other problem gives the answer. An honest
    student is taken to err in each kind of blank as often as this one does.
    """
    given = Counter(each.kind for each in blanks if each.given)
    wrong = Counter(each.kind for each in blanks if each.outcome == "wrong")
    filled = [at for at, each in enumerate(blanks) if each.given]
    best, total, start = (0.0, 0), 0.0, 0
    for at in filled:
        errs = wrong[blanks[at].kind] / given[blanks[at].kind]
        if_honest = errs * chances[at] + (1 - errs) * blanks[at].is_earned
        if_copied = COPIED_SLIPS * chances[at] + (1 - COPIED_SLIPS) * fits[at]
        if total < -PART_COST:
            total, start = -PART_COST, at
        total += math.log(if_copied / if_honest)
        best = max(best, (total if at == filled[-1] else total - PART_COST, start))
    return best


class ClassWork:
    """One problem of an assignment as each student has it, and what was handed in for it."""

    def __init__(self, problems: Mapping[str, Problem], work: Sequence[tuple[str, Marked]]) -> None:
        self.problems, self.work = problems, work
        self._handed_in = dict(work)
        self._with_numbers: dict[Hashable, list[str]] = defaultdict(list)
        for student, marked in work:
            self._with_numbers[_numbers(marked)].append(student)
        self._log_odds_needed = LEAST_LOG_ODDS + math.log(len(problems))

    @cached_property
    def _keys(self) -> Numbers:
        return np.array([_key(problem) for problem in self.problems.values()])

    @cached_property
    def _sources(self) -> tuple[list[str], Numbers]:
        """The keys, and the numbers that earned marks: a copy follows its source's slips too."""
        earned = [
            [each.value if each.is_earned else math.nan for each in _blanks(marked)]
            for _, marked in self.work
        ]
        owners = [*self.problems, *(student for student, _ in self.work)]
        return owners, np.vstack([self._keys, *earned])

    def _chances(self, blanks: list[BlankMark]) -> Numbers:
        """Of each answer, from someone who guesses as well as the class's keys allow."""
        sharing = _is_close(self._keys, _values(blanks)).sum(axis=0)
        # A small class says little about what is common, so it is drawn towards one in four.
        common = (np.maximum(sharing, 1) + 1) / (len(self._keys) + 8)
        chances: Numbers = np.maximum(common, list(_least_chances(blanks)))
        return chances

    def _twins(self, student: str, marked: Marked) -> list[str]:
        alike = self._with_numbers[_numbers(marked)]
        return [each for each in dict.fromkeys(alike) if each != student]

    def _likest(
        self, student: str, blanks: list[BlankMark], chances: Numbers
    ) -> dict[str, list[bool]]:
        """The few whose numbers are most like the wrong answers, with which blanks they share."""
        owners, sources = self._sources
        is_shared = _is_close(sources, _values(blanks))
        is_wrong = np.array([each.outcome == "wrong" for each in blanks])
        surprise = is_shared @ (-np.log(chances) * is_wrong)
        found: dict[str, list[bool]] = {}
        for at in np.argsort(-surprise, kind="stable")[:MOST_COMPARED]:
            if (owner := owners[at]) != student and owner not in found:
                found[owner] = (is_shared[at] | self._shared_slips(blanks, owner)).tolist()
        return found

    def _shared_slips(self, blanks: list[BlankMark], owner: str) -> list[bool]:
        """Errors of the owner's that these answers have too, if the owner errs seldom, and less."""
        theirs = _blanks(self._handed_in[owner]) if owner in self._handed_in else blanks
        is_source = _wrong(theirs) <= min(_wrong(blanks) / 2, len(blanks) / 3)
        return [is_source and a.value == b.value for a, b in zip(blanks, theirs, strict=True)]

    def copy_in(self, student: str, marked: Marked, answers: GivenAnswers) -> Copy | None:
        blanks = _blanks(marked)
        if _wrong(blanks) < FEWEST_WRONG:
            return None
        chances = self._chances(blanks)
        likest = self._likest(student, blanks, chances)

        # Marking is slow, so it is kept for the one who seems likeliest from the numbers alone.
        rough = {owner: _weighed(blanks, shared, chances)[0] for owner, shared in likest.items()}
        owner, twins = max(rough, key=rough.__getitem__, default=""), self._twins(student, marked)
        is_ring = owner in twins and len(twins) + 1 >= SMALLEST_RING
        needed = LEAST_LOG_ODDS_IN_A_RING if is_ring else self._log_odds_needed
        if rough.get(owner, 0) < needed / 3:
            return None
        exercise = _named_as(self.problems[owner], self.problems[student]).exercise().for_homework()
        other = mark(exercise, answers).marks
        shared = dict(zip(other, likest[owner], strict=False))
        fits = [each.is_earned or shared.get(place, False) for place, each in other.items()]
        log_odds, start = _weighed(blanks, fits, chances)
        places = list(compress(list(other)[start:], fits[start:]))
        wrong = _wrong([marked.marks[place] for place in places])
        return Copy(owner, places) if log_odds >= needed and wrong >= FEWEST_WRONG else None

    def wrong_alike(self, student: str, marked: Marked) -> list[str]:
        """Those who gave all the same numbers, if too many are wrong for it to be chance."""
        blanks, twins = _blanks(marked), self._twins(student, marked)
        unexplained = {
            each.value: at
            for at, each in enumerate(blanks)
            if each.outcome == "wrong" and not each.mistake and not math.isnan(each.value)
        }
        if not twins or len(unexplained) < FEWEST_WRONG:
            return []
        surprise = -np.log(self._chances(blanks)[list(unexplained.values())]).sum()
        is_ring = len(twins) + 1 >= SMALLEST_RING
        return twins if is_ring or surprise >= self._log_odds_needed else []
