"""What Python and the front end say to each other, whatever carries it between them."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from phylostep.data.json_text import Json

Buffers = Sequence[bytes | memoryview]

NOTHING_CHANGED = "You stopped Python, so nothing has changed."


def _to_nobody(_said: Json) -> None:
    pass


class Conversation:
    """A carrier gives the page `state`, sets the callables, and hands over what the page sends."""

    renderer: ClassVar[str]
    """Which of `renderers` in js/src/view.ts draws it."""

    def __init__(self, **state: object) -> None:
        self.state: Json = state
        """What the page has a copy of: JSON, or a conversation that is shown inside this one."""
        self.send_state: Callable[[Json], None] = _to_nobody
        """Takes parts of the state to the page."""
        self.note_state: Callable[[Json], None] = _to_nobody
        """Takes parts that the page itself gave in a message, and so must not be sent back."""
        self.reply: Callable[[Json], None] = _to_nobody

    def update(self, **state: object) -> None:
        if changes := {name: new for name, new in state.items() if new != self.state[name]}:
            self.state |= changes
            self.send_state(changes)

    def receive_state(self, changes: Json) -> None:
        """The page has changed its copy."""
        self.state |= changes

    def receive(self, message: Any, buffers: Buffers = ()) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Stop following what is done from Python."""
