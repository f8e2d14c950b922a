"""Opening any stored JSON file: it is checked against its schema, and then replayed.

A schema is a plain annotated type. pydantic is slow to import, and is not needed to write one.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from annotated_types import Ge

from phylostep.data.errors import InputError

Contents = TypeVar("Contents")


class Damage(InputError):
    """Its arguments are the keys that lead to it, such as "data", "matrix" and "values"."""


def ensure(condition: object, *keys: str) -> None:
    """For what a schema cannot say: that one field agrees with another."""
    if not condition:
        raise Damage(*keys)


@contextmanager
def within(*keys: str | int) -> Iterator[None]:
    """Whatever is refused in here is damage under these keys."""
    try:
        yield
    except InputError as error:
        raise Damage(*keys, *(error.args if isinstance(error, Damage) else ())) from error


def read_each(key: str, read: Callable[[Any], Contents], items: Iterable[Any]) -> list[Contents]:
    found = []
    for at, item in enumerate(items):
        with within(key, at):
            found.append(read(item))
    return found


def parsed(text: str | bytes) -> Any:
    """NaN and half a character are refused. An editor may have changed the encoding."""
    from pydantic_core import from_json

    try:
        if isinstance(text, bytes) and json.detect_encoding(text) != "utf-8":
            text = text.decode(json.detect_encoding(text))
        return from_json(text.encode() if isinstance(text, str) else text, allow_inf_nan=False)
    except ValueError as error:
        raise Damage from error


@cache
def _adapter(schema: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(schema)


def checked(schema: Any, saved: object) -> Any:
    from pydantic import ValidationError

    try:
        return _adapter(schema).validate_python(saved)
    except ValidationError as error:
        first = error.errors()[0]
        raised = first.get("ctx", {}).get("error")
        # pydantic takes any ValueError or AssertionError in a record's own code for a refusal.
        if isinstance(raised, Exception) and not isinstance(raised, InputError):
            raise raised from None
        raise Damage(*first["loc"]) from error


@dataclass
class Stamp:
    format: str
    version: Annotated[int, Ge(1)]


@dataclass
class Format(Generic[Contents]):
    name: str
    version: int
    schema: type[Contents]
    what: str
    remedy: str = ""

    @property
    def stamp(self) -> dict[str, Any]:
        return vars(Stamp(self.name, self.version))

    def refusal(self, name: str, *keys: object) -> InputError:
        place = f"The damage is at {'.'.join(map(str, keys)):.100}." if keys else ""
        sentences = f"{name} is not {self.what}, or is damaged.", place, self.remedy
        return InputError(" ".join(filter(None, sentences)))

    @contextmanager
    def opened(self, text: str | bytes, name: str) -> Iterator[Contents]:
        """An InputError in the replay refuses the file. Any other error is a bug, and shows."""
        try:
            saved = parsed(text)
            stamp = checked(Stamp, saved)
            ensure(stamp.format == self.name)
        except Damage as error:
            raise self.refusal(name) from error
        if stamp.version > self.version:
            raise InputError(
                f"{name} was saved by a newer phylostep. Upgrade phylostep to open it."
            )
        try:
            with within():
                yield checked(self.schema, saved)
        except Damage as damage:
            raise self.refusal(name, *damage.args) from damage
