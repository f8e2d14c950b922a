"""What the bootstrap repeats: a run's way from the sites to a tree, as its recipe tells it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from phylostep.api.inputs import ALIGNMENT
from phylostep.api.routes import gives_tree, needs
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.distances.models import DistancesSettings, Model, model_of
from phylostep.stepping.discovery import method_named
from phylostep.stepping.method import Method, Recipe
from phylostep.stepping.resamples import Resamples
from phylostep.stepping.walk import Walk
from phylostep.trees.splits import groups_by_branch, tree_of_groups


def builds_trees(method: Method) -> bool:
    """From sites or distances alone. The bootstrap only labels the tree of another method."""
    takes_data = [each.name for each in needs(method)] in ([ALIGNMENT.name], [DISTANCES.name])
    is_follower = method.link and method.link.follow
    return takes_data and gives_tree(method) and not is_follower and not method.gives_support


def groups_found(tree: Tree) -> set[int]:
    """A branch of length 0 is no evidence for its group."""
    return {group for node, group in groups_by_branch(tree).items() if tree.lengths[node] != 0}


@dataclass(frozen=True)
class Analysis:
    alignment: Alignment
    measuring: DistancesSettings | None
    """How the sites became distances, if they did."""
    method: Method
    recipe: Recipe

    @classmethod
    def of(cls, walk: Walk) -> Self:
        recipe = walk.recipe
        method = method_named(recipe.method)
        if method and method.gives_support:
            raise InputError(
                f"{walk.title} needs no bootstrap: its tree has supports already, which are"
                " posterior probabilities. For bootstrap supports to set beside them, resample"
                " another method on the same data."
            )
        if not (method and builds_trees(method)):
            raise InputError(
                f'The bootstrap cannot repeat "{walk.title}", which does not build one tree from'
                " sites. Give it the run that builds the tree, as in bootstrap(run). You can root"
                " or score the tree afterwards."
            )
        data = recipe.inputs[needs(method)[0].name]
        if isinstance(data, Alignment):
            return cls(data, None, method, recipe)
        if not data.measured:
            raise InputError(
                f'The bootstrap draws the sites afresh, and the run "{walk.title}" has none: its'
                " distances were given as numbers, or changed after they were worked out. Make"
                " the run from aligned sequences or a table of characters."
            )
        return cls(data.measured.alignment, data.measured.settings, method, recipe)

    @property
    def model(self) -> Model | None:
        return model_of(self.measuring, self.alignment) if self.measuring else None

    def tree_of(self, data: Alignment | DistanceMatrix) -> Tree:
        """The method's tree of other data. Of equally good trees, their strict consensus."""
        method = self.method
        inputs: dict[str, Any] = {**self.recipe.inputs, needs(method)[0].name: data}
        try:
            trees: Sequence[Tree] = method.started(inputs, self.recipe.settings).trees
            first, *others = trees
        except InputError as error:
            raise InputError(f"{method.title} gives no tree for one resample. {error}") from None
        if not others:
            return first
        shared = groups_found(first).intersection(
            *(groups_found(each.with_tips(first.labels)) for each in others)
        )
        return tree_of_groups(shared, first.labels, first.rooted)

    def trees_of(self, stack: Resamples) -> Iterable[Tree]:
        quickly = self.method.resampled_trees
        if quickly and (trees := quickly(stack, self.recipe.settings)) is not None:
            return trees
        return (self.tree_of(self._data(stack, at)) for at in range(len(stack.times)))

    def _data(self, stack: Resamples, at: int) -> Alignment | DistanceMatrix:
        if not self.measuring:
            return stack.alignment_of(at)
        return DistanceMatrix(stack.labels(at), stack.distances[..., at].copy(), in_floats=True)
