"""`ps.app()`: some menus and a chain of links, above a stepper."""

from __future__ import annotations

from collections.abc import Iterable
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


class Steppable(Protocol):
    def conversation(self) -> StepperConversation: ...


class Picker(Protocol):
    """Keeps what has been picked from the menus, and starts the run that it calls for."""

    def menus(self) -> Json: ...
    def pick(self, menu: str, value: Any) -> None: ...
    def read(self, name: str | None, content: str | bytes) -> None: ...
    def keep_changes(self) -> None: ...
    def undo_changes(self) -> None: ...
    def start(self) -> Steppable: ...
    def files(self) -> Iterable[Download]: ...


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
        shown, self.run = self.run, self._picker.start()
        if self.run is shown:
            kept: StepperConversation = self.state["stepper"]
            return kept
        stepper = self.run.conversation()
        stepper.on_new_walk = self._keep_changes
        return stepper

    def _keep_changes(self) -> None:
        self._picker.keep_changes()
        self._show()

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
        picker = self._picker
        match message:
            case {"type": "download"}:
                return self.reply(files_reply(picker.files, message))
            case {"type": "pick", "menu": menu, "value": value}:
                picker.pick(menu, value)
            case {"type": "paste", "text": text}:
                picker.read(None, text)
            case {"type": "upload", "name": name}:
                picker.read(name, b"".join(buffers))
            case {"type": "undo"}:
                picker.undo_changes()
        self._show()
        return self.reply({"type": "done"})
