"""`ps.app()`: some menus and a chain of links, above a stepper."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any, Protocol

from phylostep.conversation import Buffers, Conversation
from phylostep.conversation.downloads import files_reply
from phylostep.conversation.stepper import StepperConversation
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json

if TYPE_CHECKING:
    from phylostep.exports.downloads import Download

# Jupyter's server drops the connection on a message of 10 MiB.
MOST_UPLOAD_BYTES = 9_000_000
STOPPED = "You stopped Python, so your last change was not made."


class Steppable(Protocol):
    def conversation(self) -> StepperConversation: ...


class Picker(Protocol):
    """Keeps what has been picked from the menus, and starts the run that it calls for.

    What a pick changes is in dicts, lists, sets and dataclasses, so that `_way_back` finds it.
    """

    def menus(self) -> Json: ...
    def pick(self, menu: str, value: Any) -> None: ...
    def read(self, name: str | None, content: str | bytes) -> None: ...
    def keep_changes(self) -> None: ...
    def undo_changes(self) -> None: ...
    def start(self) -> Steppable: ...
    def files(self) -> Iterable[Download]: ...


def _containers(picker: Picker) -> list[Any]:
    """Each once, though many may hold it."""
    found: dict[int, Any] = {}
    waiting: list[object] = [vars(picker)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list | set) and id(value) not in found:
            found[id(value)] = value
            waiting += value.values() if isinstance(value, dict) else value
        elif is_dataclass(value) and not isinstance(value, Hashable):
            waiting.append(vars(value))
    return list(found.values())


def _way_back(picker: Picker) -> Callable[[], None]:
    """A function that puts the picker back as it is now. Data and runs are not copied."""
    saved = [(each, each.copy()) for each in _containers(picker)]

    def go_back() -> None:
        for container, content in saved:
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(content)

    return go_back


class AppConversation(Conversation):
    renderer = "app"

    def __init__(self, picker: Picker) -> None:
        self._picker = picker
        self.run: Steppable | None = None
        super().__init__(
            stepper=self._start(),
            menus=picker.menus(),
            problem="",
            most_upload_bytes=MOST_UPLOAD_BYTES,
        )

    def _start(self) -> StepperConversation:
        run = self._picker.start()
        stepper: StepperConversation
        stepper = self.state["stepper"] if run is self.run else run.conversation()
        stepper.on_new_walk = self._keep_changes
        self.run, self._walk = run, stepper.cursor.walk
        return stepper

    def _keep_changes(self) -> None:
        cursor, before = self.state["stepper"].cursor, self._walk
        if cursor.walk is not before and not self._finishes(self._picker.keep_changes):
            cursor.change(before)

    def _finishes(self, change: Callable[[], None]) -> bool:
        """A change that is interrupted is taken back, or the next click would start on it again."""
        go_back, walk = _way_back(self._picker), self._walk
        try:
            change()
            self._show()
        except KeyboardInterrupt:
            go_back()
            self._show()
            self._walk = walk
            self.update(problem=f"{STOPPED} {self.state['problem']}".strip())
            return False
        return True

    def _show(self) -> None:
        shown = self.state["stepper"]
        try:
            stepper, problem = self._start(), ""
        except InputError as error:
            # The last tree must not stay, or it would pass for the tree of the new data.
            self.run, stepper, problem = None, None, str(error)
        self.update(stepper=stepper, problem=problem, menus=self._picker.menus())
        if shown and shown is not stepper:
            shown.close()

    def receive(self, message: Json, buffers: Buffers = ()) -> None:
        if message.get("type") == "download":
            self.reply(files_reply(self._picker.files, message))
        elif self._finishes(lambda: self._pass_on(message, buffers)):
            self.reply({"type": "done"})
        else:
            self.reply({"type": "stopped"})

    def _pass_on(self, message: Json, buffers: Buffers) -> None:
        picker = self._picker
        match message:
            case {"type": "pick", "menu": menu, "value": value}:
                picker.pick(menu, value)
            case {"type": "paste", "text": text}:
                picker.read(None, text)
            case {"type": "upload", "name": name}:
                picker.read(name, b"".join(buffers))
            case {"type": "undo"}:
                picker.undo_changes()
