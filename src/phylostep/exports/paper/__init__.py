"""Exercises laid out as plain blocks, which a PDF or a quiz then shows."""

from typing import Any

from phylostep.exports.paper.blocks import Layout
from phylostep.exports.paper.distances import DistancesLayout
from phylostep.exports.paper.joining import LinkageLayout, NeighborJoiningLayout
from phylostep.exports.paper.parsimony import FitchLayout, SankoffLayout, SearchLayout
from phylostep.exports.paper.samples import FarthestFirstLayout, YStrLayout
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.exercises.distances import DistancesExercise
from phylostep.teaching.exercises.farthest_first import FarthestFirstExercise
from phylostep.teaching.exercises.fitch import FitchExercise
from phylostep.teaching.exercises.linkage import LinkageExercise
from phylostep.teaching.exercises.neighbor_joining import NeighborJoiningExercise
from phylostep.teaching.exercises.sankoff import SankoffExercise
from phylostep.teaching.exercises.search import SearchExercise
from phylostep.teaching.exercises.ystr import YStrExercise

LAYOUTS: dict[type[Exercise], type[Layout[Any]]] = {
    NeighborJoiningExercise: NeighborJoiningLayout,
    LinkageExercise: LinkageLayout,
    DistancesExercise: DistancesLayout,
    FitchExercise: FitchLayout,
    SankoffExercise: SankoffLayout,
    SearchExercise: SearchLayout,
    FarthestFirstExercise: FarthestFirstLayout,
    YStrExercise: YStrLayout,
}


def layout_of(exercise: Exercise, solved: bool) -> Layout[Any]:
    layout = next(each for kind, each in LAYOUTS.items() if isinstance(exercise, kind))
    return layout(exercise, solved)
