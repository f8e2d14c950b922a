"""A method's settings, as one typed record.

A field made by one of the functions here is checked whenever a record is made, and
is an option of the method's command. Any other field is left to the method to check.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from math import inf
from numbers import Real
from typing import Any, ClassVar, NamedTuple

from phylostep.data.errors import InputError

MOST_SEED = 2**63 - 1


class Setting(NamedTuple):
    """What a field of the record allows, and how it is offered."""

    about: str
    checked: Callable[[str, Any], Any]
    """From the field's name and a value that a user gave, to the value that is kept."""
    argument: Mapping[str, Any]
    """How argparse is to read it."""
    options: tuple[str, ...] = ()
    label: str = ""
    """If it has one, it is a menu above the figure."""


@dataclass(frozen=True)
class Settings:
    only_for_show: ClassVar[Collection[str]] = ()
    """Runs that differ only in these fields are the same work, and may be saved over each other."""

    def __post_init__(self) -> None:
        for name, setting in self.described().items():
            value = getattr(self, name)
            if value is not None or getattr(type(self), name) is not None:
                object.__setattr__(self, name, setting.checked(name, value))

    @classmethod
    def described(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls) if each.metadata}


def _field(default: object, setting: Setting) -> Any:
    return field(default=default, metadata={"setting": setting})


def _letters(text: object) -> str:
    return "".join(filter(str.isalnum, str(text).lower()))


def option_named(name: str, value: object, options: Collection[str]) -> str:
    """In any case and with any punctuation. If `options` maps each to a title, that will do too."""
    for option in options:
        title = options[option] if isinstance(options, Mapping) else option
        if _letters(value) in (_letters(option), _letters(title)):
            return option
    choices = ", ".join(f'"{option}"' for option in options)
    raise InputError(f'There is no {name} "{value}". Use one of {choices}.')


def number_within(name: str, value: Any, least: float, most: float, whole: bool = False) -> Any:
    given: Any = value
    if not isinstance(value, Real) or not least <= given <= most or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        span = f", {least:,} or more" if most == inf else f" from {least:,} to {most:,}"
        raise InputError(f"{name} must be {kind}{span}, not {value!r}.")
    return int(given) if whole else value


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    return int(number_within(name, value, least, most, whole=True))


def seed_in(value: Any) -> int:
    return whole_number("seed", value, 0, MOST_SEED)


def one_of(default: str | None, options: Collection[str], about: str, label: str = "") -> Any:
    check = partial(option_named, options=options)
    argument = {"metavar": "|".join(options)}
    return _field(default, Setting(about, check, argument, tuple(options), label))


def bounded(
    default: float | None, least: float, most: float, about: str, *, whole: bool = False
) -> Any:
    check = partial(number_within, least=least, most=most, whole=whole)
    argument = {"type": int if whole else float, "metavar": "N"}
    return _field(default, Setting(about, check, argument))


def checked_by(default: str, check: Callable[[str, Any], str], about: str) -> Any:
    """A name whose options cannot be listed beforehand."""
    return _field(default, Setting(about, check, {"metavar": "NAME"}))


def flag(about: str) -> Any:
    return _field(False, Setting(about, lambda _, value: bool(value), {"action": "store_true"}))


def names(about: str) -> Any:
    """One name or several."""

    def check(_: str, value: Any) -> tuple[str, ...]:
        return (str(value),) if isinstance(value, str | int) else tuple(map(str, value))

    return _field(None, Setting(about, check, {"action": "append", "metavar": "NAME"}))
