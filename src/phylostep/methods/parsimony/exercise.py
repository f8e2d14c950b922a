"""Stepwise addition and NNI by hand: score each alternative, and take the best."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from string import ascii_lowercase
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.methods.fitch.exercise import counts_states
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.scored_tree import ScoredTree
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE, on_order_and_weights
from phylostep.stepping.panels import Mark, Option, Panel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    Screen,
    names_in,
)
from phylostep.teaching.sheet import (
    Blank,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
    TreeToDraw,
)
from phylostep.teaching.sheet_parts import about_characters, alignment_table
from phylostep.trees.stepwise import KEEP, Placement, Swap

RULE = "Parsimony prefers the tree that needs the fewest changes, so take the lowest score."
ABOUT_SWAPS = (
    "At each inner branch, try both swaps of a subtree across it, and go on with the best of the"
    " three trees. Stop when no swap helps. You may need fewer rows, or more; the order of the"
    " branches is yours."
)
MOST_PLACES_WITH_ROOM = 7
# Adding ten taxa one by one would take 63 scores.
MOST_TAXA_ALL_ADDED = 8


def _options(labels: Sequence[str]) -> list[Option]:
    return [Option(label, label) for label in labels]


class SearchExercise(Exercise):
    walk: SearchWalk
    kinds: ClassVar = {"score": "Scoring trees", "placement": "Placing a taxon", "swap": "Swaps"}

    title = "Searching by parsimony"
    most_taxa = 10

    def __init__(self, walk: SearchWalk) -> None:
        self.walk, self.steps, self.alignment = walk, walk.decisions, walk.alignment
        check_by_hand(self.alignment.n_sites, f"{self.alignment.noun}s", 1, MOST_SITES_ONE_BY_ONE)
        # By hand, NNI stops where no swap helps, though a way round through ties may go on.
        decisions = walk.search.stepwise.decisions
        self.decisions = list(takewhile(lambda each: not each.detour, decisions))
        taxa = len(self.alignment.labels)
        self.given = taxa - 4 if taxa > MOST_TAXA_ALL_ADDED else 0
        """How many decisions are already made: none, or all that come before the last taxon's."""

    @property
    def task(self) -> str:
        adding = (
            "All but the last taxon are already in an unrooted tree. Add that one on"
            if self.given
            else "Start with the unrooted tree of the first three taxa. Add the others in order,"
            " each on"
        )
        return (
            f"A tree’s score is the fewest {self.walk.columns.units} that it needs, over all"
            f" {self.alignment.noun}s. {adding} the branch that gives the lowest score. If branches"
            " tie, take any of them."
        )

    def data(self) -> Iterator[Part]:
        yield alignment_table(self.alignment)
        if self.given:
            yield self._given_tree()
        yield from about_characters(self.alignment)

    def _given_tree(self) -> Picture:
        """Its groups have names too long to write, so on paper each branch has a letter."""
        shape = self.steps.tree_before(self.given).shape
        nodes = [shape.branch_to(group) for group in shape.places]
        letters = (ascii_lowercase[nodes.index(node)] for node in range(shape.tree.root))
        on_branches = [Quantity("", "branch", 0, text=letter) for letter in letters]
        return Picture(shape.tree, (), on_branches, "The tree so far", 54)

    def after(self, question: Question, choice: Choice) -> Self:
        if not isinstance(question, ChoiceQuestion) or choice == question.followed:
            return self
        assert isinstance(question.group, int)
        return type(self)(SearchWalk(self.walk.search.fork(question.group, choice)))

    def _screen(self, title: str, stage: str, scored: ScoredTree, *trees: Panel) -> Screen:
        def step(hints: int) -> Step:
            sequences = self.steps.alignment_panel(scored, len(scored.shape.tree.labels) - 1)
            shown = sequences if hints >= OPERANDS else replace(sequences, margins=())
            return Step(title, stage, (), (shown, *trees), self.walk.style)

        return step

    def _score(
        self, index: int, name: str, prompt: str, scored: ScoredTree, screen: Screen
    ) -> Blank:
        columns, alignment = self.walk.columns, self.alignment
        advice = (
            f"A {alignment.noun} needs one change if a single branch parts its two "
            f"{alignment.nouns.letter}s, and more if none does. Fitch's method counts"
            " them."
        )
        times = ", each times its weight" if alignment.n_weighted else ""
        question = NumberQuestion(
            name=f"decision {index + 1}, {name}",
            kind="score",
            prompt=f"{prompt} Add up the {columns.units} over all {alignment.noun}s{times}.",
            screen=screen,
            group=index,
            quantity=scored.score(name),
            style=self.walk.style,
            advice=" ".join([advice, *on_order_and_weights(alignment)]),
            mistakes=[counts_states(columns, range(len(columns)), len(scored.shape.tree.labels))],
        )
        return Blank.of(question)

    def _tree(self, index: int) -> TreeToDraw:
        picture = Picture(self.steps.tree_before(index).shape.tree, width=60)
        return TreeToDraw(picture, "Draw the tree that you now have.", 50 if self.given else 30)

    def ask(self) -> Iterator[Section]:
        first, end = self.steps.tree_before(self.given), len(self.decisions)
        prompt = "The first three taxa can be joined in just one way. What is its score?"
        words = f"The tree of {listed(first.shape.tree.labels)} has the score"
        if self.given:
            prompt = "All but the last taxon are already in this tree. What is its score?"
            words = "Without the last taxon, the tree has the score"
        screen = self._screen("The first tree", "Start", first, first.panel(""))
        score = self._score(-1, "score", prompt, first, screen)
        yield Section("The first tree", [Sentence([words, score])])
        for index, decision in enumerate(self.decisions):
            if isinstance(decision, Placement) and index >= self.given:
                yield self._placing(index, decision)
        yield self._swaps()
        last = Sentence(["Its score is", Blank(self.steps.tree_before(end).score())])
        yield Section("The last tree", [self._tree(end), last], explained=())

    def _placing(self, index: int, placement: Placement) -> Section:
        steps, before = self.steps, self.steps.tree_before(index)
        taxon, groups = steps.group_name(1 << placement.taxon), before.shape.places
        places, taken = list(map(steps.group_name, groups)), placement.taken
        trees = [steps.outcome(index, option) for option in range(len(places))]
        scores = [tree.score(f"score(next to {p})") for tree, p in zip(trees, places, strict=True)]
        options = _options([f"Next to {place}" for place in places])
        notes = list(map(before.note, groups, scores, options))
        screen = partial(
            self._screen, f"Try {taxon} on every branch", f"Taxon {placement.taxon + 1}"
        )
        row: list[Blank] = []
        for place, tree, score, note in zip(places, trees, scores, notes, strict=True):
            prompt = f"What is the score with {taxon} next to {place}?"
            so_far = before.panel(f"Without {taxon}", [note.node], notes)
            tried = tree.panel(f"With {taxon} there", [placement.taxon])
            # Two large trees side by side leave no room for the scores on their branches.
            shown = screen(tree, tried) if self.given else screen(tree, so_far, tried)
            row.append(self._score(index, score.name, prompt, tree, shown))
        prompt, all_places = (
            f"Where does {taxon} go?",
            screen(trees[0], before.panel("", (), notes)),
        )
        choice = self._choice(index, "placement", prompt, options, scores, all_places(0))
        marks: dict[str, Mark] = {scores[taken].key: "chosen"}
        parts: list[Part]
        if self.given:
            letters = ascii_lowercase[: len(places)]
            lettered = [
                blank._replace(answer=replace(score, name=f"{letter}: {score.name}"))
                for letter, blank, score in zip(letters, row, scores, strict=True)
            ]
            parts = [
                SheetTable("On each branch", [["", *letters], ["score", *lettered]], marks=marks),
                Sentence(["It goes on branch", Blank.for_name(letters[taken], choice)]),
            ]
        else:
            top: list[SheetCell] = ["next to", *map(Blank.for_name, places)]
            is_roomy = len(places) <= MOST_PLACES_WITH_ROOM
            parts = [
                SheetTable("", [top, ["score", *row]], marks=marks, is_roomy=is_roomy),
                Sentence(["It goes next to", Blank.for_name(places[taken], choice)]),
            ]
        return Section(f"Add {taxon}", [*parts, self._tree(index + 1)])

    def _swaps(self) -> Section:
        swaps = [(at, each) for at, each in enumerate(self.decisions) if isinstance(each, Swap)]
        tries = [self._swapping(str(number), *each) for number, each in enumerate(swaps, 1)]
        rows = [row for row, _ in tries]
        marks: dict[str, Mark] = {key: "chosen" for _, key in tries}
        top = ["try", "score now", "swap", "with", "score", "or with", "score", "best"]
        # How many swaps there are is an answer, so a worksheet has rows for going round twice.
        spare = [[str(n + 1), *rows[0][1:]] for n in range(2 * (len(self.steps.labels) - 3))]
        table = SheetTable("", [top, *rows], "", marks, is_roomy=True, worksheet_rows=[top, *spare])
        return Section("Nearest-neighbor interchange", [ABOUT_SWAPS, table])

    def _swapping(self, number: str, index: int, swap: Swap) -> tuple[list[SheetCell], str]:
        """A row of the table of swaps, and the key of the score of the tree that is taken."""
        steps = self.steps
        mover, _, partners = steps.swap_groups(index)
        name, others = steps.group_name(mover), list(map(steps.group_name, partners))
        options = _options(["Keep the tree", *(f"Swap {name} with {other}" for other in others)])
        trees = [steps.outcome(index, option) for option in range(3)]
        names = ["score(as it is)", "score(first swap)", "score(second swap)"]
        scores = list(map(ScoredTree.score, trees, names))
        panels = tuple(
            steps.swap_panel(index, option, offer.label, scores[option], offer)
            for option, offer in enumerate(options)
        )
        title, stage = "Try both swaps", "Nearest-neighbor interchange"
        in_key = [replace(each, name=f"Try {number}: {each.name}") for each in scores]
        row: list[SheetCell] = [number, Blank(in_key[KEEP]), Blank.for_name(name)]
        for option, other in enumerate(others, 1):
            prompt = f"{options[option].label}, across the thick branch. What is the score now?"
            screen = self._screen(title, stage, trees[option], panels[KEEP], panels[option])
            then = self._score(index, names[option], prompt, trees[option], screen)
            row += [Blank.for_name(other), then._replace(answer=in_key[option])]
        all_three = Step(title, stage, (), panels, self.walk.style)
        prompt = "Which tree do we go on with?"
        choice = self._choice(index, "swap", prompt, options, scores, all_three)
        best = Blank.for_name(("no swap", "first", "second")[swap.taken], choice)
        return [*row, best], scores[swap.taken].key

    def _choice(
        self,
        index: int,
        kind: str,
        prompt: str,
        options: Sequence[Option],
        scores: Sequence[Quantity],
        shown: Step,
    ) -> Question:
        labels, values = self.alignment.labels, self.decisions[index].scores
        how = "Choose one of: " + "; ".join(option.label for option in options) + "."

        def read(answer: object) -> int:
            typed = str(answer).strip().casefold()
            for at, option in enumerate(options):
                if typed == option.label.casefold():
                    return at
            try:
                named = [] if typed == "keep" else names_in(answer, labels, how)
                return self.steps.option_named(index, [labels[at] for at in named])
            except InputError:
                raise Unreadable(how) from None

        best = (values == values.min()).nonzero()[0].tolist()
        worst = (values == values.max()).nonzero()[0].tolist()
        return ChoiceQuestion(
            name=f"decision {index + 1}, {kind}",
            kind=kind,
            prompt=prompt,
            screen=lambda _: shown,
            group=index,
            read=read,
            right=best,
            taken=self.decisions[index].taken,
            say=lambda option: options[option].label[0].lower() + options[option].label[1:],
            rule=RULE,
            pointer="The scores to compare are marked.",
            lit={
                OPERANDS: [score.key for score in scores],
                WORKED: [scores[at].key for at in best],
            },
            options=tuple(options),
            mistakes=[Mistake("highest score", worst, "picked the highest score", RULE)],
        )

    def finish(self) -> Step:
        last = self.steps.tree_before(len(self.decisions))
        prose = "No swap improves on ", last.score(), ", so the search stops here."
        screen = self._screen("No swap helps", "Finish", last, last.panel(f"Score {last.value}"))
        return replace(screen(OPERANDS), prose=prose, featured=(last.score(),))
