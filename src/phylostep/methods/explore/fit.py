"""Scoring a handled tree by parsimony: its indices, and its changes as they are written on it."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from phylostep.calculation.expression import Expression, Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices
from phylostep.data.wording import listed
from phylostep.methods.explore.changes import ChangeMap, Kind, outgroup_of
from phylostep.methods.explore.formulas import consistency_index, retention_index
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.sketches import Jotting, Scoring
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.handling import Handled

# An exact search is quick up to so many tips, whatever the data or with few patterns.
ALWAYS_PROVED, MOST_TIPS_PROVED, FEW_PATTERNS = 8, 10, 200
MOST_NAMED_A_BRANCH, MOST_ROWS, LONGEST_NAME = 5, 60, 20
# The sign, the look and the words of each.
KINDS: dict[Kind, tuple[str, str, str]] = {
    "shared derived": ("●", "shared", "shared derived"),
    "unique": ("■", "", "unique to a tip"),
    "undirected": ("■", "", "a change, one way or the other"),
    "homoplasy": ("○", "repeated", "homoplasy"),
}
PRESENCE = {("absent", "present"), ("no", "yes"), ("false", "true")}


class Characters:
    """What all the trees of a walk are scored against."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.patterns = columns, columns.patterns
        most = MOST_TIPS_PROVED if len(self.patterns) <= FEW_PATTERNS else ALWAYS_PROVED
        self.is_proved = len(columns.alignment) <= most

    @cached_property
    def best(self) -> int:
        settings = SearchSettings("exact" if self.is_proved else "spr", max_trees=1)
        return int(Search.of(self.columns.alignment, settings).best.score)

    def _bound(self, name: str, each: Indices, meaning: str) -> Quantity:
        columns = self.columns

        def of_column(column: int) -> Quantity:
            value = int(each[columns.pattern_of[column]])
            return Quantity(f"{name}:{column}", f"{name}({columns.name(column)})", value)

        value = int(each @ self.patterns.weights)
        total = columns.total(f"{name} {columns.units}", of_column, value)
        return Quantity.worked(name, name, total, meaning=f"if each {columns.noun} had {meaning}")

    @cached_property
    def fewest(self) -> Quantity:
        return self._bound("fewest", self.patterns.fewest_changes, "its own best tree")

    @cached_property
    def most(self) -> Quantity:
        return self._bound("most", self.patterns.star_changes, "its own worst tree")


class Fit:
    def __init__(self, characters: Characters, handled: Handled, key: str) -> None:
        """`key` tells this tree's numbers from those of the others in the walk."""
        self.characters, self.handled, self.key = characters, handled, key
        self.columns, self.alignment = characters.columns, characters.columns.alignment
        self.changes = ChangeMap.on(handled.tree, characters.patterns)

    @remembered
    def steps(self, site: int) -> Quantity:
        changes, alignment = self.changes, self.alignment
        pattern = changes.patterns.pattern_of_site[site]
        steps, fewest = int(changes.steps[pattern]), int(changes.patterns.fewest_changes[pattern])
        branches, holders = changes.branches_of(site), defaultdict(list)
        for tip in self.handled.order:
            state = alignment.in_words(site, alignment.codes[tip, site])
            holders[state].append(alignment.labels[tip])
        *rarer, usual = sorted(holders, key=lambda state: len(holders[state]))
        facts = [f"{state} in {listed(holders[state], 4)}" for state in rarer[-3:]]
        if len(rarer) <= 3:
            facts.append(f"{usual} in {'the rest' if rarer else 'all'}")
        if steps > fewest:
            facts.append(f"homoplasy, as {fewest} would do on another tree")
        if not all(changes.is_sure(branch, site) for branch in branches):
            facts.append("another history is as short")
        return Quantity(
            f"{self.key}steps:{site}",
            f"{self.columns.units}({alignment.heading(site)})",
            steps,
            meaning="; ".join(facts),
            branches=tuple(self.handled.ids[branch] for branch in branches),
        )

    @cached_property
    def score(self) -> Quantity:
        columns, value = self.columns, int(self.changes.steps @ self.changes.patterns.weights)
        total = columns.total(columns.units, lambda at: self.steps(int(columns.sites[at])), value)
        return Quantity.worked(f"{self.key}score", "score", total)

    def _index(self, name: str, work: Expression | None, meaning: str, why_not: str) -> Quantity:
        if work:
            return Quantity.worked(self.key + name, name, work, meaning=meaning, places=2)
        return Quantity(self.key + name, name, float("nan"), meaning=why_not, text="none")

    @cached_property
    def consistency(self) -> Quantity:
        return self._index(
            "CI",
            consistency_index(self.score, self.characters.fewest) if self.score.value else None,
            "the consistency index: 1 if there is no homoplasy",
            "there is no consistency index, as nothing changes",
        )

    @cached_property
    def retention(self) -> Quantity:
        fewest, most = self.characters.fewest, self.characters.most
        return self._index(
            "RI",
            retention_index(self.score, fewest, most) if most.value > fewest.value else None,
            "the retention index: 1 for a perfect fit, 0 for the worst",
            "there is no retention index, as every tree scores the same",
        )

    @property
    def standing(self) -> str:
        score, best = self.score.value, self.characters.best
        if score > best:
            return "There is a shorter tree."
        if self.characters.is_proved:
            return "This is a shortest tree: an exact search finds none shorter."
        if score < best:
            return "This is shorter than the best tree that a quick search found."
        return "This is as short as the best tree that a quick search found."

    def _in_words(self, branch: int, site: int) -> str:
        """For example "jaws", "jaws lost", "size: small→large" or "12: A→G"."""
        before, after = self.changes.ends(branch, site)
        name = self.alignment.character(site).name or str(self.alignment.number(site))
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        ends, is_rooted = (before.lower(), after.lower()), self.handled.tree.rooted
        if ends in PRESENCE or ends[::-1] in PRESENCE:
            words = f"{name} lost" if is_rooted and ends not in PRESENCE else name
        elif is_rooted:
            words = f"{name}: {before}→{after}"
        else:
            words = f"{name}: {min(before, after)}/{max(before, after)}"
        return words if self.changes.is_sure(branch, site) else f"{words} ?"

    def _counted(self, branch: int, kind: Kind, sites: list[int]) -> Jotting:
        (sign, look, words), node = KINDS[kind], self.handled.ids[branch]
        meaning = listed([self._in_words(branch, site) for site in sites[:MOST_NAMED_A_BRANCH]])
        if len(sites) > MOST_NAMED_A_BRANCH:
            meaning = f"among them {meaning}"
        if unsure := sum(not self.changes.is_sure(branch, site) for site in sites):
            meaning += f"; {unsure:,} could lie elsewhere"
        key = f"{self.key}{kind}:{node}"
        count = Quantity(key, words, len(sites), meaning=meaning, branches=(node,))
        return Jotting(f"{sign} ×{len(sites):,}{' ?' if unsure else ''}", look, count)

    def _jottings(self, branch: int) -> dict[Kind, list[Jotting]]:
        """By name if they are few, and otherwise counted."""
        sites, by_kind = self.changes.sites_on(branch), defaultdict(list)
        for site in sites:
            by_kind[self.changes.kind(branch, site)].append(site)

        def named(kind: Kind, site: int) -> Jotting:
            sign, look, _ = KINDS[kind]
            doubt = "" if self.changes.is_sure(branch, site) else "?"
            short = f"{sign}{self.alignment.number(site)}{doubt}"
            return Jotting(f"{sign} {self._in_words(branch, site)}", look, self.steps(site), short)

        return {
            kind: [named(kind, site) for site in by_kind[kind]]
            if len(sites) <= MOST_NAMED_A_BRANCH
            else [self._counted(branch, kind, by_kind[kind])]
            for kind in KINDS
            if kind in by_kind
        }

    def _table(self) -> TablePanel:
        alignment, patterns = self.alignment, self.changes.patterns
        sites, aside = list(range(alignment.n_sites)), ""
        if len(sites) > MOST_ROWS:
            sites = [site for site in sites if patterns.informative[patterns.pattern_of_site[site]]]
            aside = f"{min(len(sites), MOST_ROWS)} of the {len(sites):,} informative"

        def row(site: int) -> Row:
            extra = self.steps(site).value - patterns.fewest_changes[patterns.pattern_of_site[site]]
            cells: list[Quantity | str] = [self.steps(site), f"○ {extra}" if extra else ""]
            weights = [str(alignment.character(site).weight)] if alignment.n_weighted else []
            name = alignment.character(site).name
            heading = f"{alignment.number(site)} {name}" if name else alignment.heading(site)
            return Row(heading, [*cells, *weights])

        headings = [self.columns.units, "extra", *(["weight"] if alignment.n_weighted else [])]
        title = f"{alignment.noun.capitalize()}s"
        return TablePanel(title, headings, [*map(row, sites[:MOST_ROWS])], aside)

    @cached_property
    def scoring(self) -> Scoring:
        tree = self.handled.tree
        by_kind = {self.handled.ids[node]: self._jottings(node) for node in range(tree.root)}
        jottings = {n: [j for each in kinds.values() for j in each] for n, kinds in by_kind.items()}
        met = [KINDS[kind] for kind in KINDS if any(kind in kinds for kinds in by_kind.values())]
        legend = [Jotting(f"{sign} {words}", look) for sign, look, words in met]
        if any(each.text.endswith(" ?") for on_branch in jottings.values() for each in on_branch):
            legend.append(Jotting("? could lie elsewhere"))
        if (outgroup := outgroup_of(tree)) is not None and self.changes.trusts_outgroup:
            legend.append(Jotting(f"outgroup: {tree.labels[outgroup]}"))
        figures = self.score, self.consistency, self.retention
        is_best = self.score.value <= self.characters.best
        return Scoring(figures, self.standing, is_best, self._table(), jottings, legend)
