"""Opening a saved run, by replaying its recipe."""

from __future__ import annotations

from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.data.wording import listed
from phylostep.exports.codecs import data_from
from phylostep.exports.stored import checked
from phylostep.formats.sources import as_source
from phylostep.stepping.discovery import method_named
from phylostep.stepping.method import Recipe
from phylostep.views.frames import encode_frames


def _record(kind: type[Any], saved: dict[str, Any]) -> Any:
    """Takes its fields out of `saved`."""
    own = {each.name: saved.pop(each.name) for each in fields(kind) if each.name in saved}
    return checked(kind, own)


def _run(name: str, data: Json, decided: Json) -> Any:
    if not (method := method_named(name)):
        raise InputError(f'There is no method "{name}".')
    inputs = {each.name: each.restored(data, decided) for each in method.inputs}
    recipe = Recipe(
        name, inputs, _record(method.settings, decided), _record(method.choices, decided)
    )
    if decided:
        raise InputError(f"{method.title} has no setting {listed(list(decided))}.")
    return method.run(method.replay(recipe))


def load(path: str | PathLike[str] | bytes) -> Any:
    """The run that `run.save("run.json")` saved, with its settings, choices, edits and position."""
    from phylostep.exports import runs

    source = as_source(path if isinstance(path, bytes) else Path(path))
    assert source
    text = source.whole(runs.MOST_BYTES)
    with runs.RUN.opened(text, source.name) as saved:
        run = _run(saved.method, data_from(saved.data), saved.settings)
        run.go_to(saved.position)
        # Steps are made lazily, so damage must be looked for.
        encode_frames(run.steps, {0, run.position, len(run.steps) - 1})
        return run
