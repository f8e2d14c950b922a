"""Describing an assignment, in a call or in a TOML file."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.formats.sources import as_source
from phylostep.stepping.discovery import method_named
from phylostep.stepping.settings import whole_number
from phylostep.teaching.exercise import MOST_TAXA
from phylostep.teaching.homework.sets import MOST_POINTS, Task
from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem, is_practised, practised, subject_named

MOST_PROBLEMS, MOST_SITES = 20, 40
FILE_KEYS = ("title", "instructions", "students", "seed", "formats", "problem")
TASK_KEYS = ("method", "taxa", "difficulty", "twist", "points", "data", "read_as")


def _check_keys(given: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in given:
        if key not in known:
            close = get_close_matches(key, known, n=1)
            remedy = f'Did you mean "{close[0]}"?' if close else f"There are {listed(known, 9)}."
            raise InputError(f'There is no setting "{key}" here. {remedy}')


def task_in(given: Mapping[str, Any]) -> Task:
    name = str(given.get("method", "nj"))
    if not is_practised(method := method_named(name), as_homework=True):
        methods = listed(practised(as_homework=True), most=100)
        raise InputError(
            f'There is no homework on "{name}". There is on {methods};'
            " ps.practice() has unmarked exercises on more."
        )
    subject = subject_named(method.name)
    _check_keys(given, TASK_KEYS + subject.settings)
    points, taxa = given.get("points", 10), given.get("taxa")
    if not isinstance(points, int | float) or not 0 < points <= MOST_POINTS:
        raise InputError(f"points must be a number above 0, such as 10, not {points!r}.")
    model = Problem(method.name, {}, {key: given[key] for key in given if key not in TASK_KEYS})
    if given.get("data") is None:
        taxa = whole_number("taxa", 5 if taxa is None else taxa, 4, 7)
        order = Order(taxa, given.get("difficulty", "medium"), given.get("twist"))
        order.checked(subject.twists, subject.sizes)
        model.another(replace(order, taxa=4, twist=None)).exercise()
        return Task(model, points, taxa, order.difficulty, order.twist)
    if "difficulty" in given or "twist" in given:
        raise InputError("difficulty and twist are for simulated problems. Remove them, or data.")
    wanted, *others = method.inputs
    if others:
        raise InputError(f"Homework on {method.name} has simulated problems only. Remove data.")
    data = wanted.read(given["data"], read_as=given.get("read_as"))
    if len(data) < 3 or getattr(data, "n_sites", 0) > MOST_SITES:
        raise InputError(f"Homework needs data of 3 taxa or more, and {MOST_SITES} sites at most.")
    if taxa is not None:
        taxa = whole_number("taxa", taxa, 3, min(len(data), MOST_TAXA))
    elif len(data) > MOST_TAXA:
        raise InputError(
            f"{len(data):,} taxa are too many to do by hand. Give taxa=5, say, to deal each"
            " student five of them."
        )
    model = replace(model, data={wanted.name: data})
    return Task(model, points, None if taxa == len(data) else taxa)


def read_assignment(path: Path) -> dict[str, Any]:
    """Its settings, with "problem" as tasks. Files are looked for beside it."""
    source = as_source(path)
    assert source
    where = source.name
    try:
        given = tomllib.loads(source.text())
        _check_keys(given, FILE_KEYS)
        problems = given.get("problem")
        if not isinstance(problems, list) or not 0 < len(problems) <= MOST_PROBLEMS:
            raise InputError(f"Start each problem, of 1 to {MOST_PROBLEMS}, with [[problem]].")
        if isinstance(given.get("students"), str):
            given["students"] = path.parent / given["students"]
        for at, each in enumerate(problems):
            where = f"{source.name}, problem {at + 1}"
            if not isinstance(each, dict):
                raise InputError("Start each problem with [[problem]], and give it a method.")
            if isinstance(data := each.get("data"), str) and "\n" not in data:
                each["data"] = path.parent / data
            problems[at] = task_in(each)
    except tomllib.TOMLDecodeError as error:
        remedy = 'Write each setting as in taxa = 5, with words in quotes: method = "nj".'
        raise InputError(f"{where}: {error}. {remedy}") from None
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return {"title": path.stem} | given
