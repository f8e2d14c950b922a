"""A run as JSON: its input, settings, choices and position. `api/load.py` reads it back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.exports.codecs import NonNegative, data_json, version_needed
from phylostep.exports.stored import Format
from phylostep.stepping.discovery import method_named
from phylostep.stepping.walk import Walk

MOST_NUMBERS = 10_000_000
MOST_BYTES = 30 * MOST_NUMBERS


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


def run_json(walk: Walk, position: int) -> bytes:
    recipe = walk.recipe
    method = method_named(recipe.method)
    assert method
    data: Json = {}
    settings = recipe.decided
    for wanted in method.inputs:
        if wanted.name in recipe.inputs:
            own_data, own_settings = wanted.stored(recipe.inputs[wanted.name])
            data |= own_data
            settings |= own_settings
    for each in data.values():
        cells: Any = each.codes if isinstance(each, Alignment) else getattr(each, "values", ())
        if np.size(cells) > MOST_NUMBERS:
            raise InputError(
                f"This run's input has {np.size(cells):,} cells, and a saved run holds up to"
                f" {MOST_NUMBERS:,}. Keep the input file, and save the result as .nwk or .csv."
            )
    heading = {"format": RUN.name, "version": version_needed(data), "method": method.name}
    return as_bytes(heading | {"position": position, "settings": settings, "data": data_json(data)})


def is_same_work(one: bytes, other: bytes) -> bool:
    """Whether two saved runs are of one method on the same input."""
    import orjson

    try:
        runs = orjson.loads(one), orjson.loads(other)
        return all(runs[0][key] == runs[1][key] for key in ("format", "version", "method", "data"))
    except (ValueError, LookupError, TypeError):
        return False
