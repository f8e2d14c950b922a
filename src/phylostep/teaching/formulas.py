"""A method's formulas in symbols, for the sheets and forms that a student works from."""

from __future__ import annotations

from collections.abc import Callable

from phylostep.calculation.expression import Expression, Quantity, Term
from phylostep.calculation.worked_line import WorkedLine, filled
from phylostep.methods.bionj import formulas as bionj
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.methods.linkage import formulas as linkage
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Operands
from phylostep.methods.neighbor_joining.formulas import distance_to_parent
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.stepping.walk import Walk

ANY_TIE = "If pairs tie, take any of them."


def _formula(name: str, rule: Callable[..., Term], *operands: str) -> str:
    """A formula in symbols alone."""
    return _in_symbols(name, rule(*(Quantity(each, each, 3) for each in operands)))


def _in_symbols(name: str, expression: Expression) -> str:
    line = WorkedLine.of(expression)
    return f"{name} = {filled(line.symbols, [each.name for each in line.operands])}"


def _linkage(walk: LinkageWalk) -> dict[str, str]:
    named = Operands("d(i,m)", "d(j,m)", "d(i,j)", "n(i)", "n(j)", "n(m)")
    used = (getattr(named, each) for each in walk.rule.uses)
    return {
        "height": _formula("h(k)", linkage.height, "d(i,j)"),
        "branch": _formula("branch(i,k)", linkage.branch_length, "h(k)", "h(i)"),
        "size": _formula("n(k)", linkage.cluster_size, "n(i)", "n(j)"),
        "distance": _formula("d(k,m)", walk.rule.formula, *used),
    }


def _neighbor_joining(walk: NeighborJoiningWalk) -> dict[str, str]:
    notation, d, L = walk.notation, walk.distance_symbol, walk.symbols["L"]
    r, D = walk.margin_symbol, walk.criterion_symbol
    pair = f"{d}(i,j)", f"{r}(i)", f"{r}(j)", L
    new, to_m = f"{d}(k,m)", (f"{d}(i,m)", f"{d}(j,m)")
    shared = {
        "divergence": _formula(pair[1], notation.margin, "(sum of row i)", L),
        "adjusted": _formula(f"{D}(i,j)", notation.criterion, *pair),
        "branch": _formula(f"{d}(i,k)", notation.branch, *pair),
    }
    if not isinstance(walk, BionjWalk):
        return shared | {"distance": _formula(new, distance_to_parent, *to_m, pair[0])}
    weight = _formula("λ", bionj.weight, "Σv(j,m)", "Σv(i,m)", "v(i,j)", L)
    return shared | {
        "weight": f"{weight}, held within 0 to 1",
        "distance": _formula(new, bionj.distance_to_parent, *to_m, f"{d}(i,k)", f"{d}(j,k)", "λ"),
        "variance": _formula("v(k,m)", bionj.variance_to_parent, "v(i,m)", "v(j,m)", "v(i,j)", "λ"),
        "first variances": f"v starts equal to {d}",
    }


def _distances(walk: DistancesWalk) -> dict[str, str]:
    *steps, last = walk.working(0, 1)
    named = [*((each.name, each) for each in steps), ("d", last)]
    return {name: _in_symbols(name, each.derive()) for name, each in named if each.derive}


def formulas_of(walk: Walk) -> dict[str, str]:
    """By what each gives. Nodes i and j are the pair, k is their parent and m is any other."""
    if isinstance(walk, LinkageWalk):
        return _linkage(walk)
    if isinstance(walk, NeighborJoiningWalk):
        return _neighbor_joining(walk)
    assert isinstance(walk, DistancesWalk)
    return _distances(walk)


def about_states(walk: DistancesWalk) -> str:
    """For the model whose formula needs their number."""
    return f" There are {walk.tally(0, 1).states.value} states." * (walk.model.name == "jc69")
