"""Simulated students."""

import json
from contextlib import closing
from fractions import Fraction

from phylostep.calculation.expression import evaluated
from phylostep.teaching.click_question import ClickQuestion
from phylostep.teaching.questions import NumberQuestion
from phylostep.teaching.subjects import practised
from phylostep.teaching.tree_question import TreeQuestion

WITH_NUMBERS = [name for name in practised() if name != "tree_reading"]


def page_of(practice):
    with closing(practice.conversation()) as conversation:
        return json.loads(conversation.state["state"])


def rounded(value):
    """Two decimals, or three significant digits if that is more."""
    return f"{float(value):.2f}" if abs(value) >= 1 else f"{float(value):.3g}"


def in_words(practice, choice):
    """A right choice as a student would give it."""
    question, walk = practice.question, practice._progress.tutor.exercise.walk
    if isinstance(question, TreeQuestion | ClickQuestion):
        return question.say(choice)
    match question.kind:
        case "pair":
            return " ".join(walk.names[node] for node in choice)
        case "set":
            return ",".join(question.names[state] for state in choice)
        case "state":
            return question.names[choice].lower()
        case "path" | "column" | "cut" | "verdict" | "model":
            return question.say(choice)
        case "placement" | "swap":
            return question.options[choice].label
    return " and ".join(walk.samples.names[sample] for sample in choice) or "stop"


def right_answer(practice, random=None):
    question = practice.question
    if not isinstance(question, NumberQuestion):
        return in_words(practice, random.choice(question.right) if random else question.right[0])
    value = question.quantity.value
    exact = str(value) if isinstance(value, Fraction | int) else rounded(value)
    return (
        random.choice([exact, rounded(value), rounded(value).replace(".", ",")])
        if random
        else exact
    )


def answer_rightly(practice, count=10_000, random=None):
    for _ in range(count):
        if practice.question is None:
            break
        question, answer = practice.question, right_answer(practice, random)
        verdict = practice.answer(answer)
        assert verdict.correct, (question.name, answer, verdict)


class Rounder:
    """Rounds each answer as far as the tutor allows, and works on from what was typed."""

    def __init__(self):
        self.typed = {}

    def value_of(self, quantity):
        if quantity.key in self.typed:
            return self.typed[quantity.key]
        return evaluated(quantity.derive(), self.value_of) if quantity.derive else quantity.value

    def answer(self, practice):
        question = practice.question
        if not isinstance(question, NumberQuestion):
            return right_answer(practice)
        value = self.value_of(question.quantity)
        places = 1 if abs(value) >= 10.5 else 2 if abs(value) >= 0.11 else 4
        text = f"{float(value):.{places}f}"
        self.typed[question.quantity.key] = Fraction(text)
        return text
