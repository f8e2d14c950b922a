"""Each file here defines a `RULE`, and so gets its function, command, practice and exports."""

from importlib import import_module
from operator import attrgetter
from pkgutil import iter_modules

from phylostep.methods.linkage.rule import Linkage

LINKAGES: list[Linkage] = sorted(
    (import_module(module.name).RULE for module in iter_modules(__path__, f"{__name__}.")),
    key=attrgetter("place_in_menus"),
)
