"""A student's progress as JSON: the problem itself, and what they have done with it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from phylostep.exports.codecs import problem_json, read_problem, version_needed
from phylostep.exports.stored import Format, read_each
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem
from phylostep.teaching.tutor import CARRIED, Action, Tutor

MOST_PROGRESS_BYTES = 1_000_000


@dataclass
class StoredProgress:
    method: str
    settings: dict[str, Any]
    data: dict[str, Any]
    ask: list[str] | None
    order: Order
    actions: list[Action]


PROGRESS = Format(
    "phylostep-progress", 2, StoredProgress, "a progress file", "Use one made by Download progress."
)


class Progress(NamedTuple):
    problem: Problem
    ask: Sequence[str] | None
    order: Order
    """What "Try another" starts from."""
    tutor: Tutor

    @classmethod
    def begun(cls, problem: Problem, ask: Sequence[str] | None, order: Order) -> Progress:
        return cls(problem, ask, order, Tutor(problem.exercise(), ask))


def progress_text(progress: Progress) -> str:
    """Version 2 added carried answers. Progress that needs nothing of it is still version 1."""
    is_carried = any(action.did == CARRIED for action in progress.tutor.actions)
    saved = {
        "format": PROGRESS.name,
        "version": 2 if is_carried else version_needed(progress.problem.data),
        **problem_json(progress.problem),
        "ask": progress.ask,
        "order": vars(progress.order),
        "actions": progress.tutor.actions,
    }
    return json.dumps(saved, ensure_ascii=False)


def read_progress(text: str | bytes, name: str) -> Progress:
    if len(text) > MOST_PROGRESS_BYTES:
        raise PROGRESS.refusal(name)
    with PROGRESS.opened(text, name) as saved:
        problem = read_problem(Problem(saved.method, saved.data, saved.settings))
        progress = Progress.begun(problem, saved.ask, saved.order)
        read_each("actions", progress.tutor.repeat, saved.actions)
    return progress
