"""Simulated students, who do their own arithmetic on their own numbers as people do on paper."""

import json
import math
from fractions import Fraction
from itertools import combinations

KINDS = ("perfect", "slip", "other tie", "rounded", "blank", "broken")
MEANS = {
    "upgma": lambda a, b, m, n: (m * a + n * b) / (m + n),
    "wpgma": lambda a, b, m, n: (a + b) / 2,
    "single_linkage": lambda a, b, m, n: min(a, b),
    "complete_linkage": lambda a, b, m, n: max(a, b),
}


def joined(matrix, method="nj", slips=(), tie=0, rounding=None, q=False):
    """Answers by place. `slips` has, by place, a function that spoils a number, or a pair's
    positions. `rounding` is "written" or "carried", as they do or do not go on from it."""
    slips, answers = dict(slips), {}
    nodes, fresh = list(matrix.labels), iter("ZYXWVUTSRQPO")
    d = {a: {} for a in nodes}
    for a, row in zip(nodes, matrix.values.tolist(), strict=True):
        d[a] = {b: Fraction(f"{value:.12g}") for b, value in zip(nodes, row, strict=True)}
    brackets, size, height = {a: a for a in nodes}, dict.fromkeys(nodes, 1), dict.fromkeys(nodes, 0)

    def write(kind, number, value):
        place = f"round {len(matrix) - len(nodes) + 1}, {kind} {number}"
        value = slips.get(place, lambda right: right)(value)
        answers[place] = f"{float(value):.2f}" if rounding else str(value)
        return Fraction(answers[place]) if rounding == "carried" else value

    while len(nodes) > 1 + (method == "nj"):
        L, pairs, new = len(nodes), list(combinations(nodes, 2)), next(fresh)
        scores, scale = {(a, b): d[a][b] for a, b in pairs}, L - 2 if q else 1
        if method == "nj":
            sums = [sum(d[a][b] for b in nodes if b != a) * scale / (L - 2) for a in nodes]
            r = {a: write("divergence", at + 1, sums[at]) for at, a in enumerate(nodes)}
            for at, (a, b) in enumerate(pairs, 1):
                scores[a, b] = write("adjusted", at, scale * d[a][b] - r[a] - r[b])
        i, j = [pair for pair in pairs if scores[pair] == min(scores.values())][tie]
        place = f"round {len(matrix) - L + 1}, pair 1"
        i, j = (nodes[at] for at in slips[place]) if place in slips else (i, j)
        if L > 2:
            answers[place] = [i, j]
        if method != "nj":
            height[new] = write("height", 1, d[i][j] / 2)
        for at, (a, b) in enumerate([(i, j), (j, i)], 1):
            if method == "nj":
                write("branch", at, (d[i][j] + (r[a] - r[b]) / scale) / 2)
            else:
                write("branch", at, height[new] - height[a])
        d[new], size[new], brackets[new] = {}, size[i] + size[j], f"({brackets[j]},{brackets[i]})"
        for at, m in enumerate([node for node in nodes if node not in (i, j)], 1):
            if method == "nj":
                value = (d[i][m] + d[j][m] - d[i][j]) / 2
            else:
                value = MEANS[method](d[i][m], d[j][m], size[i], size[j])
            d[new][m] = d[m][new] = write("distance", at, value)
        nodes = [new if node == i else node for node in nodes if node != j]
    if method == "nj":
        write("branch", 1, d[nodes[0]][nodes[1]])
    return answers | {"tree": ",".join(brackets[node] for node in nodes)}


def jukes_cantor(alignment, slip=0):
    """`slip` is added to the first pair's count of differences."""
    answers = {}
    for (a, one), (b, other) in combinations(alignment.sequences.items(), 2):
        sites = [x != y for x, y in zip(one, other, strict=True) if "-" not in (x, y)]
        p, slip = (sum(sites) + slip) / len(sites), 0
        answers[f"{a} and {b}, p"] = f"{p:.3f}"
        answers[f"{a} and {b}, distance"] = f"{-0.75 * math.log(max(1 - p / 0.75, 1e-9)):.3f}"
    return answers


def answer_text(homework, student, *answers, **changes):
    return json.dumps(
        {
            "format": "phylostep-answers",
            "version": 1,
            "title": "Homework",
            "student": student,
            "code": homework[student].code,
            "saved": "2026-03-01T10:00:00.000Z",
            "answers": answers,
        }
        | changes
    )


def hand_in(homework, folder):
    """Everyone does one neighbor-joining problem. Gives each one's kind."""
    folder.mkdir()
    kinds = {student: KINDS[at % len(KINDS)] for at, student in enumerate(homework)}
    for at, (student, kind) in enumerate(kinds.items()):
        matrix = homework[student].matrix
        numbers = [place for place, each in joined(matrix).items() if "round" in place]
        numbers = [place for place in numbers if "pair" not in place]
        options = {
            "slip": {"slips": {numbers[at // len(KINDS) % len(numbers)]: lambda right: right + 7}},
            "other tie": {"tie": -1},
            "rounded": {"rounding": "carried"},
        }
        answers = {} if kind == "blank" else joined(matrix, **options.get(kind, {}))
        text = answer_text(homework, student, answers)
        name = f"{homework[student].file_name}-answers.json"
        (folder / name).write_text(text[: len(text) // 2] if kind == "broken" else text)
    return kinds
