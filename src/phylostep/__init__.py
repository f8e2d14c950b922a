"""Build phylogenetic trees step by step, forward and back."""

from pathlib import Path

import lazy_loader

# Each name is imported when it is first used. The methods' functions are found by discovery.
_in_core, _, _core_names = lazy_loader.attach_stub(
    __name__, str(Path(__file__).with_name("core.pyi"))
)


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    if name in _core_names or name.startswith("_"):
        return _in_core(name)
    from phylostep.stepping.discovery import method_named

    function = getattr(method_named(name), "function", None)
    return function if function and function.__name__ == name else _in_core(name)


def __dir__() -> list[str]:
    from phylostep.stepping.discovery import every_method

    return [*_core_names, *(each.function.__name__ for each in every_method() if each.function)]
