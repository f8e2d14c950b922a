"""What `phylostep site` does inside the kernel that runs a notebook."""

import math
import sys
from typing import Any

from phylostep.api.practice import Practice
from phylostep.api.run import Run
from phylostep.data import progress
from phylostep.data.errors import InputError
from phylostep.exports.lesson_page import lesson_view
from phylostep.exports.site import VIEW_TYPE
from phylostep.exports.tutor_page import tutor_view


def _as_view(shown: Run[Any] | Practice) -> dict[str, object]:
    """The view, or the reason why there can be none."""
    try:
        if isinstance(shown, Run):
            return {VIEW_TYPE: list(lesson_view(shown.steps, shown.position))}
        return {VIEW_TYPE: list(tutor_view(shown._progress))}
    except InputError as error:
        return {VIEW_TYPE: [str(error)]}


def show_views_for_widgets(shell: Any) -> None:
    progress.SECONDS_BEFORE_SHOWING = math.inf
    for kind in (Run, Practice):
        shell.display_formatter.mimebundle_formatter.for_type(kind, _as_view)


def has_touched_homework() -> bool:
    """Homework is imported when it is first used, however indirectly."""
    return "phylostep.teaching.homework.sets" in sys.modules
