"""Rooting a tree, by an outgroup or at its midpoint."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import TREE, credited_tree
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.methods.root.lesson import Credits, RootingSettings, RootingWalk
from phylostep.stepping.method import FollowUp, Link, Method

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


class RootingRun(Run[RootingWalk]):
    @property
    def tree(self) -> Tree:
        return Tree.of(self._walk.tree)


def root(tree: Any, outgroup: str | Sequence[str] | None = None) -> RootingRun:
    """Root a run's tree, or any other, by one or more tips' names, or else at its midpoint.

    >>> root("((A:1,B:3):2,C:2,D:7);").tree.to_newick()
    '(((A:1,B:3):2,C:2):1,D:6);'
    """
    given: Any = outgroup
    return RootingRun(RootingWalk(credited_tree(tree), RootingSettings(given)))


def _add_options(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--outgroup", action="append", metavar="NAME", help="root by this tip")
    either.add_argument("--midpoint", action="store_true", help="root at the midpoint")


def _rooted_if_asked(run: Run[Any], options: Namespace) -> Run[Any]:
    return root(run, options.outgroup) if options.outgroup or options.midpoint else run


def _gives_one_tree(method: Method) -> bool:
    run = method.run
    may_tie = hasattr(run, "trees") and not method.gives_support
    return run is not RootingRun and hasattr(run, "tree") and not may_tie


METHOD = Method(
    name="root",
    title="Root a tree",
    function=root,
    inputs=(TREE,),
    run=RootingRun,
    start=RootingWalk,
    settings=RootingSettings,
    choices=Credits,
    link=Link(
        "Root",
        "rooted",
        "Click the outgroup, here or on the tree: a taxon that you know branched off first."
        " With none, the root goes at the midpoint.",
        asks={"outgroup": "Outgroup"},
        unasked="midpoint",
        follow=lambda work: ([work.tree], {}),
        place=10,
        is_redone=True,
    ),
    follow_up=FollowUp(_gives_one_tree, _add_options, _rooted_if_asked),
    examples=("tree_without_a_clock",),
    place=110,
)
