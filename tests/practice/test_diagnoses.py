"""Students who make each known mistake, written from its description and not from the tutor's."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from students import rounded

from phylostep.teaching.order import Order
from phylostep.teaching.subjects import Problem

PROBLEMS = 100


@cache
def problems(method):
    return [Problem(method, {}).another(Order(5, seed=seed)) for seed in range(PROBLEMS)]


@cache
def exercises(method, **settings):
    return [Problem(method, each.data, settings).exercise() for each in problems(method)]


def assert_told(cases, mistake):
    """`cases` are questions, each with the answer of a student who makes the mistake."""
    verdicts = []
    for question, answer in cases:
        is_number = isinstance(answer, Fraction | int)
        if not (answer == question.quantity.value if is_number else question.judge(answer).correct):
            verdicts.append(question.judge(rounded(answer) if is_number else answer))
    told = sum(mistake in [each.name for each in verdict.mistakes] for verdict in verdicts)
    assert len(verdicts) >= 20
    assert told >= 0.95 * len(verdicts)
    assert all(
        verdict.message.startswith("It looks as if") for verdict in verdicts if verdict.mistakes
    )


class Desk:
    """What a student has before them in one round of a joining method."""

    def __init__(self, exercise, round_):
        history, self.names = exercise.history, exercise.names
        self.nodes = history.active(round_).tolist()
        self.L, self.is_first, self.d = len(self.nodes), round_ == 0, history.entry
        self.R = {i: sum(self.d(i, m) for m in self.nodes if m != i) for i in self.nodes}
        self.r = {i: total / max(self.L - 2, 1) for i, total in self.R.items()}
        before = history.active(max(round_ - 1, 0)).tolist()
        self.old = {i: sum(self.d(i, m) for m in before if m != i) for i in before}
        self.i, self.j = exercise.walk.pair(round_)
        self.n, self.h = history.leaves.tolist(), lambda node: exercise.walk.height(node).value
        self.dij = self.d(self.i, self.j)

    def lowest(self, score):
        return " ".join(
            self.names[n] for n in min(combinations(self.nodes, 2), key=lambda p: score(*p))
        )

    def D(self, a, b):
        return self.d(a, b) - self.r[a] - self.r[b]

    def sibling(self, node):
        return self.i + self.j - node


desk = cache(Desk)


def joining_cases(method, kind, work, **settings):
    for exercise in exercises(method, **settings):
        for question in exercise.questions:
            if question.kind == kind and question.group < exercise.history.rounds:
                about = question.name.split(", ")[2:]
                nodes = [exercise.names.index(name) for each in about for name in each.split("–")]
                if (answer := work(desk(exercise, question.group), *nodes)) is not None:
                    yield question, answer


def half_up(value):
    return Fraction(math.floor(value + Fraction(1, 2)))


NJ = [
    ("r/D", "pair", "smallest raw distance", lambda k: k.lowest(k.d)),
    ("Q", "pair", "nearest zero", lambda k: k.lowest(lambda a, b: abs(k.D(a, b)))),
    ("r/D", "divergence", "old L", lambda k, i: None if k.is_first else k.R[i] / (k.L - 1)),
    ("r/D", "divergence", "old sums", lambda k, i: k.old.get(i, k.R[i]) / (k.L - 2)),
    ("Q", "divergence", "old sums", lambda k, i: k.old.get(i, k.R[i])),
    ("r/D", "divergence", "divides by L", lambda k, i: k.R[i] / k.L),
    ("r/D", "divergence", "divides by L − 1", lambda k, i: k.R[i] / (k.L - 1)),
    ("r/D", "divergence", "mixes scales", lambda k, i: k.R[i]),
    ("r/D", "adjusted", "mixes scales", lambda k, a, b: k.d(a, b) - k.R[a] - k.R[b]),
    ("Q", "adjusted", "mixes scales", lambda k, a, b: (k.L - 2) * k.d(a, b) - k.r[a] - k.r[b]),
    (
        "Q",
        "adjusted",
        "old L",
        lambda k, a, b: None if k.is_first else (k.L - 1) * k.d(a, b) - k.R[a] - k.R[b],
    ),
    ("r/D", "branch", "adds r(j)", lambda k, i: (k.dij + k.r[i] + k.r[k.sibling(i)]) / 2),
    ("r/D", "branch", "swaps lengths", lambda k, i: (k.dij - k.r[i] + k.r[k.sibling(i)]) / 2),
    ("Q", "branch", "swaps lengths", lambda k, i: (k.dij - k.r[i] + k.r[k.sibling(i)]) / 2),
    ("Q", "branch", "divides by L", lambda k, i: (k.dij + (k.R[i] - k.R[k.sibling(i)]) / k.L) / 2),
    ("r/D", "branch", "halves equally", lambda k, i: k.dij / 2),
    ("r/D", "branch", "forgets to halve", lambda k, i: k.dij + k.r[i] - k.r[k.sibling(i)]),
    ("r/D", "distance", "forgets d(i,j)", lambda k, m: (k.d(k.i, m) + k.d(k.j, m)) / 2),
    ("r/D", "distance", "forgets to halve", lambda k, m: k.d(k.i, m) + k.d(k.j, m) - k.dij),
]
UPGMA = [
    ("distance", "rule of wpgma", lambda k, m: (k.d(k.i, m) + k.d(k.j, m)) / 2),
    ("branch", "height as branch", lambda k, _: k.dij / 2),
    ("height", "forgets to halve", lambda k, _: k.dij),
]


@pytest.mark.parametrize(("notation", "kind", "mistake", "work"), NJ)
def test_neighbor_joining(notation, kind, mistake, work):
    assert_told(joining_cases("nj", kind, work, notation=notation), mistake)


def test_counting_the_last_edge_twice():
    last = [exercise.questions[-1] for exercise in exercises("nj")]
    assert_told([(each, 2 * each.quantity.value) for each in last], "last edge twice")


@pytest.mark.parametrize(("kind", "mistake", "work"), UPGMA)
def test_upgma(kind, mistake, work):
    assert_told(joining_cases("upgma", kind, work), mistake)


def test_rounding_early():
    def mean(k, m):
        return sum(k.n[i] * half_up(k.d(i, m)) for i in (k.i, k.j)) / (k.n[k.i] + k.n[k.j])

    branches = joining_cases("upgma", "branch", lambda k, i: half_up(k.dij / 2) - half_up(k.h(i)))
    assert_told([*branches, *joining_cases("upgma", "distance", mean)], "rounds early")


def fitch_cases(mistake):
    for exercise in exercises("fitch"):
        tree, asked = exercise.tree, {each.name: each for each in exercise.questions}
        sequences = list(exercise.walk.columns.alignment.sequences.values())
        for site, column in enumerate(zip(*sequences, strict=True), start=1):
            sets, unlike = [{letter} for letter in column], 0
            for node in exercise.up:
                left, right = (sets[child] for child in tree.children[node])
                sets.append(left & right or left | right)
                unlike += left != right
                name = exercise.names[node]
                if mistake == "takes the union":
                    yield asked[f"site {site}, set, {name}"], " ".join(left | right)
                if mistake == "ignores the parent":
                    yield asked[f"site {site}, state, {name}"], max(sets[node])
            counts = {
                "counts states": [len(set(column))],
                "charges for an intersection": [unlike, len(exercise.up)],
            }
            yield from ((asked[f"site {site}, score"], count) for count in counts.get(mistake, ()))


@pytest.mark.parametrize(
    "mistake",
    ["takes the union", "charges for an intersection", "counts states", "ignores the parent"],
)
def test_fitch(mistake):
    assert_told(fitch_cases(mistake), mistake)


@pytest.mark.parametrize(
    ("mistake", "work"),
    [
        (
            "counts matches",
            lambda every, known: Fraction(sum(a == b for a, b in known), len(known)),
        ),
        ("counts gaps", lambda every, known: Fraction(sum(a != b for a, b in every), len(every))),
        ("forgets to divide", lambda every, known: sum(a != b for a, b in known)),
    ],
)
def test_distances(mistake, work):
    cases = []
    for exercise in exercises("distances"):
        pairs = combinations(exercise.walk.alignment.sequences.values(), 2)
        for question, pair in zip(exercise.questions, pairs, strict=True):
            every = list(zip(*pair, strict=True))
            cases.append((question, work(every, [site for site in every if "-" not in site])))
    assert_told(cases, mistake)
