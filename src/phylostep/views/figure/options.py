"""How a figure is to look: one record for `tree.save`, `tree.plot` and the command line."""

from __future__ import annotations

import re
from argparse import BooleanOptionalAction
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, Self

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.stepping.settings import Setting, Settings, bounded, flag, number_within, one_of
from phylostep.views.painting import ink

# Each with another name for it.
LAYOUTS = {
    "phylogram": "rectangular",
    "cladogram": "cladogram",
    "unrooted": "radial",
    "circular": "fan",
}
COLOUR_NAMES = ("blue", "orange", "green", "pink", "yellow", "sky", "purple", "brown")
COLOURS = dict(zip(COLOUR_NAMES, ink.GROUP_COLOURS.split(), strict=True))
COLOURS |= {"red": "#c01616", "grey": ink.FAINT, "gray": ink.FAINT, "black": "#000000"}

NamedLists = Mapping[str, tuple[str, ...]]


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _named_lists(_option: str, given: Any) -> NamedLists:
    """From a mapping or a Series; or from names, as "Apes" or "Apes=Human,Gibbon"."""
    if hasattr(given, "items"):
        pairs = [(name, value if _is_several(value) else [value]) for name, value in given.items()]
    else:
        texts = [str(each).partition("=") for each in (given if _is_several(given) else [given])]
        pairs = [(name, [*map(str.strip, (rest or name).split(","))]) for name, _, rest in texts]
    return {str(name): tuple(map(str, values)) for name, values in pairs}


def _colours(option: str, given: Any) -> Mapping[str, str]:
    colours = {name: ",".join(value) for name, value in _named_lists(option, given).items()}
    for colour in colours.values():
        if colour.lower() not in COLOURS and not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
            raise InputError(
                f'There is no colour "{colour}". Use a code such as "#0072b2", or one of'
                f" {listed(list(COLOURS), most=len(COLOURS))}."
            )
    return {name: COLOURS.get(colour.lower(), colour) for name, colour in colours.items()}


def _pies(option: str, given: Any) -> Mapping[str, tuple[tuple[str, float], ...]]:
    """From a DataFrame with a row for each node, or a mapping of mappings."""
    rows: Any = given.to_dict("index") if hasattr(given, "columns") else given
    pies = {}
    for name, row in rows.items() if hasattr(rows, "items") else [("", rows)]:
        if not hasattr(row, "items") or not any(row.values()):
            raise InputError(f'Give {option} by node, as in {{"u": {{"A": 0.9, "G": 0.1}}}}.')
        sizes = [number_within("A share", each, 0, inf) for each in row.values()]
        pies[str(name)] = tuple((str(k), n / sum(sizes)) for k, n in zip(row, sizes, strict=True))
    return pies


def _by_name(about: str, metavar: str = "NAME=TIP,TIP", checked: Any = _named_lists) -> Any:
    return {"setting": Setting(about, checked, {"action": "append", "metavar": metavar})}


def _unless_off(about: str) -> Any:
    setting = Setting(about, lambda _, value: bool(value), {"action": BooleanOptionalAction})
    return field(default=True, metadata={"setting": setting})


@dataclass(frozen=True)
class FigureOptions(Settings):
    layout: str | None = one_of(None, LAYOUTS, "by default, the one that suits the tree")
    to_scale: bool = _unless_off("draw branches as long as they are")
    ladderize: bool = flag("put the larger clade of each fork first")
    names: bool = _unless_off("write the tips' names")
    italics: bool = _unless_off("set species in italics")
    all_italics: bool = flag("set every tip's name in italics, as for genera")
    lengths: bool = flag("write its length on each branch")
    min_support: float = bounded(0, 0, inf, "leave out supports below this")
    scale_bar: bool = _unless_off("draw a scale bar")
    footnote: bool = _unless_off("say if the tree is unrooted, or has negative branches")
    clades: NamedLists | None = field(
        default=None, metadata=_by_name("colour the clade of these tips")
    )
    collapse: NamedLists | None = field(default=None, metadata=_by_name("draw it as a triangle"))
    groups: NamedLists | None = field(default=None, metadata=_by_name("mark just these tips"))
    colours: Mapping[str, str] | None = field(
        default=None, metadata=_by_name("of a clade or a group", "NAME=COLOUR", _colours)
    )
    pies: Mapping[str, tuple[tuple[str, float], ...]] | None = None
    """Only from Python."""
    width: float | None = bounded(None, 30, 5_000, "of the whole figure, in millimetres")
    font_size: float = bounded(9, 3, 72, "of the tips' names, in points")

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        known = [*cls.described(), "pies"]
        for name in keywords:
            if name not in known:
                raise InputError(
                    f'A figure has no option "{name}". It has {listed(known, most=len(known))}.'
                )
        pies = keywords.get("pies")
        return cls(**{**keywords, "pies": None if pies is None else _pies("pies", pies)})
