"""Not making the same quantity again for each step that shows it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

MOST_REMEMBERED = 4000
MOST_BRIEFLY_REMEMBERED = 200


def remembered(method: Function, most: int = MOST_REMEMBERED) -> Function:
    """Caches a method of an immutable object in that object, so that it goes when that does."""
    name = f"_remembered_{method.__qualname__}"

    @wraps(method)
    def remembering(self: object, *arguments: Any) -> Any:
        results = vars(self).setdefault(name, {})
        if arguments not in results:
            if len(results) >= most:
                results.clear()
            results[arguments] = method(self, *arguments)
        return results[arguments]

    return cast(Function, remembering)


def briefly_remembered(method: Function) -> Function:
    """For results that are large."""
    return remembered(method, MOST_BRIEFLY_REMEMBERED)
