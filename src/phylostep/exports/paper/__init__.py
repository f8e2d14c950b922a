"""Exercises laid out as plain blocks, which a PDF or a quiz then shows."""

from typing import Any

from phylostep.exports.paper.blocks import Layout
from phylostep.exports.paper.distances import DistancesLayout
from phylostep.exports.paper.joining import LinkageLayout, NeighborJoiningLayout
from phylostep.exports.paper.parsimony import FitchLayout, SankoffLayout, SearchLayout
from phylostep.exports.paper.samples import FarthestFirstLayout, YStrLayout
from phylostep.methods.distances.exercise import DistancesExercise
from phylostep.methods.farthest_first.exercise import FarthestFirstExercise
from phylostep.methods.fitch.exercise import FitchExercise
from phylostep.methods.linkage.exercise import LinkageExercise
from phylostep.methods.neighbor_joining.exercise import NeighborJoiningExercise
from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.methods.sankoff.exercise import SankoffExercise
from phylostep.methods.ystr.exercise import YStrExercise
from phylostep.teaching.exercise import Exercise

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
