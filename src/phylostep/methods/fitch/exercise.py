"""Fitch's method by hand."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import ClassVar

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.methods.fitch.engine import rise
from phylostep.methods.fitch.lesson import FitchWalk
from phylostep.methods.scoring.columns import Columns
from phylostep.methods.scoring.exercise import ScoringExercise, SiteBlanks
from phylostep.stepping.panels import Note
from phylostep.teaching.questions import OPERANDS, ChoiceQuestion, Mistake, names_in
from phylostep.teaching.sheet import Blank, Part, Sentence, SheetCell, SheetTable, blanks_in
from phylostep.teaching.sheet_parts import site_name

MOST_ANCESTORS_IN_ONE_TABLE = 7
COUNT_RULE = "Count one change for each ancestor whose children's sets share no state."
SET_RULE = "Take the states that the children's sets share. Only if they share none, take them all."
ORDERED_RULE = (
    "In an ordered character, take the states that the children's sets share. If they share none,"
    " take the nearest state of each and all that lie between, and count the steps between those."
)
MANY_RULE = "Take the states that most of its children allow."
MANY_ORDERED_RULE = "Take the states that are the fewest steps, in all, from its children's sets."
KEEP_RULE = "An ancestor keeps its parent's state if that is in its own set; if not,"


def counts_states(columns: Columns, sites: range, taxa: int) -> Mistake:
    """For a score over these sites, of a tree of the first so many taxa."""
    codes = columns.alignment.codes[:taxa]
    known = len(columns.alignment.states)
    states = sum(len({code for code in codes[:, site].tolist() if code < known}) for site in sites)
    return Mistake("counts states", [states], "counted the different states", COUNT_RULE)


class FitchExercise(ScoringExercise):
    walk: FitchWalk
    kinds: ClassVar = {
        "set": "Sets of states",
        "score": "Counting changes",
        "state": "Ancestors' states",
    }
    root_rule = "The root may take any state in its set."
    state_rule = f"{KEEP_RULE} it takes any in its set."
    ordered_state_rule = f"{KEEP_RULE} it takes the nearest in its set."

    @property
    def task(self) -> str:
        is_binary = all(len(each) <= 2 for each in self.tree.children)
        task = (
            f"Find the fewest {self.walk.site_score_name} that this tree needs. At each"
            f" {self.noun}, go up the tree and give each ancestor a set of states."
            f" {SET_RULE} That counts as one change."
        )
        ordered = ORDERED_RULE
        if not is_binary:
            task += (
                " Where there are more than two children, take the states that most of them allow,"
                " and count a change for each child left out."
            )
            ordered += f" With more children: {MANY_ORDERED_RULE}"
        return f"{task}\n{ordered}" if self.alignment.n_ordered else task

    def tables(self, sites: Sequence[SiteBlanks]) -> Iterator[Part]:
        sets = (self.walk.state_set(0, node).name for node in self.up)
        states = (self.names[node] for node in self.down)
        rows: list[list[SheetCell]] = [
            [site_name(self.alignment, site), *chain(*rising), score, *falling]
            for site, (rising, score, falling) in enumerate(sites)
        ]
        top = [self.noun, *sets, self.walk.site_score_name, *states]
        table = SheetTable("", [top, *rows])
        if len(self.up) <= MOST_ANCESTORS_IN_ONE_TABLE:
            yield table
            return
        # Paper has it in two halves, but the questions still go site by site.
        yield Sentence(list(blanks_in([table])))
        bare = [[Blank(c.answer) if isinstance(c, Blank) else c for c in row] for row in table.rows]
        middle = len(self.up) + 2
        yield SheetTable("Going up", [row[:middle] for row in bare])
        yield SheetTable("Going down", [[row[0], *row[middle:]] for row in bare])

    def check_site(self, site: int) -> None:
        if not all(self.walk.follows_from_sets(site, node) for node in self.up):
            raise InputError(
                f"Sets are not enough to score {self.columns.spoken(site)} by hand: it is"
                " ordered, and a taxon has states that are not neighbors. Use sankoff."
            )

    def risen(self, site: int, node: int) -> Note:
        return Note(node, (self.walk.state_set(site, node),))

    def rising(self, site: int, node: int) -> list[Blank]:
        walk, children, letters = self.walk, self.tree.children[node], self.walk.states_at(site)
        own, below = walk.state_set(site, node), [walk.state_set(site, child) for child in children]
        everything = frozenset(state for child in children for state in walk.members(site, child))
        how = f"Type one or more of the states {', '.join(letters)}. A set is never empty."
        remedy = "They have a state in common, so keep only what they share."
        rule = SET_RULE if len(children) == 2 else MANY_RULE
        prompt = f"Which states go in the set of {self.names[node]}? Type them, as in"
        if self.columns.is_ordered(site):
            rule = remedy = ORDERED_RULE if len(children) == 2 else MANY_ORDERED_RULE
            prompt = f"{walk.about_states(site).strip()} {prompt}"
        question = ChoiceQuestion(
            name=f"site {site + 1}, set, {self.names[node]}",
            kind="set",
            prompt=f"{prompt} {' '.join(letters[:2])}.",
            screen=self.rising_screen(site, node),
            group=site,
            quantity=own,
            read=lambda answer: frozenset(names_in(answer, letters, how)),
            names=letters,
            right=[frozenset(walk.members(site, node))],
            say=lambda _: f"{own.name} = {own.text}",
            rule=rule,
            pointer=f"Its children have {listed([each.text for each in below])}.",
            lit={OPERANDS: [each.key for each in below]},
            mistakes=[
                Mistake("takes the union", [everything], "took all the children's states", remedy)
            ],
        )
        return [Blank.of(question)]

    def score_mistakes(self, site: int) -> Iterator[Mistake]:
        walk = self.walk
        if self.columns.is_ordered(site):
            unordered = int(rise(self.tree, self.columns.tip_sets(site))[1].sum())
            yield Mistake("ignores the order", [unordered], "left out the order", ORDERED_RULE)
            return
        yield counts_states(walk.columns, range(site, site + 1), walk.tips)
        # At every ancestor, or at just those whose children's sets are not the same.
        unlike = sum(
            len({tuple(walk.members(site, child)) for child in self.tree.children[node]}) > 1
            for node in self.up
        )
        cause = "counted a change where the children's sets overlap"
        yield Mistake("charges for an intersection", [len(self.up), unlike], cause, COUNT_RULE)

    def right_states(self, site: int, node: int, above: int | None) -> list[int]:
        members = self.walk.members(site, node)
        if above in members:
            return [above]
        if above is None or not self.columns.is_ordered(site):
            return members
        steps = self.columns.steps(site)[above]
        return [each for each in members if steps[each] == steps[members].min()]
