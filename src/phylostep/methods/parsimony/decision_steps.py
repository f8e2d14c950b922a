"""The steps that add each taxon and try each swap."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.names import place_of
from phylostep.data.wording import counted, listed
from phylostep.methods.parsimony.bits import Packed, pack_in_order
from phylostep.methods.parsimony.scored_tree import ScoredTree, Shape, group_name
from phylostep.methods.scoring.columns import WHOLE_NUMBERS, Columns
from phylostep.stepping.panels import AlignmentPanel, Margin, Mark, Option, SiteKind, TreePanel
from phylostep.stepping.step import Invitation, Prose, Step
from phylostep.trees.splits import tips_in
from phylostep.trees.stepwise import KEEP, Placement, Stepwise, Swap
from phylostep.trees.topology import Topology, siblings

SHAPES_KEPT = 8
MOST_OPTIONS = 3
MOST_PLACES_SHOWN = 120


class DecisionSteps:
    def __init__(self, stepwise: Stepwise, columns: Columns) -> None:
        self.stepwise, self.columns = stepwise, columns
        self.labels = columns.alignment.labels
        self._users = {decision for decision, _ in stepwise.forks}
        self._shape = lru_cache(SHAPES_KEPT)(
            lambda ends: Shape(np.frombuffer(ends, np.intp), columns, self._in_order)
        )

    @cached_property
    def _in_order(self) -> Packed:
        return pack_in_order(self.columns.patterns)

    def scored(self, topology: Topology, key: str, score: float) -> ScoredTree:
        return ScoredTree(self._shape(topology.tobytes()), key, int(score))

    def group_name(self, group: int) -> str:
        return group_name(group, self.labels)

    def outcome(self, index: int, option: int) -> ScoredTree:
        decision = self.stepwise.decisions[index]
        key = f"tree:{index}:{option}"
        return self.scored(decision.outcome(option), key, decision.scores[option])

    def tree_before(self, index: int) -> ScoredTree:
        if index:
            return self.outcome(index - 1, self.stepwise.decisions[index - 1].taken)
        return self.scored(self.stepwise.start, "first", self.stepwise.start_score)

    def alignment_panel(self, scored: ScoredTree, newest: int, *kinds: SiteKind) -> AlignmentPanel:
        """With the taxa not yet in the tree greyed out."""
        focus = int(kinds[0].sites.argmax()) if kinds else 0
        panel = self.columns.panel(kinds, [Margin(self.columns.units, scored.changes_at)], focus)
        first = max(0, newest + 1 - panel.most_rows)
        rows = [*range(first, len(self.labels)), *range(first)]
        return replace(panel, rows=rows, marked_rows=range(newest + 1))

    def first_tree(self) -> Step:
        first = self.tree_before(0)
        names, score = first.shape.tree.labels, first.score()
        said = f"The first taxa, {listed(names)}, can be joined in just one way. Its score is "
        prose: Prose = (said, score, ".")
        if len(self.labels) > 3:
            prose += (" Each further taxon is then tried on every branch.",)
        panels = (self.alignment_panel(first, len(names) - 1), first.panel(f"Score {first.value}"))
        return Step("The first tree", "Start", prose, panels, WHOLE_NUMBERS, (score,))

    def _stage(self, placement: Placement) -> str:
        return f"Taxon {placement.taxon + 1:,} of {len(self.labels):,}"

    def _extra(self, index: int, option: int, before: ScoredTree) -> Quantity:
        extra = int(self.stepwise.decisions[index].scores[option]) - before.value
        name = self.group_name(1 << len(before.shape.tree.labels))
        meaning = f"{self.columns.alignment.noun}s at which {name} needs a change of its own there"
        if self.columns.counts_steps:
            meaning = f"what {name} adds to the score there"
        return Quantity(
            f"extra:{index}:{option}", f"extra {self.columns.units}", extra, meaning=meaning
        )

    def try_places(self, index: int, placement: Placement) -> Step:
        before, name = self.tree_before(index), self.group_name(1 << placement.taxon)
        taken, groups = placement.taken, before.shape.places
        ranked = dict.fromkeys([taken, *placement.scores.argsort(kind="stable").tolist()])
        shown = list(ranked)[:MOST_PLACES_SHOWN]
        places = {o: self.group_name(groups[o]) for o in shown}
        offers = {o: Option(f"Put it next to {places[o]}", o) for o in shown[1:]}
        scores, notes = {}, []
        for o, place in places.items():
            total = before.score("score before") + self._extra(index, o, before)
            scores[o] = Quantity.worked(f"place:{index}:{o}", f"score(next to {place})", total)
            notes.append(before.note(groups[o], scores[o], offers.get(o)))
        best = [o for o in shown if placement.scores[o] == placement.scores.min()]
        said = f"There are {len(groups):,} branches for {name} to join. "
        if len(shown) == len(groups):
            said += "Each shows the score it gives. "
        else:
            said += f"The best {len(shown)} show the scores they give. "
        prose: Prose
        if taken not in best:
            said += f"You chose the one to {places[taken]}, for "
            prose = (said, scores[taken], "; the method would take ", scores[best[0]], ".")
        elif len(best) == 1:
            prose = (said + "The lowest is ", scores[taken], f", next to {places[taken]}.")
        else:
            why = "as you chose" if index in self._users else "the first"
            tied = np.count_nonzero(placement.scores == placement.score)
            said += f"Of these, {tied:,} tie for the lowest, "
            prose = (said, scores[taken], f"; we take {why}, next to {places[taken]}.")
        if len(shown) > MOST_OPTIONS + 1:
            prose += (Invitation(" Click any score to choose it instead."),)
        marks: dict[str, Mark] = {scores[option].key: "tied" for option in best}
        offered = shown[1:] if len(shown) <= MOST_OPTIONS + 1 else [o for o in best if o != taken]
        alignment = replace(self.alignment_panel(before, placement.taxon), new_row=placement.taxon)
        return Step(
            f"Try {name} on every branch",
            self._stage(placement),
            prose,
            (alignment, before.panel(f"Score {before.value} without {name}", notes=notes)),
            WHOLE_NUMBERS,
            (scores[taken],),
            marks | {scores[taken].key: "chosen"},
            options=tuple(offers[option] for option in offered[: MOST_OPTIONS - 1]),
        )

    def place(self, index: int, placement: Placement) -> Step:
        before, after = self.tree_before(index), self.outcome(index, placement.taken)
        taxon, extra = placement.taxon, self._extra(index, placement.taken, before)
        name = self.group_name(1 << taxon)
        place = self.group_name(before.shape.places[placement.taken])
        has_risen = after.shape.changes > before.shape.changes
        costly = SiteKind("one more change", "+1", "notable", has_risen, extra)
        if self.columns.counts_steps:
            costly = replace(costly, meaning="more steps", sign="+")
        score = after.score()
        more = f"more {self.columns.unit}"
        needs = counted(int(extra.value), more) if extra.value else f"no {more}s"
        if extra.value and self.columns.alignment.n_weighted:
            needs += ", counting the weights"
        prose = (f"Next to {place}, {name} needs {needs}. The score is now ", score, ".")
        panels = (
            self.alignment_panel(after, taxon, costly),
            after.panel(f"Score {after.value}", [taxon]),
        )
        stage = self._stage(placement)
        return Step(
            f"Add {name}", stage, prose, panels, WHOLE_NUMBERS, (score,), {}, {taxon: "new"}
        )

    def swap_groups(self, index: int) -> tuple[int, int, list[int]]:
        """The smallest of the four groups around the branch, its sister, and the two across the
        branch that it trades places with in options 1 and 2."""
        swap = self.stepwise.decisions[index]
        assert isinstance(swap, Swap)
        side_of, topology = self._shape(swap.before.tobytes()).sides, swap.before
        near, far = (
            [side_of[topology[end]] for end in siblings(int(branch_end))]
            for branch_end in (swap.branch, topology[swap.branch])
        )
        # Option 1 pairs near[0] with far[0], and option 2 pairs it with far[1].
        mover = min(near + far, key=int.bit_count)
        own, across = (near, far) if mover in near else (far, near)
        place = own.index(mover)
        return mover, own[1 - place], [across[1 - place], across[place]]

    def swap_panel(
        self, index: int, option: int, title: str, score: Quantity, offer: Option | None
    ) -> TreePanel:
        """The tree that an option gives, with its score on the branch that was in question."""
        mover, sister, partners = self.swap_groups(index)
        tree = self.outcome(index, option)
        note = tree.note(sister | [mover, *partners][option], score, offer)
        return tree.panel(title, [note.node], [note])

    def try_swaps(self, index: int, swap: Swap) -> Step:
        mover, _, partners = self.swap_groups(index)
        name, partner_names = self.group_name(mover), [self.group_name(each) for each in partners]
        swap_it = f"Swap {name}" if len(name) + max(map(len, partner_names)) <= 24 else "Swap"
        titles = ["Keep it as it is", *(f"{swap_it} with {other}" for other in partner_names)]
        described = ["as it is", *(f"swap with {other}" for other in partner_names)]
        scores = [self.outcome(index, o).score(f"score({how})") for o, how in enumerate(described)]
        offers = {o: Option(titles[o], o) for o in range(3) if o != swap.taken}
        titles[swap.taken] = f"✓ {titles[swap.taken]}"
        panels = (self.swap_panel(index, o, titles[o], scores[o], offers.get(o)) for o in range(3))
        prose = (
            f"Across the highlighted branch, {name} can trade places with {partner_names[0]}, for ",
            scores[1],
            f", or with {partner_names[1]}, for ",
            scores[2],
            f". {self._verdict(index, swap)}",
        )
        marks: dict[str, Mark] = {s.key: "tied" for s in scores if s.value == swap.scores.min()}
        kinds: tuple[Mark, ...] = ("chosen", "new", "notable")
        groups = zip([mover, *partners], kinds, strict=True)
        first_swap = max(0, len(self.labels) - 3)
        return Step(
            "Try both swaps",
            f"NNI {index - first_swap + 1:,} of {len(self.stepwise.decisions) - first_swap:,}",
            prose,
            tuple(panels),
            WHOLE_NUMBERS,
            (scores[KEEP], scores[swap.taken or 1 + int(swap.scores[1:].argmin())]),
            marks | {scores[swap.taken].key: "chosen"},
            {taxon: kind for group, kind in groups for taxon in tips_in(group)},
            tuple(offers.values()),
        )

    def _verdict(self, index: int, swap: Swap) -> str:
        now = int(swap.scores[KEEP])
        which = ["to keep the tree", "the first", "the second"][swap.taken]
        if index in self._users:
            is_worse = swap.score > swap.scores.min()
            return f"You chose {which}" + (", though it is not the lowest." if is_worse else ".")
        if swap.score < now:
            return f"That beats {now}, so we take {which}."
        if swap.detour:
            return f"We take {which}: it is no better than {now}, but it leads to a tree that is."
        said = f"Neither beats {now}, so the tree stays."
        return f"{said} A tie is another equally good tree." if now in swap.scores[1:] else said

    def option_named(self, index: int, names: Sequence[str]) -> int:
        """A place is named by the taxa on one side of it; a swap by a taxon of each group."""
        decision = self.stepwise.decisions[index]
        before = self.tree_before(index).shape
        present = before.tree.labels
        places = {place_of(name, self.labels, "The alignment") for name in names}
        if absent := places - set(range(len(present))):
            raise InputError(
                f'The tree at this step has no "{self.labels[absent.pop()]}". '
                f"It has {listed(present, 12)}."
            )
        named = sum(1 << place for place in places)
        if isinstance(decision, Swap):
            mover, sister, partners = self.swap_groups(index)
            trades = [(mover, partners[0], 1), (mover, partners[1], 2)]
            trades += [(sister, partners[1], 1), (sister, partners[0], 2)]
            for one, other, option in trades:
                if named & one and named & other and not named & ~(one | other):
                    return option
            if not named:
                return KEEP
            near = " or ".join(map(self.group_name, [mover, sister]))
            far = " or ".join(map(self.group_name, partners))
            raise InputError(
                f"At this branch, {near} can be swapped with {far}. Name a taxon of each."
            )
        for option, group in enumerate(before.places):
            if named in (group, group ^ before.everyone):
                return option
        raise InputError(
            "No branch of this tree leads to just those taxa. Name one taxon, or all the taxa on "
            "one side of a branch."
        )
