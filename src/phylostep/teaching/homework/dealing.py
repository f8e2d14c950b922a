"""A different problem for each student, alike in difficulty and settled by the set's seed."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from itertools import count, islice
from math import comb
from random import Random
from statistics import median_low
from typing import Any

import numpy as np

from phylostep.data import progress
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.student import Student
from phylostep.methods.joining import drafts
from phylostep.methods.joining import problems as matrices
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.teaching.homework.sets import JOINING, Dealt, Hand, Task
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem

REPEATS_BEFORE_WIDENING = 20
MOST_REPEATS_OF_OWN_DATA = 20_000
SHAPES_SAMPLED = 7
# By taxa. Large problems are slow to draft, so fewer of them can be turned down.
FRACTIONS_LEEWAY = {4: 1, 5: 1, 6: 3, 7: 5}
RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def digest(*parts: Any) -> str:
    return blake2s(json.dumps(parts).encode(), digest_size=8).hexdigest()


def safe_name(text: str, longest: int = 50) -> str:
    """For a file, on any system."""
    name = re.sub(r"[^\w@]+", "-", unicodedata.normalize("NFKC", text))[:longest].strip("-@")
    return f"{name}-" if RESERVED_BY_WINDOWS.fullmatch(name) else name or "student"


def _data(problem: Problem) -> Any:
    (data,) = problem.data.values()
    return data


def _likeness(data: DistanceMatrix | Alignment) -> Hashable:
    """The same for problems that differ only in the order or names of their taxa or sites."""
    if isinstance(data, Alignment):
        differences = (data.codes[:, None] != data.codes).sum(axis=2)
        rows = np.hstack([np.sort(differences), np.sort(data.codes)])
    else:
        rows = np.sort(data.values)
    return tuple(sorted(map(tuple, rows.tolist())))


def part_of(data: DistanceMatrix | Alignment, taxa: list[int]) -> DistanceMatrix | Alignment:
    labels = tuple(data.labels[taxon] for taxon in taxa)
    if isinstance(data, Alignment):
        return replace(data, labels=labels, codes=data.codes[taxa])
    return DistanceMatrix(labels, data.values[np.ix_(taxa, taxa)], data.notes)


def _shape(exercise: JoiningExercise) -> tuple[int, ...]:
    """The sizes of its tree's groups, on which the amount of arithmetic depends."""
    tree, taxa = exercise.walk.tree, exercise.history.taxa
    sizes = [clade.bit_count() for clade in tree.clades()[taxa:-1]]
    return tuple(sorted(size if tree.rooted else min(size, taxa - size) for size in sizes))


def _fractions(exercise: JoiningExercise) -> int:
    return sum(answer != int(answer) for answer in exercise.arithmetic())


@dataclass(frozen=True)
class WiderOrder(Order):
    """Allows larger numbers, for a class that has used up the problems with small ones."""

    widening: int = 0

    def by_difficulty(self, easy: int, medium: int, hard: int) -> int:
        return super().by_difficulty(easy, medium, hard) + self.widening


class Deck:
    def __init__(self, task: Task, seed: str, used: Iterable[Problem]) -> None:
        self.task, self.seed = task, seed
        self.used = {_likeness(_data(problem)) for problem in used}
        self.order = WiderOrder(task.taxa or 0, task.difficulty, task.twist)
        self.shape: tuple[int, ...] | None = None
        self.fractions = 0
        if task.model.method in JOINING and not task.model.data:
            samples = list(islice(self._matrices(Random(seed), used=set()), SHAPES_SAMPLED))
            shapes = Counter(map(_shape, samples))
            # Without a group of three, weighting by leaf counts would never matter.
            self.shape = max(shapes, key=lambda shape: (max(shape) > 2, shapes[shape]))
            self.fractions = median_low(_fractions(s) for s in samples if _shape(s) == self.shape)

    def _is_alike(self, exercise: JoiningExercise) -> bool:
        return self.shape is None or (
            _shape(exercise) == self.shape
            and abs(_fractions(exercise) - self.fractions) <= FRACTIONS_LEEWAY[self.order.taxa]
        )

    def draw(self, student: Student) -> Problem:
        """Each student has a stream of their own, so a changed roster changes little."""
        model, random = self.task.model, Random(digest(self.seed, student.id))
        if self.task.taxa is None:
            model.exercise()  # Refuses data that cannot be done by hand.
            return model
        if self.shape is not None:
            matrix = next(self._matrices(random, self.used)).history.matrix
            problem = replace(model, data={"matrix": matrix})
        else:
            drawn = self._parts(random) if model.data else self._simulated(random)
            problem = next(each for each in drawn if _likeness(_data(each)) not in self.used)
            problem.exercise()
        self.used.add(_likeness(_data(problem)))
        return problem

    def _matrices(self, random: Random, used: set[Hashable]) -> Iterator[JoiningExercise]:
        model, repeats = self.task.model, 0
        draft = drafts.additive_draft if model.method == "nj" else drafts.clustered_draft
        for _ in matrices.tries(self.order):
            order = replace(self.order, widening=repeats // REPEATS_BEFORE_WIDENING)
            if (matrix := drafts.drafted(random, order, draft)) is None:
                continue
            if (likeness := _likeness(matrix)) in used:
                repeats += 1
                continue
            exercise = replace(model, data={"matrix": matrix}).exercise()
            assert isinstance(exercise, JoiningExercise)
            if self._is_alike(exercise) and matrices.suits(exercise, order):
                yield exercise
            else:
                used.add(likeness)  # Or, in a large class, most time goes on trying these again.

    def _simulated(self, random: Random) -> Iterator[Problem]:
        for _ in matrices.tries(self.order):
            yield self.task.model.another(replace(self.order, seed=random.getrandbits(63)))

    def _parts(self, random: Random) -> Iterator[Problem]:
        ((name, data),), taxa = self.task.model.data.items(), self.order.taxa
        for _ in range(min(MOST_REPEATS_OF_OWN_DATA, 20 * comb(len(data), taxa))):
            part = part_of(data, sorted(random.sample(range(len(data)), taxa)))
            yield replace(self.task.model, data={name: part})
        raise InputError(
            f"These {len(data)} taxa give only about {len(self.used):,} different problems of"
            f" {taxa}, which is too few for the class. Give more data, or leave out taxa to set"
            " everyone the same problem."
        )


def _content(problem: Problem) -> Any:
    data = _data(problem)
    cells = data.sequences if isinstance(data, Alignment) else data.values.tolist()
    return problem.method, sorted(problem.settings.items()), data.labels, cells


def deal(dealt: Dealt, students: Sequence[Student]) -> Dealt:
    """With hands for those of `students` who have none. Nobody else's problems change."""
    assignment, hands = dealt.assignment, dict(dealt.hands)
    new = [student for student in students if student.id not in hands]
    hands |= {s.id: hands[s.id]._replace(student=s) for s in students if s.id in hands}
    decks = [
        Deck(
            task,
            digest(assignment.seed, assignment.title, number),
            (hand.problems[number] for hand in hands.values()),
        )
        for number, task in enumerate(assignment.tasks)
    ]
    names, added = {hand.file_name.casefold() for hand in hands.values()}, {}
    # Shuffled, since those dealt to last may get larger numbers.
    with progress.task("Dealing", len(new)) as advance:
        for student in sorted(new, key=lambda student: digest(assignment.seed, student.id)):
            problems = tuple(deck.draw(student) for deck in decks)
            code = digest(assignment.title, student.id, list(map(_content, problems)))
            stem = safe_name(student.id)
            choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            name = next(each for each in choices if each.casefold() not in names)
            names.add(name.casefold())
            added[student.id] = Hand(student, problems, code, name)
            advance()
    return Dealt(assignment, hands | {student.id: added[student.id] for student in new})
