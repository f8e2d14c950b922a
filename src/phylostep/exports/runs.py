"""A run as JSON: its input, settings, choices and position. Reading it replays them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.data.wording import listed
from phylostep.exports.codecs import NonNegative, data_from, data_json, version_needed
from phylostep.exports.stored import Damage, Format, checked, ensure, parsed, within
from phylostep.formats.sources import as_source
from phylostep.stepping.discovery import method_named
from phylostep.stepping.method import Recipe
from phylostep.stepping.walk import Walk
from phylostep.views.frames import encode_frames

MOST_NUMBERS = 10_000_000
MOST_RUN_BYTES = 30 * MOST_NUMBERS


@dataclass
class StoredRun:
    method: str
    position: NonNegative
    settings: Json
    data: Json


RUN = Format("phylostep-run", 2, StoredRun, "a saved run", "Use a .json file made by run.save.")


def as_bytes(value: object) -> bytes:
    import orjson

    def plain(other: Any) -> object:
        return tuple(other) if isinstance(other, tuple) else float(other)

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def stored_recipe(recipe: Recipe) -> tuple[dict[str, Any], Json]:
    """Its data, and all that was decided."""
    method = method_named(recipe.method)
    assert method
    data: Json = {}
    settings = recipe.decided
    for wanted in method.inputs:
        if wanted.name in recipe.inputs:
            own_data, own_settings = wanted.stored(recipe.inputs[wanted.name])
            data |= own_data
            settings |= own_settings
    return data, settings


def run_json(walk: Walk, position: int) -> bytes:
    recipe = walk.recipe
    data, settings = stored_recipe(recipe)
    for each in data.values():
        cells: Any = each.codes if isinstance(each, Alignment) else getattr(each, "values", ())
        if np.size(cells) > MOST_NUMBERS:
            raise InputError(
                f"This run's input has {np.size(cells):,} cells, and a saved run holds up to"
                f" {MOST_NUMBERS:,}. Keep the input file, and save the result as .nwk or .csv."
            )
    heading = {"format": RUN.name, "version": version_needed(data), "method": recipe.method}
    position = walk.stored_order.index(position)
    return as_bytes(heading | {"position": position, "settings": settings, "data": data_json(data)})


def _record(kind: type[Any], decided: Json) -> Any:
    """Takes its fields out of `decided`."""
    own = {each.name: decided.pop(each.name) for each in fields(kind) if each.name in decided}
    return checked(kind, own)


def with_choices(walk: Walk, choices: Json) -> Any:
    recipe, unknown = walk.recipe, dict(choices)
    method = method_named(recipe.method)
    assert method
    try:
        made = _record(method.choices, unknown)
        ensure(not unknown, *unknown)
    except Damage as damage:
        raise InputError(f'{walk.title} cannot take this as its "{damage.args[0]}".') from None
    return method.replay(recipe._replace(choices=made))


def restored_walk(name: str, data: Mapping[str, Any], decided: Json) -> Any:
    """Undoes `stored_recipe`, and replays it."""
    if not (method := method_named(name)):
        raise Damage("method")
    inputs = {each.name: each.restored(data, decided) for each in method.inputs}
    with within("settings"):
        settings, choices = _record(method.settings, decided), _record(method.choices, decided)
        if decided:
            raise Damage(min(decided))
    return method.replay(Recipe(method.name, inputs, settings, choices))


def load(path: str | PathLike[str] | bytes | BufferedIOBase) -> Any:
    """The run that `run.save("run.json")` saved, with its settings, choices, edits and position."""
    source = as_source(path if isinstance(path, bytes | BufferedIOBase) else Path(path))
    assert source
    with RUN.opened(source.whole(MOST_RUN_BYTES), source.name) as saved:
        if not (method := method_named(saved.method)):
            raise Damage("method")
        run = method.run(restored_walk(method.name, data_from(saved.data), saved.settings))
        order = run.steps.stored_order
        run.go_to(order[saved.position] if saved.position < len(order) else -1)
        # Steps are made lazily, so a method may not yet have refused what it was given.
        encode_frames(run.steps, {0, run.position, len(run.steps) - 1})
        return run


def unless_same_run(earlier: bytes, content: bytes, recipe: Recipe) -> str | None:
    """Why a file that holds `earlier` must not be replaced by the run in `content`."""
    other = "already holds other work: not this method on this input"
    try:
        with RUN.opened(earlier, "") as before, RUN.opened(content, "") as now:
            if (before.method, before.data) != (now.method, now.data):
                return other
    except InputError:
        return other
    # An earlier release may have left out a setting that was at its default.
    was = parsed(as_bytes(vars(type(recipe.settings)()))) | before.settings
    for_show = {*recipe.settings.only_for_show, *recipe.choices.only_for_show}
    changed = [key for key, value in now.settings.items() if was.get(key) != value]
    if others := [key for key in changed if key not in for_show]:
        return f"already holds other work: this method and input, but not its {listed(others)}"
    return None
