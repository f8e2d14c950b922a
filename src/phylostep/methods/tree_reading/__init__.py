"""Questions on reading trees, made so that each well-known misreading has its own wrong answer."""

from dataclasses import replace
from typing import Any

from phylostep.api.inputs import ALIGNMENT, TREE
from phylostep.api.run import Run
from phylostep.data.readings import ReadAs
from phylostep.methods.tree_reading.dealing import ReadingSettings
from phylostep.methods.tree_reading.lesson import ReadingWalk
from phylostep.methods.tree_reading.own_tree import read_inputs
from phylostep.stepping.method import Link, Method


def tree_reading(
    tree: Any = None,
    characters: Any = None,
    *,
    taxa: int = ReadingSettings.taxa,
    difficulty: str = ReadingSettings.difficulty,
    seed: int = ReadingSettings.seed,
    rounds: int = ReadingSettings.rounds,
    read_as: ReadAs = None,
) -> Run[ReadingWalk]:
    """Questions on a tree, each followed by its answer, for a lecture or to print.

    Without a `tree` they are about well-known organisms. `characters` are the traits of its tips.
    `ps.practice("tree_reading")` takes the same keywords, and gives the questions with a tutor.

    >>> tree_reading("(frog,(mouse,(lizard,(crocodile,pigeon))));").step.title
    'Closer relatives'
    """
    settings = ReadingSettings(taxa, difficulty, seed, rounds)
    return Run(ReadingWalk(*read_inputs(tree, characters, read_as), settings))


METHOD = Method(
    name="tree_reading",
    title=ReadingWalk.title,
    function=tree_reading,
    inputs=(replace(TREE, is_optional=True), replace(ALIGNMENT, is_optional=True)),
    run=Run,
    start=ReadingWalk,
    settings=ReadingSettings,
    practice=f"{__name__}.problems",
    link=Link(
        "Questions",
        "questions",
        "Questions on reading this tree, each followed by its answer.",
        follow=lambda work: ([work.tree], {}),
        place=90,
    ),
    examples=("vertebrate_tree", "vertebrate_traits"),
    place=120,
)
