"""The command for maximum parsimony."""

import argparse
import sys

from phylostep.api.parsimony import ParsimonyRun, parsimony
from phylostep.cli.common import Commands, add_read_as, add_tree_command
from phylostep.data.wording import counted
from phylostep.methods.parsimony.ratchet import ROUNDS
from phylostep.methods.parsimony.search import SEARCHES
from phylostep.trees.plateau import MOST_TREES


def _search(source: object, options: argparse.Namespace) -> ParsimonyRun:
    run = parsimony(
        source,
        options.search,
        seed=options.seed,
        rounds=options.rounds,
        max_trees=options.max_trees,
        collapse=options.collapse,
        read_as=options.read_as,
    )
    proof = "proven best" if options.search == "exact" else "the best found"
    trees = counted(len(run.trees), "tree") + (" kept; there are more" if run.capped else "")
    print(f"Score {run.score} ({proof}), {trees}.", file=sys.stderr)
    return run


def add_commands(commands: Commands) -> None:
    summary = "Search for the trees that need the fewest changes"
    parser = add_tree_command(commands, "parsimony", summary, _search)
    add_read_as(parser)
    parser.add_argument("--search", choices=SEARCHES, default="nni", help="default: %(default)s")
    for name, default, meaning in [
        ("--seed", 0, "for the ratchet"),
        ("--rounds", ROUNDS, "of the ratchet"),
        ("--max-trees", MOST_TREES, "how many equally good trees to keep"),
    ]:
        parser.add_argument(
            name, type=int, default=default, metavar="N", help=f"{meaning} (default: %(default)s)"
        )
    parser.add_argument("--collapse", action="store_true", help="remove branches of length 0")
