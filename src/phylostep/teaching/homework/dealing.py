"""A different problem for each student, alike in difficulty and settled by the set's seed."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2s
from itertools import count
from math import comb
from random import Random
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.progress import tracked
from phylostep.data.student import Student
from phylostep.teaching.homework.sets import Dealt, Hand
from phylostep.teaching.likeness import content, likeness
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem, subject_named

MOST_REPEATS_OF_OWN_DATA = 20_000
RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def digest(*parts: Any) -> str:
    return blake2s(json.dumps(parts).encode(), digest_size=8).hexdigest()


def safe_name(text: str, longest: int = 50) -> str:
    """For a file, on any system."""
    name = re.sub(r"[^\w@]+", "-", unicodedata.normalize("NFKC", text))[:longest].strip("-@")
    return f"{name}-" if RESERVED_BY_WINDOWS.fullmatch(name) else name or "student"


def part_of(data: DistanceMatrix | Alignment, taxa: list[int]) -> DistanceMatrix | Alignment:
    labels = tuple(data.labels[taxon] for taxon in taxa)
    if isinstance(data, Alignment):
        return replace(data, labels=labels, codes=data.codes[taxa])
    return DistanceMatrix(labels, data.values[np.ix_(taxa, taxa)], data.notes)


class Deck:
    def __init__(self, dealt: Dealt, at: int) -> None:
        assignment = dealt.assignment
        self.task = task = assignment.tasks[at]
        self.seed = digest(assignment.seed, assignment.title, at)
        self.used = {likeness(hand.problems[at].data) for hand in dealt.hands.values()}
        self.order = Order(task.taxa or 0, task.difficulty, task.twist)
        model, subject = task.model, subject_named(task.model.method)
        self.supply = self._parts if model.data else subject.supply(model, self.order, self.seed)

    def draw(self, student: Student) -> Problem:
        """Each student has a stream of their own, so a changed roster changes little."""
        problem = self.task.model
        if self.task.taxa is not None:
            drawn = self.supply(Random(digest(self.seed, student.id)), self.used)
            problem = next(each for each in drawn if likeness(each.data) not in self.used)
            self.used.add(likeness(problem.data))
        if self.task.model.data:
            problem.exercise()  # Refuses data that cannot be done by hand.
        return problem

    def _parts(self, random: Random, _used: object) -> Iterator[Problem]:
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
    cells = [part for data in problem.data.values() for part in (data.labels, content(data))]
    return problem.method, sorted(problem.settings.items()), *cells


def deal(dealt: Dealt, students: Sequence[Student]) -> Dealt:
    """With hands for those of `students` who have none. Nobody else's problems change."""
    assignment, hands = dealt.assignment, dict(dealt.hands)
    new = [student for student in students if student.id not in hands]
    hands |= {s.id: replace(hands[s.id], student=s) for s in students if s.id in hands}
    decks = [Deck(dealt, at) for at in range(len(assignment.tasks))]
    names, added = {hand.file_name.casefold() for hand in hands.values()}, {}
    # Those dealt to last may get larger numbers.
    shuffled = sorted(new, key=lambda student: digest(assignment.seed, student.id))
    for student in tracked("Dealing", shuffled):
        problems = tuple(deck.draw(student) for deck in decks)
        code = digest(assignment.title, student.id, list(map(_content, problems)))
        stem = safe_name(student.id)
        choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = next(each for each in choices if each.casefold() not in names)
        names.add(name.casefold())
        added[student.id] = Hand(student, problems, code, name)
    return Dealt(assignment, hands | {student.id: added[student.id] for student in new})
