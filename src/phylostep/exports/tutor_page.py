"""The tutor as a page: every question, hint and verdict, worked out beforehand."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from copy import copy
from itertools import combinations
from typing import Any

from phylostep.calculation.expression import Expression, Operation, Phrase, Quantity, Sum
from phylostep.data.errors import InputError
from phylostep.data.exact import Number
from phylostep.data.json_text import Json, compact
from phylostep.data.progress import task
from phylostep.exports.downloads import practice_downloads
from phylostep.exports.page import View, packed, page_html
from phylostep.exports.progress import PROGRESS, Progress, progress_text
from phylostep.exports.variants import MOST_TIE_BRANCHES
from phylostep.teaching import arithmetic
from phylostep.teaching.questions import NOT_YET, WORKED, ChoiceQuestion, NumberQuestion, Verdict
from phylostep.teaching.rounding import operands_of
from phylostep.teaching.subjects import Problem
from phylostep.teaching.tree_question import MISSING_GROUP, WRONG_GROUP, TreeQuestion
from phylostep.teaching.tutor import RIGHT_BEFORE_FILLING, SHARE_FOR_MASTERY, QuestionAttempt, Tutor
from phylostep.views.practice import encode_practice, storage_name, welcome
from phylostep.views.tree_wanted import encode_tree_wanted

MOST_QUESTIONS = 1_000
# No further tie is followed once the page holds this many questions.
ROOM_FOR_TIES = 400


def _verdict(verdict: Verdict) -> Json:
    return {
        "message": verdict.message,
        "correct": verdict.correct,
        "counted": verdict.counted,
        "causes": [mistake.cause for mistake in verdict.mistakes],
        "carried": verdict.carried,
        "blamesRounding": verdict.blames_rounding,
    }


def _formula(expression: Expression) -> object:
    match expression:
        case Quantity():
            return expression.key
        case Phrase():
            return _formula(expression.expression)
        case Sum():
            return ["+", *(_formula(expression.term(at)) for at in range(expression.count))]
        case Operation():
            return [expression.sign, *map(_formula, expression.operands)]
    return _number(expression.value)


def _working(question: NumberQuestion) -> Json | None:
    """As js/src/page/rounding.ts declares it."""
    if question.quantity.derive is None:
        return None
    expression = question.quantity.derive()
    operands = operands_of(expression, question.style)
    right, sign, places = question.carried_verdicts()
    return {
        "formula": _formula(expression),
        "operands": {key: list(map(_number, each)) for key, each in operands.items()},
        "right": _verdict(right),
        "sign": _verdict(sign),
        "places": places,
        "refusesZero": question.refuses_zero,
    }


def _number(value: Number) -> float:
    """JSON has no infinity, which is the cost of a forbidden change."""
    return min(float(value), sys.float_info.max)


def _view(tutor: Tutor, hints: int) -> str:
    hinted = copy(tutor)
    hinted.attempt = QuestionAttempt(tutor.attempt.kind, hints=hints)
    return compact(encode_practice(hinted))


def _answers(question: ChoiceQuestion) -> Iterator[Any]:
    """Every answer that may have a verdict of its own."""
    if question.options:
        yield from (option.choice for option in question.options)
        return
    known = [*question.right, *(slip for each in question.mistakes for slip in each.answers)]
    if isinstance(question, TreeQuestion):
        yield from map(question.say, dict.fromkeys(known))
        return
    places = range(len(question.names))
    groups = [*combinations(places, 1), *combinations(places, 2)]
    groups += [tuple(sorted(each)) for each in known if isinstance(each, frozenset) and each]
    yield from ([question.names[at] for at in group] for group in dict.fromkeys(groups))


class TutorPage:
    """Its questions are numbered, and each right answer names the question that follows."""

    def __init__(self, tutor: Tutor, problem: Problem, advance: Callable[[], None]) -> None:
        self._problem, self._advance = problem, advance
        self.questions: list[Json] = []
        self._numbers: dict[str, int] = {}
        """By what is on show. Ties that make no difference from there on come together again."""
        self._ties: list[tuple[Tutor, Json, Json]] = []
        self._follow(tutor)
        for followed, (before, reply, usual) in enumerate(self._ties):
            if followed < MOST_TIE_BRANCHES and len(self.questions) < ROOM_FOR_TIES:
                reply["next"] = self._follow(_after(before, reply["answer"]))
                continue
            question: Any = before.question
            mine, ours = (question.say(question.read(r["answer"])) for r in (reply, usual))
            message = f"Right: {mine}. There was a tie, and this page goes on from {ours}."
            reply |= {"message": message, "instead": usual["answer"], "next": usual["next"]}

    def _follow(self, tutor: Tutor) -> int:
        """Takes the first right answer each time, to the end or to a question that is known."""
        first: Json = {}
        leading = first
        while (view := _view(tutor, 0)) not in self._numbers:
            leading["next"] = self._numbers[view] = len(self.questions)
            question = tutor.question
            entry: Json = {"views": [view]}
            self.questions.append(entry)
            self._advance()
            if question is None:
                entry["downloads"] = practice_downloads(tutor, self._problem)
                break
            entry["views"] += [_view(tutor, hints) for hints in range(1, WORKED + 1)]
            entry |= {"name": question.name, "kind": question.kind, "group": str(question.group)}
            if isinstance(question, NumberQuestion):
                entry["checks"] = [
                    [_verdict(verdict), float(target), *rest]
                    for verdict, target, *rest in question.checks()
                    if math.isfinite(target)
                ]
                key, value = question.quantity.key, _number(question.quantity.value)
                entry |= {"key": key, "value": value, "working": _working(question)}
                leading, tutor = entry, _after(tutor, None)
            else:
                assert isinstance(question, ChoiceQuestion)
                leading = self._add_replies(entry, tutor, question)
                tutor = _after(tutor, leading["answer"])
        leading["next"] = self._numbers[view]
        return int(first["next"])

    def _add_replies(self, entry: Json, tutor: Tutor, question: ChoiceQuestion) -> Json:
        """Gives the reply to the first right answer."""
        unread = _verdict(question.judge(""))
        otherwise = _verdict(NOT_YET) if isinstance(question.right[0], frozenset) else unread
        replies = []
        for answer in _answers(question):
            verdict = question.judge(answer)
            if (reply := _verdict(verdict)) != otherwise:
                if verdict.screen:
                    reply["shown"] = compact(encode_practice(tutor, verdict)["lesson"])
                replies.append(reply | {"answer": answer})
        names = () if question.options else question.names
        entry |= {"names": names, "replies": replies, "unread": unread, "otherwise": otherwise}
        if isinstance(question, TreeQuestion):
            wording = {"wrongGroup": WRONG_GROUP, "missingGroup": MISSING_GROUP}
            entry["tree"] = encode_tree_wanted(question.tree) | wording
        usual, *others = (reply for reply in replies if reply["correct"])
        self._ties += [(tutor, reply, usual) for reply in others]
        return usual


def _after(tutor: Tutor, answer: object) -> Tutor:
    """Another tutor, past a right answer. A number leads to the same place whatever it is."""
    later, question = copy(tutor), tutor.question
    assert question
    later.go_on(None if answer is None else question.judge(answer).choice)
    return later


def tutor_view(progress: Progress) -> View:
    fresh = Progress.begun(*progress[:3])
    tutor, text = fresh.tutor, progress_text(fresh)
    count = sum(question.kind in tutor.asked for question in tutor.exercise.questions)
    if count > MOST_QUESTIONS:
        raise InputError(
            f"This exercise has {count:,} questions, and one page holds up to {MOST_QUESTIONS:,}."
            " Use a smaller input, or fewer kinds of question with ask=."
        )
    with task("Writing questions", count) as advance:
        questions = TutorPage(tutor, fresh.problem, advance).questions
    data = {
        "questions": questions,
        "downloads": practice_downloads(tutor, fresh.problem),
        "kinds": list(tutor.exercise.kinds.items()),
        "progress": json.loads(text),
        "newestVersion": PROGRESS.version,
        "name": storage_name(text),
        "rightBeforeFilling": RIGHT_BEFORE_FILLING,
        "shareForMastery": SHARE_FOR_MASTERY,
        "notYet": _verdict(NOT_YET),
        "welcome": welcome(tutor),
        "reading": {
            "longest": arithmetic.LONGEST_ANSWER,
            "tooLong": arithmetic.TOO_LONG,
            "notLn": arithmetic.NOT_LN,
            "byZero": arithmetic.BY_ZERO,
            "notArithmetic": arithmetic.NOT_ARITHMETIC,
        },
    }
    return View(f"Practice: {tutor.exercise.walk.title}", "practice", packed(data))


def tutor_page(progress: Progress) -> bytes:
    return page_html(*tutor_view(progress))
