"""Opening any stored JSON file: its format's name, its version, and what to say of damage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from phylostep.data.errors import InputError

DAMAGE = (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, TypeError)


@contextmanager
def stored(
    text: str | bytes, name: str, format_: str, version: int, refusal: str
) -> Iterator[dict[str, Any]]:
    """Gives the parsed file. Whatever goes wrong in reading that becomes `refusal`."""
    try:
        saved = json.loads(text)
        if saved["format"] != format_ or saved["version"] < 1:
            raise ValueError(format_)
        if saved["version"] <= version:
            yield saved
            return
    except (*DAMAGE, ValueError) as error:
        raise InputError(refusal) from error
    raise InputError(f"{name} was saved by a newer phylostep. Upgrade phylostep to open it.")
