"""What a simulated class hands in: right work, slips, unfinished work, and the usual troubles."""

import json
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.exports.files import write_files
from phylostep.exports.homework.records import ANSWERS, Homework
from phylostep.teaching.homework.brackets import written
from phylostep.teaching.homework.examiner import Working
from phylostep.teaching.homework.marking import tree_asked
from phylostep.teaching.homework.sets import Dealt
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion
from phylostep.teaching.sheet import TREE
from phylostep.teaching.subjects import Problem

HABITS = (
    *("right", "slips", "right", "stops", "slips", "right"),
    *("missing", "slips", "right", "blank", "stops", "right"),
)


def _typed(question: ChoiceQuestion) -> str:
    buttons = (each for each in question.options if question.read(each.choice) == question.followed)
    return next((each.label for each in buttons), question.say(question.followed))


def _answers(problem: Problem, habit: str) -> dict[str, str]:
    """One who slips makes a known mistake in the first number, and works on from it."""
    exercise, working = problem.exercise().for_homework(), Working()
    answers: dict[str, str] = {}
    for place, question in exercise.placed.items():
        if isinstance(question, NumberQuestion):
            if habit == "slips" and not working.values:
                right = question.quantity.value
                known = (each for mistake in question.mistakes for each in mistake.answers)
                wrong = next((each for each in known if each != right), right + 1)
                working.values[question.quantity.key] = wrong
            answers[place] = f"{float(working.value_of(question.quantity)):.6g}"
        elif isinstance(question, ChoiceQuestion):
            answers[place] = _typed(question)
    if tree := tree_asked(exercise):
        answers[TREE] = written(tree)
    done = {"stops": len(answers) // 2, "blank": 0}.get(habit)
    return dict(list(answers.items())[:done])


def hand_in(dealt: Dealt, folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Keep simulated work in a new folder of its own.")
    files = []
    for hand, habit in zip(dealt.hands.values(), cycle(HABITS)):
        if habit != "missing":
            blank = ANSWERS.stamp | Homework.of(dealt.assignment, hand).owner
            answers = [_answers(problem, habit) for problem in hand.problems]
            saved = blank | {"saved": datetime.now(UTC).isoformat(), "answers": answers}
            files.append((folder / f"{hand.file_name}-answers.json", json.dumps(saved).encode()))
    write_files(files)
