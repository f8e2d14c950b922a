"""Opening a saved run, by replaying its recipe."""

from os import PathLike
from pathlib import Path
from typing import Any

from phylostep.formats.sources import as_source


def load(path: str | PathLike[str] | bytes) -> Any:
    """The run that `run.save("run.json")` saved, with its settings, choices, edits and position."""
    from phylostep.exports.runs import MOST_RUN_BYTES, read_run

    source = as_source(path if isinstance(path, bytes) else Path(path))
    assert source
    return read_run(source.whole(MOST_RUN_BYTES), source.name)
