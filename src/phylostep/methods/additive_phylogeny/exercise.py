"""Additive phylogeny by hand: limbs, bald distances, the spots, and the tree."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import formula_text
from phylostep.methods.additive_phylogeny.formulas import bald_distance
from phylostep.methods.additive_phylogeny.lesson import AdditiveWalk
from phylostep.methods.fitting.exercise import FittingExercise, limb_mistakes
from phylostep.methods.fitting.formulas import limb_length
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Choice
from phylostep.teaching.questions import ChoiceQuestion, Mistake, Question, Screen, so_many_names
from phylostep.teaching.sheet import Blank, Section, Sentence, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import matrix_table, prompted
from phylostep.teaching.tree_question import TreeQuestion

NEAREST = "The limb reaches only to the nearest path, so take the lowest number."
ON_THE_PATH = "Find two taxa whose bald distances add up to the distance between them."


class AdditiveExercise(FittingExercise):
    walk: AdditiveWalk
    kinds: ClassVar = {
        "detour": "Distances to a path",
        "limb": "Limb lengths",
        "bald": "Bald distances",
        "pair": "Finding the path",
        "spot": "Finding the spot",
        "tree": "The tree",
    }
    task = (
        "Take off the last taxon, j. Find how far it is from the path between each two others, i"
        " and k: the lowest is its limb. Take that from its distances to make them bald. Find a"
        " path on which it then sits, and x, how far along. If paths tie, take any. Go on until"
        " two taxa are left, and then put each back at its spot."
    )

    def __init__(self, walk: AdditiveWalk) -> None:
        self.walk, self.limbs, self.given, self.names = walk, walk.limbs, walk.given, walk.names

    @property
    def formulas(self) -> Mapping[str, str]:
        return {
            "detour": formula_text("j to i–k", limb_length, "d(i,j)", "d(j,k)", "d(i,k)"),
            "bald": formula_text("bald(i,j)", bald_distance, "d(i,j)", "limb(j)"),
        }

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind != "pair":
            return self
        assert isinstance(question.group, int)
        return type(self)(self.walk.taking(question.group, choice))

    def ask(self) -> Iterator[Section]:
        for j in reversed(range(2, self.walk.taxa)):
            parts = [*self._limb(j), *self._trimming(j)]
            yield Section(f"Take off {self.names[j]}", parts)
        spots = list(map(self._spot, range(3, self.walk.taxa)))
        yield Section("Put them back", [*spots, prompted(self._tree())])

    def _limb(self, j: int) -> Iterator[SheetTable | Sentence]:
        walk, name, d = self.walk, self.names[j], self.given.distance
        panel = walk.candidates_panel(j)
        screen = self.showing(f"The limb of {name}", walk.stage(j), walk.distances(j), panel)

        def cell(number: Quantity) -> Blank | None:
            i, k = number.nodes
            prompt = f"How far is {name} from the path {self.given.pair_name((i, k))}?"
            mistakes = limb_mistakes(d(i, j), d(j, k), d(i, k))
            return self.blank("detour", number, prompt, screen, mistakes, j) if i < k else None

        yield matrix_table(panel, cell)
        values = [self.limbs.candidate(j, *pair).value for pair in combinations(range(j), 2)]
        nearest = min(d(i, j).value for i in range(j))
        mistakes = [
            Mistake("not the lowest", values, "took a path that is not the nearest", NEAREST),
            Mistake("nearest taxon", [nearest], "took the distance to the nearest taxon", NEAREST),
        ]
        limb = self.blank(
            "limb", self.limbs.limb(j), f"How long is {name}'s limb?", screen, mistakes
        )
        yield Sentence([f"The limb of {name} is", limb])

    def _trimming(self, j: int) -> Iterator[SheetTable | Sentence]:
        walk, name, limb = self.walk, self.names[j], self.limbs.limb(j)
        panels = walk.distances(j), walk.bald_panel(j)
        screen = self.showing(f"Trim {name} off", walk.stage(j), *panels)
        row: list[SheetCell] = [name]
        for i in range(j):
            d, remedy = self.given.distance(i, j).value, "Take the limb away, once."
            mistakes = [
                Mistake("adds the limb", [d + limb.value], "added the limb", remedy),
                Mistake("limb twice", [d - 2 * limb.value], "took the limb away twice", remedy),
            ]
            prompt = (
                f"The limb is {limb.written(walk.style)}. What is the bald distance from"
                f" {self.names[i]} to {name}?"
            )
            row.append(self.blank("bald", self.limbs.bald(j, i), prompt, screen, mistakes, j))
        yield SheetTable("Bald distances", [["bald", *self.names[:j]], row])
        i, k = self.limbs.pair(j)
        remedy = f"x is the bald distance from {self.names[i]}."
        unshrunk, other_end = self.given.distance(i, j).value, self.limbs.bald(j, k).value
        mistakes = [
            Mistake("keeps the limb", [unshrunk], "left the limb in the distance", remedy),
            Mistake("other end", [other_end], "measured from the other end", remedy),
        ]
        prompt = f"How far along the path from {self.names[i]} to {self.names[k]} does {name} sit?"
        x = self.blank("spot", self.limbs.x(j), prompt, screen, mistakes)
        path = Blank.for_name(self.given.pair_name((i, k)), self._pair(j, screen))
        yield Sentence([f"{name} sits on the path", path, "and x, from the first of those, is", x])

    def _pair(self, j: int, screen: Screen) -> ChoiceQuestion:
        pairs, names = list(combinations(range(j), 2)), self.names[:j]
        right = [(i, k) for i, k in self.limbs.ties(j).tolist()]
        closest = tuple(sorted(sorted(range(j), key=lambda i: self.given.numbers[i, j])[:2]))
        how = f"Name two of the taxa that are left, as in {names[0]} {names[1]}."
        return ChoiceQuestion(
            name=f"pair:{j}",
            kind="pair",
            prompt=f"Now {self.names[j]} sits on the path between two taxa. Which two?",
            screen=screen,
            group=j,
            read=lambda answer: tuple(so_many_names(answer, 2, names, how)),
            right=right,
            taken=self.limbs.pair(j),
            say=self.given.pair_name,
            rule=ON_THE_PATH,
            pointer="It is a pair that gave the lowest number, when you found the limb.",
            options=tuple(Option(self.given.pair_name(p), [names[at] for at in p]) for p in pairs),
            mistakes=[Mistake("closest taxa", [closest], "took the two closest taxa", ON_THE_PATH)],
        )

    def _going_back(self, j: int) -> Screen:
        walk = self.walk
        title, stage = f"Where {self.names[j]} hangs", walk.stage(j, is_going_back=True)
        return self.showing(title, stage, walk.set_aside(j), walk.path_panel(j))

    def _spot(self, j: int) -> Sentence:
        (past, rest, _), name, x = self.limbs.attachments[j], self.names[j], self.limbs.x(j)
        start, end = (self.names[at] for at in self.limbs.pair(j))
        prompt = (
            f"Walk from {start} towards {end}, as far as {name}'s x. How far are you then past the"
            f" last fork, or past {start} if you met none?"
        )
        remedy = "From x, take away the branches that you have walked the whole of."
        mistakes = [Mistake("whole walk", [x.value], "gave the whole of x", remedy)]
        if rest:
            mistakes.append(
                Mistake("other piece", [rest.value], "measured to the next node", remedy)
            )
        blank = self.blank("spot", past, prompt, self._going_back(j), mistakes)
        return Sentence(
            [f"The spot for {name} lies past the last fork or tip on the way by", blank]
        )

    def _tree(self) -> TreeQuestion:
        last = self.walk.taxa - 1
        name, (i, k) = self.names[last], self.limbs.pair(last)
        return TreeQuestion.of(
            [self.walk.tree],
            name="shape",
            kind="tree",
            prompt=f"With {name} back too, what is the shape of the whole tree?",
            screen=self._going_back(last),
            rule=f"Only {name} is missing from the tree. It hangs from its path, x along it.",
            pointer=f"Add the branches from {self.names[i]} towards {self.names[k]}, up to x.",
        )
