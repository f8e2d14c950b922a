"""A student's progress as JSON: the problem itself, and what they have done with it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.exports.codecs import problem_json, read_problem, version_needed
from phylostep.exports.stored import expect, is_whole, stored, texts
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem
from phylostep.teaching.tutor import CARRIED, Action, Tutor

FORMAT, VERSION = "phylostep-progress", 2
MOST_CHARACTERS = 1_000_000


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
        "format": FORMAT,
        "version": 2 if is_carried else version_needed(progress.problem.data),
        **problem_json(progress.problem),
        "ask": progress.ask,
        "order": vars(progress.order),
        "actions": progress.tutor.actions,
    }
    return json.dumps(saved, ensure_ascii=False)


def read_progress(text: str | bytes, name: str) -> Progress:
    refusal = f"{name} is not a progress file, or is damaged. Use one made by Download."
    if len(text) > MOST_CHARACTERS:
        raise InputError(refusal)
    with stored(text, name, FORMAT, VERSION, refusal) as saved:
        order = Order(**saved["order"])
        expect(is_whole(order.seed) and is_whole(order.taxa))
        texts([order.difficulty, order.twist or ""])
        progress = Progress.begun(read_problem(saved), saved["ask"], order)
        for action in saved["actions"]:
            progress.tutor.repeat(Action(*action))
    return progress
