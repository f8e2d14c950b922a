"""Not making the same quantity again for each step that shows it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])

MOST_REMEMBERED = 4000
MOST_BRIEFLY_REMEMBERED = 200


def remembered(method: Method, most: int = MOST_REMEMBERED) -> Method:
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

    return cast(Method, remembering)


def briefly_remembered(method: Method) -> Method:
    """For results that are large."""
    return remembered(method, MOST_BRIEFLY_REMEMBERED)
