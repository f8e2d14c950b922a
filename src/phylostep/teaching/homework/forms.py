"""A problem as tables of blanks. Its shape is the same whatever is picked, so it tells nothing.

Later tables name their nodes by `Slot`, to be filled from the student's picks as the form is shown.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, count, groupby
from typing import Literal, NamedTuple

from phylostep.methods.distances.exercise import ASKING, DistancesExercise
from phylostep.methods.joining.exercise import JoiningExercise
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import DIVERGENCES
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.formulas import ANY_TIE, about_states, formulas_of
from phylostep.teaching.questions import Question

TREE = "tree"


class Slot(NamedTuple):
    lineup: int
    """2r is the nodes of round r in reading order; 2r + 1 is its pair, and then the others."""
    at: int


Text = Sequence[str | Slot]


class Cell(NamedTuple):
    kind: Literal["heading", "given", "distance", "number", "pair", "tree"]
    text: Text = ()
    """What it shows; for a blank, what it is called; for a distance or pair, its slots."""
    place: str = ""
    """The name of a blank. Answer files refer to it, so it must not be reworded."""


NOTHING = Cell("given")


class Table(NamedTuple):
    caption: str
    rows: list[list[Cell]]
    note: str = ""


class Round(NamedTuple):
    pair: str
    """The place of its pick; empty where only two are left."""
    distances: list[str]
    """The places of the distances from its new node to the others."""


@dataclass(frozen=True)
class Form:
    title: str
    notes: Sequence[str]
    sections: list[tuple[str, list[Table]]]
    names: Sequence[str] = ()
    """Of the taxa, and then of the node that each round makes."""
    given: list[list[str]] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)


def place(round_: int, kind: str, number: int = 1) -> str:
    return f"round {round_ + 1}, {kind} {number}"


def placed(exercise: Exercise) -> Iterator[tuple[str, Question]]:
    """Each question with the name of its blank, which for joining goes by position."""
    if not isinstance(exercise, JoiningExercise):
        yield from ((question.name, question) for question in exercise.questions)
        return
    for (round_, kind), run in groupby(exercise.questions, lambda each: (each.group, each.kind)):
        for number, question in enumerate(run, 1):
            yield place(int(str(round_)), kind, number), question


def lineups(exercise: Exercise) -> list[list[int]]:
    """The node in each slot."""
    if not isinstance(exercise, JoiningExercise):
        return []
    found = [exercise.history.active(0).tolist()]
    for round_ in range(exercise.history.rounds):
        found.append([*exercise.walk.pair(round_), *exercise.others(round_)])
        found.append(exercise.history.active(round_ + 1).tolist())
    return found


def shown(exercise: JoiningExercise) -> list[list[str]]:
    """The matrix as the student sees it."""
    return [list(map(exercise.walk.style.text, row)) for row in exercise.history.numbers.tolist()]


def form_for(exercise: Exercise) -> Form:
    if isinstance(exercise, JoiningExercise):
        return _joining_form(exercise)
    assert isinstance(exercise, DistancesExercise)
    return _distances_form(exercise)


def _heading(*text: str | Slot) -> Cell:
    return Cell("heading", text)


def _named(symbol: str, first: str | Slot, second: str | Slot = "") -> Text:
    return (f"{symbol}(", first, ",", second, ")") if second else (f"{symbol}(", first, ")")


def _in_a_row(caption: str, round_: int, kind: str, names: list[Text], note: str = "") -> Table:
    blanks = [Cell("number", name, place(round_, kind, at)) for at, name in enumerate(names, 1)]
    return Table(caption, [[_heading(*name) for name in names], blanks], note)


def _rules(walk: JoiningWalk) -> dict[str, str]:
    """What is said under the first round's tables, by the kind of their blanks."""
    formulas = formulas_of(walk)
    rules = {kind: f"{formula}." for kind, formula in formulas.items()}
    rules["distance"] = f"{formulas['distance']}, for each other node m."
    pair = "closest pair"
    if isinstance(walk, NeighborJoiningWalk):
        pair = f"pair with the lowest {walk.criterion_symbol}"
        kind = "divergence" if walk.notation is DIVERGENCES else "adjusted"
        rules[kind] = f"{formulas[kind]}, where {walk.symbols['L']} is the number of rows."
    else:
        rules["branch"] += " A leaf has h = 0."
        rules["distance"] += " n counts a cluster's leaves." * ("n(" in formulas["distance"])
    letters = f"In the formulas they are i and j, and {walk.names[walk.history.taxa]} is k."
    return rules | {"pair": f"Join the {pair}. {letters} {ANY_TIE}"}


def _distance_table(symbol: str, nodes: list[Slot]) -> Table:
    rows = [[_heading(a), *(Cell("distance", (a, b)) for b in nodes)] for a in nodes]
    return Table(f"Distances {symbol}", [[NOTHING, *map(_heading, nodes)], *rows])


def _adjusting(
    walk: NeighborJoiningWalk, round_: int, nodes: list[Slot], rules: Mapping[str, str]
) -> Iterator[Table]:
    r, D, numbers = walk.margin_symbol, walk.criterion_symbol, count(1)
    top, *rows = _distance_table(walk.distance_symbol, nodes).rows
    for at, (row, node) in enumerate(zip(rows, nodes, strict=True), 1):
        row.append(Cell("number", _named(r, node), place(round_, "divergence", at)))
    caption = f"Distances {walk.distance_symbol}, and {walk.notation.margin_title.lower()} {r}"
    yield Table(caption, [[*top, _heading(r)], *rows], rules["divergence"])
    blanks = {
        pair: Cell("number", _named(D, *pair), place(round_, "adjusted", next(numbers)))
        for pair in combinations(nodes, 2)
    }
    rows = [[_heading(a), *(blanks.get((a, b), NOTHING) for b in nodes[1:])] for a in nodes[:-1]]
    top = [NOTHING, *map(_heading, nodes[1:])]
    yield Table(f"Adjusted distances {D}", [top, *rows], rules["adjusted"])


def _round(exercise: JoiningExercise, round_: int) -> Iterator[Table]:
    walk, taxa = exercise.walk, exercise.history.taxa
    d, new = walk.distance_symbol, walk.names[taxa + round_]
    nodes = [Slot(2 * round_, at) for at in range(taxa - round_)]
    left, right, *others = (Slot(2 * round_ + 1, at) for at in range(taxa - round_))
    is_nj = isinstance(walk, NeighborJoiningWalk)
    rules = defaultdict(str, {"pair": ANY_TIE} if round_ else _rules(walk))
    if isinstance(walk, NeighborJoiningWalk):
        yield from _adjusting(walk, round_, nodes, rules)
    else:
        yield _distance_table(d, nodes)
    if others:
        pick = Cell("pair", nodes, place(round_, "pair"))
        yield Table(f"The two to join as {new}", [[pick]], rules["pair"])
    if not is_nj:
        yield _in_a_row("Height", round_, "height", [_named("h", new)], rules["height"])
    branches = [_named(d if is_nj else "branch", node, new) for node in (left, right)]
    yield _in_a_row("Branch lengths", round_, "branch", branches, rules["branch"])
    if others:
        distances = [_named(d, new, m) for m in others]
        yield _in_a_row("New distances", round_, "distance", distances, rules["distance"])


def _joining_form(exercise: JoiningExercise) -> Form:
    walk, history = exercise.walk, exercise.history
    rounds = range(history.rounds)
    sections = [(f"Round {round_ + 1}", list(_round(exercise, round_))) for round_ in rounds]
    note = "Put brackets round each group, as in ((cat, dog), (hen, owl)). No lengths are needed."
    ending = [Table("Your tree", [[Cell("tree", ["The tree"], TREE)]], note)]
    if isinstance(walk, NeighborJoiningWalk):
        edge: Text = (Slot(2 * history.rounds, 0), " to ", Slot(2 * history.rounds, 1))
        ending.insert(0, _in_a_row("The last edge", history.rounds, "branch", [edge]))
    others = [range(1, history.taxa - round_ - 1) for round_ in rounds]
    return Form(
        walk.title,
        walk.notes,
        [*sections, ("Finish", ending)],
        walk.names,
        shown(exercise),
        [
            Round(
                place(r, "pair") if others[r] else "", [place(r, "distance", m) for m in others[r]]
            )
            for r in rounds
        ],
    )


def _distances_form(exercise: DistancesExercise) -> Form:
    walk, alignment = exercise.walk, exercise.walk.alignment
    columns_named = (
        alignment.character(site).name or str(alignment.number(site))
        for site in range(alignment.n_sites)
    )
    sites = [NOTHING, *map(_heading, columns_named)]
    letters = [
        [
            _heading(label),
            *(Cell("given", [alignment.in_words(*each)]) for each in enumerate(codes)),
        ]
        for label, codes in zip(alignment.labels, alignment.codes.tolist(), strict=True)
    ]
    pairs = [f"{a} and {b}" for a, b in combinations(alignment.labels, 2)]
    asked = [each.name for each in walk.working(0, 1)[:-1] if each.name in ASKING]
    columns = {name: name for name in asked} | {"d": "distance"}
    rows = [
        [_heading(pair)]
        + [Cell("number", [f"{name} of {pair}"], f"{pair}, {end}") for name, end in columns.items()]
        for pair in pairs
    ]
    meanings = [f"{name} is {ASKING[name].format(site=alignment.noun)}." for name in asked] + [
        f"d is the {walk.model.title}."
    ]
    meanings.append(f"{'; '.join(formulas_of(walk).values())}.{about_states(walk)}")
    note = (
        f"For each pair, leave out the {alignment.noun}s where either has a gap or an unsure"
        f" {alignment.nouns.letter}."
    )
    answers = Table("Distances", [[NOTHING, *map(_heading, columns)], *rows], " ".join(meanings))
    caption = "Aligned sequences" if alignment.noun == "site" else "Characters"
    sequences = Table(caption, [sites, *letters], note)
    return Form(walk.title, walk.notes, [("The data", [sequences]), ("Each pair", [answers])])
