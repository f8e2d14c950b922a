"""Build phylogenetic trees step by step, forward and back."""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported when it is first used.
_listed, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name in __all__ or name.startswith("_"):
        return _listed(name)
    from phylostep.api.joining import LINKAGES

    return LINKAGES.get(name) or _listed(name)
