"""Seeded damage to text, JSON, workbooks and objects, and the ways in that it is fed to."""

import io
import json
import zipfile
from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
from format_samples import (
    ALIGNMENTS,
    CHARACTERS,
    DISTANCES,
    MATRICES,
    NAMES,
    NEWICK,
    SEQUENCES,
    TREES,
)

import phylostep as ps
from phylostep.api import routes
from phylostep.api.chain import Chain, Wishes
from phylostep.api.datasets import Changes, Dataset, data_or_tree
from phylostep.data.json_text import compact
from phylostep.exports.homework.records import Homework
from phylostep.exports.progress import read_progress
from phylostep.formats.cells import typed_number
from phylostep.formats.rosters import read_roster
from phylostep.views.frames import encode_frames
from phylostep.views.practice import encode_practice

TESTS = Path(__file__).parent
JUNK = [
    *"\n\n\t ,,;:|\"'[](){}#>=-.019eA/?!*%\\_\0\r\x0c\x1c\x85é²½ß٣−\u2028\ue000\ufeff",
    *("nan", "inf", "1e999", "1e200", "1e99", "1e-320", "9" * 30, "9" * 5000, "1/0", "-0", "x"),
    *("```", "1,500", "null", "ln(", "  ", "\n\n", "Total", "DYS19", "begin data;", "[&R]"),
]
VALUES = [
    *(None, True, 0, 1, -1, 2, 7, 0.5, 1e308, 1e-320, 10**30, float("nan"), float("inf")),
    *("", "A", "1", "1e999999999", "\ud800", [], [0], [[]], ["A"], [None, None], {}, {"A": 1}),
]
HAPLOTYPES = [
    (TESTS / "ystr/surname_project.csv").read_text(encoding="utf-8"),
    "Marker\tN1\tN2\tN3\nDYS19\t14\t15\t14.2\nDYS385\t11-14\t13-16\t11\nDYS389II\t29\t30\t0\n",
    "Sample Name,Marker,Allele 1,Allele 2\na,DYS19,14,\na,DYS385,11,14\nb,DYS19,15,\n"
    "b,DYS385,13,16\nc,DYS19,16,\nc,DYS385,13,\n",
    "ID DYS389I DYS389II DYS464a DYS464b\na 13 29 15 17\nb 14 30 - 16\nc 13 31 15 15\n",
]
ROSTERS = [path.read_text(encoding="utf-8") for path in sorted(TESTS.glob("homework/rosters/*"))]
COSTS = ",A,C,G,T\nA,0,2,1,2\nC,2,0,2,1\nG,1,3,0,2\nT,2,1,2.5,0\n"
MORE_MATRICES = [
    "Week 3\n;ant;bee;cat;Total\nant;-;4,5;5;9,5\nbee;;-;7;7\ncat;;;-;0\n",
    "0 4 5\n4 0 7\n5 7 0\n",
    "\t1\t2\t3\n1\t0\t4\t5\n2\t4\t0\t7\n3\t5\t7\t0\n",
    "Bos taurus\nSus scrofa  4\nMus  5  7\n",
]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        start, stop = sorted(rng.randrange(len(data) + 1) for _ in range(2))
        match rng.randrange(8):
            case 0 | 1 | 2:
                data[at : at + rng.randrange(2)] = rng.choice(JUNK).encode()
            case 3:
                del data[at : at + rng.choice([1, 3, 12])]
            case 4:
                del data[at:]
            case 5:
                data[at:at] = data[start:stop]
            case 6:
                del data[start:stop]
            case 7:
                data = data.replace(
                    data[at : at + rng.choice([1, 3])], rng.choice(JUNK).encode(), 9
                )
    return bytes(data)


def damaged_value(value, rng):
    """Nested lists and dicts with one entry replaced, removed or repeated."""
    holder = top = [deepcopy(value)]
    key = 0
    while isinstance(holder[key], list | dict) and holder[key] and rng.random() < 0.88:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if holder is top or rng.random() < 0.75:
        holder[key] = deepcopy(rng.choice(VALUES))
    elif isinstance(holder, dict) or rng.random() < 0.5:
        del holder[key]
    else:
        holder.append(holder[key])
    return top[0]


def damaged_json(text, rng):
    if rng.random() < 0.15:
        return damaged(text.encode(), rng)
    return json.dumps(damaged_value(json.loads(text), rng)).encode()


def damaged_workbook(data, rng):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        victim = rng.choice([name for name in old.namelist() if "theme" not in name])
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name), rng) if name == victim else old.read(name))
    return file.getvalue()


@cache
def as_workbook(text):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(file := io.BytesIO())
    return file.getvalue()


def shown(run):
    """Its first, last and one other step, as the widget is sent them."""
    last = len(run.steps) - 1
    compact(encode_frames(run.steps, {0, last // 2, last})).encode()


def through_a_method(data, rng):
    repr(data)
    if hasattr(data, "values"):
        values = data.values
        assert (values == values.T).all() and (values >= 0).all() and not values.diagonal().any()
    methods = [method for method in routes.menu_methods() if routes.suits(method, data)]
    dataset = Dataset("damaged", b"", data, changes=Changes(data.labels))
    wishes = Wishes(dataset, rng.choice(methods or routes.menu_methods()))
    wishes.asked = {"bayesian": {"rounds": 100}}
    wishes.added = {rng.choice(["root", "compare"])}
    for link in Chain(wishes).links.values():
        if link.run is not None:
            shown(link.run)
    if hasattr(data, "parents"):
        assert ps.read_tree(ps.read_tree(data).to_newick()).labels == data.labels
        shown(ps.compare(data, NEWICK) if rng.random() < 0.5 else ps.fitch(data, SEQUENCES))


def to_every_reader(given, rng):
    readings = []
    for reader in (data_or_tree, ps.read_alignment, ps.read_haplotypes):
        with suppress(ps.InputError):
            readings.append(reader(given))
            through_a_method(readings[-1], rng)
    if not readings:
        raise ps.InputError("Every reader refused it.")


def texts(samples, rng):
    data = damaged(rng.choice(samples).encode(), rng)
    return data.decode(errors="replace") if rng.random() < 0.3 else data


def objects(rng):
    nested = {
        name: dict(zip(NAMES, row, strict=True)) for name, row in zip(NAMES, DISTANCES, strict=True)
    }
    rows = [["", *NAMES], *([name, *row] for name, row in zip(NAMES, DISTANCES, strict=True))]
    table = {"ID": ["a", "b", "c"], "DYS19": [14, 15, 16], "DYS390": [23, 24, 24]}
    states = {name: list(row) for name, row in SEQUENCES.items()}
    given = damaged_value(rng.choice([DISTANCES, nested, rows, table, SEQUENCES, states]), rng)
    kinds = (np.array, partial(np.array, dtype=float), pd.DataFrame, pd.Series, deepcopy, deepcopy)
    try:
        return rng.choice(kinds)(given)
    except (ValueError, TypeError, AttributeError, OverflowError, Warning):
        return given


def as_costs(given, _):
    shown(ps.sankoff(NEWICK, SEQUENCES, given))


def as_roster(given, _):
    assert all(student.id and student.name for student in read_roster(given))


def as_run(given, _):
    run = ps.load(given)
    shown(run)
    repr(run)


def as_progress(given, _):
    practice = any_practice()
    practice.restore(given)
    encode_practice(practice._progress.tutor)
    practice.start_again()
    for _ in range(3):
        practice.hint()
    encode_practice(practice._progress.tutor)
    practice.answer("1")
    practice._session.text().encode()


def as_answer(given, rng):
    for question in rng.sample(every_question(), 30):
        assert question.judge(given).message
    if isinstance(given, str):
        ps.read_matrix(DISTANCES).changed(0, 1, typed_number(given))


@cache
def any_practice():
    return ps.practice("upgma", seed=1)


@cache
def every_question():
    tutors = (read_progress(text, "").tutor for text in progress_files())
    return [question for tutor in tutors for question in tutor.exercise.questions]


@cache
def progress_files():
    return [path.read_text("utf-8") for path in sorted(TESTS.glob("practice/progress-1/*.json"))]


@cache
def saved_runs():
    lines = (TESTS / "saving/frozen/runs-1.jsonl").read_text("utf-8").splitlines()
    return [json.dumps(json.loads(line)[0]) for line in lines]


def typed(rng):
    if rng.random() < 0.1:
        return rng.choice(VALUES)
    parts = [*JUNK, *"0123456789+-*/()ABCG", " and ", "1e-99", "ln(2)", "9" * 90, "/1e-99" * 4]
    return "".join(rng.choices(parts if rng.random() < 0.5 else parts[-26:], k=rng.randint(1, 7)))


FROZEN = TESTS / "homework/version-1"


def marked(folder, problem_set, submission):
    (folder / "in").mkdir(exist_ok=True)
    (folder / "in/answers.json").write_bytes(submission)
    (folder / "problem-set.json").write_bytes(problem_set)
    marks = ps.read_problem_set(folder / "problem-set.json").grade(folder / "in")
    marks.gradebook.to_csv().encode()
    marks.save(folder / "out", replace=True)


def ways_in(folder):
    """By name: what makes an input from a random generator, and what is then done with it."""
    problem_set, homework, answers = (
        (FROZEN / name).read_text("utf-8")
        for name in ("problem-set.json", "homework.json", "submissions/ana.json")
    )
    sheet = (FROZEN / "submissions/ben.xlsx").read_bytes()

    def as_submission(given, _):
        try:
            marked(folder, problem_set.encode(), given)
        except ps.InputError as error:
            raise AssertionError("One bad file must not stop the marking.") from error

    def workbooks(rng):
        return damaged_workbook(as_workbook(rng.choice([MATRICES["csv"], HAPLOTYPES[2]])), rng)

    return {
        "matrices": (partial(texts, [*MATRICES.values(), *MORE_MATRICES]), to_every_reader),
        "alignments": (partial(texts, list(ALIGNMENTS.values())), to_every_reader),
        "characters": (partial(texts, CHARACTERS), to_every_reader),
        "trees": (partial(texts, list(TREES.values())), to_every_reader),
        "haplotypes": (partial(texts, HAPLOTYPES), to_every_reader),
        "workbooks": (workbooks, to_every_reader),
        "objects": (objects, to_every_reader),
        "costs": (partial(texts, [COSTS]), as_costs),
        "costs as objects": (objects, as_costs),
        "rosters": (partial(texts, [*ROSTERS, "Class list\nAna Ruiz\nBen Li\n"]), as_roster),
        "rosters as objects": (objects, as_roster),
        "runs": (lambda rng: damaged_json(rng.choice(saved_runs()), rng), as_run),
        "progress": (lambda rng: damaged_json(rng.choice(progress_files()), rng), as_progress),
        "typed answers": (typed, as_answer),
        "problem sets": (
            partial(damaged_json, problem_set),
            lambda given, _: marked(folder, given, answers.encode()),
        ),
        "homework": (
            partial(damaged_json, homework),
            lambda given, _: Homework.read(given, "it").shown(),
        ),
        "answer files": (partial(damaged_json, answers), as_submission),
        "answer sheets": (partial(damaged_workbook, sheet), as_submission),
    }
