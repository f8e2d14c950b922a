"""Opening any stored JSON file: its format's name, its version, and what to say of damage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.matrix import LARGEST_DISTANCE

DAMAGE = (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, TypeError)


def texts(saved: Any) -> tuple[str, ...]:
    """Encoding fails on whatever is not text that a page could be written with."""
    if not isinstance(saved, list):
        raise TypeError("not a list")
    return tuple(each.encode().decode() for each in saved)


def settings_in(saved: dict[str, Any]) -> dict[str, Any]:
    json.dumps(saved["settings"], ensure_ascii=False).encode()
    return dict(saved["settings"].items())


def expect(condition: object) -> None:
    """Steps are made lazily, so damage that is let through would only show much later."""
    if not condition:
        raise ValueError("not as it was saved")


def is_number(saved: object, least: float = 0, most: float = LARGEST_DISTANCE) -> bool:
    return isinstance(saved, int | float) and least <= saved <= most


def is_whole(saved: object, least: float = 0, most: float = LARGEST_DISTANCE) -> bool:
    return type(saved) is int and is_number(saved, least, most)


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
