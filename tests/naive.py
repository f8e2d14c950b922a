"""Textbook versions of the methods, sharing nothing with the package, to hold it to."""

from fractions import Fraction
from itertools import combinations


def _distances(values):
    size = len(values)
    return {(i, j): Fraction(str(values[i][j])) for i in range(size) for j in range(size)}


def neighbor_joining(values, picks=None):
    """Each round as (left, right, left length, right length, tied pairs), and the last edge."""
    d, nodes, rounds = _distances(values), list(range(len(values))), []
    while len(nodes) > 2:
        n, new = len(nodes), len(values) + len(rounds)
        total = {i: sum(d[i, j] for j in nodes) for i in nodes}
        q = {(i, j): (n - 2) * d[i, j] - total[i] - total[j] for i, j in combinations(nodes, 2)}
        least = min(q.values())
        tied = [pair for pair in q if q[pair] == least]
        i, j = (picks or {}).get(len(rounds), tied[0])
        left = d[i, j] / 2 + (total[i] - total[j]) / (2 * (n - 2))
        rounds.append((i, j, left, d[i, j] - left, tied))
        for m in nodes:
            d[new, m] = d[m, new] = (d[i, m] + d[j, m] - d[i, j]) / 2
        d[new, new] = 0
        nodes = [new if node == i else node for node in nodes if node != j]
    return rounds, d[nodes[0], nodes[1]]


def split_lengths(tree):
    """Branch lengths by the names on the smaller side, or a lone tip's name."""
    tips, lengths = set(tree.labels), {}
    below = [{label} for label in tree.labels] + [set() for _ in tree.parents[len(tips) :]]
    for node, parent in enumerate(tree.parents[:-1]):
        below[parent] |= below[node]
        side = canonical_side(below[node], tips)
        lengths[side] = lengths.get(side, 0) + tree.lengths[node]
    return lengths


def canonical_side(side, tips):
    return min(tuple(sorted(side)), tuple(sorted(set(tips) - set(side))), key=lambda s: (len(s), s))
