"""`phylostep load`: a saved run's trees, or the run in another format."""

from phylostep.api.load import load
from phylostep.cli.common import Commands, add_tree_command


def add_commands(commands: Commands) -> None:
    add_tree_command(commands, "load", "Open a run saved as .json", lambda source, _: load(source))
