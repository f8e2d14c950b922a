"""Doing something, and writing down the Python that does the same."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any


def quoted(text: str) -> str:
    def written(letter: str) -> str:
        return '\\"' if letter == '"' else repr(letter)[1:-1]

    return f'"{"".join(map(written, text))}"'


def literal(value: Any) -> str:
    """
    >>> print(literal({"O'Hara": ('a "b"', 1.5, None)}))
    {"O'Hara": ["a \\"b\\"", 1.5, None]}
    """
    match value:
        case Made():
            return value.code
        case str():
            return quoted(value)
        case Mapping():
            pairs = (f"{literal(key)}: {literal(each)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        case tuple() | list():
            return f"[{', '.join(map(literal, value))}]"
    return literal(vars(value)) if is_dataclass(value) else str(value)


def call_text(function: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    named = (f"{name}={literal(value)}" for name, value in keywords.items())
    return f"{function}({', '.join([*map(literal, arguments), *named])})"


@dataclass(frozen=True)
class Made:
    """Data or a run, with the expression that gives it."""

    value: Any
    code: str
    basis: tuple[Any, ...]
    """Equal for the same numbers, whatever the taxa are called."""


class Script:
    """The lines so far. It makes nothing again that the script before it had made."""

    def __init__(self, before: Script | None = None) -> None:
        self.lines = ["import phylostep as ps", ""]
        self._earlier = before.results if before else {}
        self.results: dict[object, Any] = {}

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self.results:
            self.results[key] = self._earlier[key] if key in self._earlier else make()
        return self.results[key]

    def assign(self, variable: str, made: Made) -> Made:
        self.lines.append(f"{variable} = {made.code}")
        return Made(made.value, variable, made.basis)

    def change(self, data: Made, how: str, *arguments: Any, is_for_show: bool = False) -> Made:
        """By one of the data's own methods."""
        call = call_text(how, arguments, {})
        value = self.once((data.value, call), lambda: getattr(data.value, how)(*arguments))
        return Made(value, f"{data.code}.{call}", data.basis if is_for_show else (data.basis, call))
