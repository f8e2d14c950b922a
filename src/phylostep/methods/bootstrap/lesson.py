"""The steps of a bootstrap: the first few resamples one by one, and then the result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from phylostep.api.routes import needs, takes_distances
from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.tree import Tree
from phylostep.data.wording import counted
from phylostep.methods.bootstrap.analysis import Analysis, groups_found
from phylostep.methods.bootstrap.engine import Bootstrap, support
from phylostep.methods.bootstrap.resampling import Resample
from phylostep.methods.bootstrap.settings import BootstrapSettings, check_uses_distances
from phylostep.methods.bootstrap.source import Analysed
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.distances.engine import distances_of
from phylostep.methods.distances.models import DistancesSettings, model_of
from phylostep.methods.scoring.given_tree import with_nodes
from phylostep.stepping.discovery import method_named
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import AlignmentPanel, Margin, SiteKind, TreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.walk import FixedWalk, Walk
from phylostep.trees.rerooting import centred
from phylostep.trees.showing import group_name, panel_of
from phylostep.trees.splits import groups_by_branch, smaller_side, tips_in

MOST_TAXA_SENT_AHEAD = 100
MOST_ROWS_WHEN_PAIRED = 6


def _usual_walk(alignment: Alignment, settings: BootstrapSettings) -> Walk:
    method = method_named(settings.method)
    assert method
    measuring = DistancesSettings(settings.model, settings.alpha)
    data: object = alignment
    if measuring != DistancesSettings():
        check_uses_distances(settings.method)
    if takes_distances(method):
        data = distances_of(alignment, model_of(measuring, alignment))[0]
    walk: Walk = method.started({needs(method)[0].name: data}, method.settings())
    return walk


def _without_empty_branches(tree: Tree) -> Tree:
    tips = len(tree.labels)
    kept = [node for node, length in enumerate(tree.lengths) if node < tips or length != 0]
    return with_nodes(tree, kept)


class BootstrapWalk(FixedWalk):
    title = "Bootstrap"

    def __init__(self, source: Alignment, settings: BootstrapSettings) -> None:
        built = source.walk if isinstance(source, Analysed) else _usual_walk(source, settings)
        analysis = Analysis.of(built)
        alignment, builder = analysis.alignment, analysis.method
        summary = source.summary if isinstance(source, Analysed) else None
        result = Bootstrap(analysis, summary or built.trees[0], settings.replicates, settings.seed)
        self.source, self.alignment, self.settings = source, alignment, settings
        self.result, self.tree = result, result.supported_tree()
        self.style, self.notes = replace(built.style, places=1), built.notes
        if analysis.measuring:
            distances = built.recipe.inputs[DISTANCES.name]
            self.style = replace(NumberStyle.suiting(distances.values), places=1)
        if summary:
            self.notes += ("The supports are on a consensus of the method’s trees.",)
        elif len(built.trees) > 1:
            self.notes += (
                f"The supports are on the first of {len(built.trees):,} equally good trees.",
            )
        if built.recipe.choices != builder.choices():
            self.notes += (
                "The tree has your own choices. The resamples follow the method’s rule alone.",
            )
        if builder.resampling_notes:
            self.notes += builder.resampling_notes(built.recipe.settings)
        if result.redrawn:
            redrawn = counted(result.redrawn, "resample")
            self.notes += (f"{redrawn} gave no distance for some pair, and had to be drawn again.",)
        title = "Consensus tree" if summary else f"{builder.title} tree"
        self.original = replace(panel_of(result.tree, title), numbers_matter=True)
        self.sequences = AlignmentPanel("The data", alignment, range(len(alignment)))
        noun = alignment.noun
        opening = (
            f"Would other {noun}s have given the same tree? We have no others, so we make new"
            f" alignments by drawing from the {noun}s we have, and see which groups keep coming"
            " back."
        )
        steps = [Step("The tree", "Start", (opening,), (self.sequences, self.original), self.style)]
        for number, resample in enumerate(result.first, start=1):
            steps += [self._drawing(number, resample), self._counting(number, resample)]
        self.steps = [*steps, self._closing()]

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    @cached_property
    def sample_of_trees(self) -> Sequence[Tree]:
        return list(map(_without_empty_branches, self.result.trees()))

    @property
    def landmarks(self) -> Sequence[int]:
        return range(1, len(self), 2)

    @property
    def is_small(self) -> bool:
        return len(self.tree.labels) <= MOST_TAXA_SENT_AHEAD

    def members(self, node: int) -> list[int]:
        group = self.result.groups[node]
        return tips_in(group) if self.tree.rooted else smaller_side(group, self.tree)

    def _stage(self, number: int) -> str:
        return f"Resample {number} of {self.result.replicates:,}"

    @property
    def recipe(self) -> Recipe:
        return Recipe("bootstrap", {"alignment": self.source}, self.settings)

    def _drawing(self, number: int, resample: Resample) -> Step:
        noun = self.alignment.noun
        times = np.bincount(resample.sites, minlength=len(resample.sites))

        def drawn(site: int) -> Quantity:
            name = f"times that {self.alignment.spoken(site)} was drawn"
            return Quantity(f"drawn:{number}:{site}", name, int(times[site]))

        repeated = SiteKind("drawn more than once", "+", "chosen", times > 1)
        before = replace(
            self.sequences,
            kinds=(repeated, SiteKind("not drawn", "×", None, times == 0)),
            margins=(Margin("drawn", drawn),),
            most_rows=MOST_ROWS_WHEN_PAIRED,
        )
        after = replace(
            before,
            title="The resample",
            alignment=resample.alignment,
            kinds=(replace(repeated, sites=times[resample.sites] > 1),),
            margins=(),
            site_numbers=resample.sites,
        )
        sentence = (
            f"We draw {counted(len(times), noun)} at random, putting each back before the next."
            f" So some come up more than once, and this time {(times == 0).sum():,} never did."
        )
        panels = before, after, self.original
        return Step(f"Draw the {noun}s", self._stage(number), (sentence,), panels, self.style)

    def _times_found(self, so_far: Counter[int], resamples: int, node: int) -> Quantity | None:
        if node not in self.result.groups:
            return None
        key, times = f"found:{resamples}:{node}", Fraction(so_far[self.result.groups[node]])
        meaning = f"for {group_name(self.members(node), self.tree)}"
        return Quantity(key, "times found", times, meaning=meaning, branches=(node,))

    def _support(self, node: int) -> Quantity | None:
        resamples = self.result.replicates
        if not (times := self._times_found(self.result.found, resamples, node)):
            return None
        total = Quantity(f"resamples:{resamples}", "resamples", resamples)
        key, share = f"support:{resamples}:{node}", support(replace(times, branches=()), total)
        return Quantity.worked(key, "support", share, meaning="per cent", branches=(node,))

    def _counting(self, number: int, resample: Resample) -> Step:
        ours, tree = self.result.groups, centred(resample.tree)
        so_far = Counter(g for each in self.result.first[:number] for g in groups_found(each.tree))
        found = partial(self._times_found, so_far, number)
        kept = groups_found(resample.tree) & set(ours.values())

        def marked(groups: dict[int, int]) -> list[int]:
            return [node for node, group in groups.items() if group in kept]

        panels: tuple[TreePanel, ...] = (
            panel_of(tree, "Tree of the resample", marked(groups_by_branch(tree))),
            replace(self.original, title="Times found so far", fresh=marked(ours), branch=found),
        )
        sentence = (
            f"The resample's tree has {len(kept):,} of our tree's {counted(len(ours), 'group')}."
        )
        if kept:
            sentence += " Their branches are drawn thick, and each scores a point."
        if None in tree.lengths[:-1] and len(groups_by_branch(tree)) < len(ours):
            sentence += " Where its equally good trees disagree, no group is drawn or counted."
        return Step("Count the groups", self._stage(number), (sentence,), panels, self.style)

    def _closing(self) -> Step:
        result = self.result
        prose: Prose = ("With so few taxa the tree has no inner branch to test.",)
        weakest = sorted(result.groups, key=result.support_of)[:1]
        featured = tuple(each for each in map(self._support, weakest) if each)
        if featured:
            prose = (
                f"Each number is the percentage of {counted(result.replicates, 'resample')} in"
                " which that branch's group came back."
                f" The {'lowest' if len(result.groups) > 1 else 'only one'} is ",
                featured[0],
                f", for {group_name(self.members(weakest[0]), self.tree)}. Below about 70, a group"
                " is usually called doubtful.",
            )
        title = "Support, per cent"
        panel = replace(self.original, title=title, fresh=weakest, branch=self._support)
        return Step("Support", "Finish", prose, (panel,), self.style, featured)
