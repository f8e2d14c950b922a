"""The groups of taxa around a branch, the means between them, and the length that those give."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from phylostep.calculation.expression import Phrase, Quantity, Sum, Term
from phylostep.data.exact import Indices, Numbers
from phylostep.methods.fitting import formulas
from phylostep.methods.fitting.given import GivenDistances

LONGEST_LIST = 16
MOST_TAXA_LIT = 60


@dataclass(frozen=True, eq=False)
class Subtree:
    key: str
    name: str
    taxa: Indices
    shares: Numbers | None = None
    """How much each taxon counts in a mean, if the two sides of each fork count alike."""

    @classmethod
    def of(
        cls, key: str, taxa: Indices, labels: Sequence[str], shares: Numbers | None = None
    ) -> "Subtree":
        names = [labels[taxon] for taxon in taxa[:LONGEST_LIST]]
        listed = ",".join(names)
        if len(taxa) > 2 and len(listed) > LONGEST_LIST:
            listed = f"{names[0]} + {len(taxa) - 1:,} more"
        return cls(key, listed if len(taxa) == 1 else f"{{{listed}}}", taxa, shares)

    @property
    def size(self) -> Fraction:
        """What it counts for beside its sister."""
        return Fraction(len(self.taxa) if self.shares is None else 1)


def mean_between(given: GivenDistances, *pair: Subtree) -> Quantity:
    """Between two single taxa it is their distance."""
    one, other = sorted(pair, key=lambda group: group.taxa[0])
    block = given.block(one.taxa, other.taxa)
    if block.size == 1:
        return given.distance(one.taxa.item(), other.taxa.item())

    def term(place: int) -> Term:
        row, column = divmod(place, len(other.taxa))
        distance = given.distance(one.taxa.item(row), other.taxa.item(column))
        if one.shares is None or other.shares is None:
            return distance
        return distance / round(1 / Fraction(one.shares[row] * other.shares[column]))

    if one.shares is None or other.shares is None:
        total = Sum("sum of their distances", block.size, term, block.sum())
        line = formulas.mean(total, Quantity(f"pairs:{block.size}", "pairs", block.size))
    else:
        value = one.shares @ block @ other.shares
        line = Sum("their distances, each halved at every fork", block.size, term, value)
    lit = tuple(taxon for group in pair for taxon in group.taxa[:MOST_TAXA_LIT].tolist())
    key, name = f"mean:{one.key}:{other.key}", f"mean({one.name},{other.name})"
    return Quantity.worked(key, name, line, nodes=lit)


def weight_of(groups: Sequence[Subtree], name: str = "λ") -> Quantity:
    """For A, B, C and D in that order."""
    sizes = [Quantity(f"n:{each.key}", f"n({each.name})", each.size) for each in groups]
    key = ":".join(each.key for each in groups)
    return Quantity.worked(f"{name}:{key}", name, formulas.pairing_weight(*sizes), places=4)


def is_even(weight: Quantity) -> bool:
    return weight.value == Fraction(1, 2)


class Around:
    """A tip and the two groups that it joins; or the two groups at each end of an inner branch."""

    def __init__(self, given: GivenDistances, groups: Sequence[Subtree]) -> None:
        self.groups = groups
        self.means = {
            (a, b): mean_between(given, groups[a], groups[b])
            for a, b in combinations(range(len(groups)), 2)
        }
        self.weight = weight_of(groups) if len(groups) == 4 else None

    @property
    def uneven_weight(self) -> Quantity | None:
        return self.weight if self.weight and not is_even(self.weight) else None

    @property
    def way_across(self) -> Term:
        _, ac, ad, bc, bd, _ = self.means.values()
        if weight := self.uneven_weight:
            return formulas.across(ac, bd, ad, bc, weight)
        return formulas.evenly_across(ac, bd, ad, bc)

    def length(self) -> Term:
        means = self.means
        if self.weight is None:
            return formulas.limb_length(means[0, 1], means[0, 2], means[1, 2])
        across = Phrase("average across", self.way_across)
        return formulas.inner_length(across, means[0, 1], means[2, 3])
