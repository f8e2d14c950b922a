"""The commands for the joining methods."""

from phylostep.api.joining import neighbor_joining
from phylostep.cli.common import Commands, add_tree_command


def add_commands(commands: Commands) -> None:
    add_tree_command(
        commands,
        "nj",
        "Build a tree by neighbor joining",
        lambda source, options: neighbor_joining(source, clamp_negative=options.clamp_negative),
    ).add_argument("--clamp-negative", action="store_true", help="set negative branches to 0")
