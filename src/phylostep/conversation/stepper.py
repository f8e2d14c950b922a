"""The stepper: a cursor, kept in step with the page."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from phylostep.conversation import NOTHING_CHANGED, Buffers, Conversation
from phylostep.conversation.downloads import download_reply
from phylostep.data.errors import InputError
from phylostep.data.json_text import Json, compact
from phylostep.formats.cells import typed_number
from phylostep.stepping.cursor import Cursor
from phylostep.views.frames import Window, encode_frames, encode_lesson

# How long frames that may be wanted soon can keep waiting a request for one that is wanted now.
SECONDS_A_REPLY = 0.04
# A walk within both of these is quick to encode whole, as one on 2,000 samples is in 0.2 s.
MOST_STEPS_KEPT = 40
LONGEST_LESSON_KEPT = 50_000


def _while_there_is_time(positions: list[int]) -> Iterator[int]:
    deadline = monotonic() + SECONDS_A_REPLY
    for position in positions:
        yield position
        if monotonic() > deadline:
            return


class StepperConversation(Conversation):
    """`lesson` is text, since a saved notebook would indent JSON to several times its size.

    `kept` has every frame of a short walk that was not sent whole, for a saved notebook's sake.
    """

    renderer = "stepper"

    def __init__(self, cursor: Cursor[Any]) -> None:
        self.cursor = cursor
        self.on_new_walk: Callable[[], None] = lambda: None
        self._revision = 0
        super().__init__(position=cursor.position, lesson=self._new_lesson(), kept="")
        cursor.listeners.append(self._follow_cursor)

    def close(self) -> None:
        if self._follow_cursor in self.cursor.listeners:
            self.cursor.listeners.remove(self._follow_cursor)

    def _new_lesson(self) -> str:
        # This may be long work, and an interrupt must leave us on the lesson that the page has.
        lesson = encode_lesson(self.cursor.walk, self.cursor.position)
        self._walk, self._parts_sent = self.cursor.walk, set(lesson["batch"]["parts"])
        self._revision += 1
        return compact(lesson | {"revision": self._revision})

    def _follow_cursor(self) -> None:
        position = self.cursor.position
        if self.cursor.walk is not self._walk:
            self.update(lesson=self._new_lesson(), position=position)
            self.on_new_walk()
        elif position != self.state["position"]:
            if not self._walk.is_small:
                # Python moved, perhaps in a loop that leaves it no time to answer a request.
                self._send_frames([position])
            self.update(position=position)

    def _send_frames(
        self,
        positions: list[int],
        window: Window | None = None,
        asker: str | None = None,
        sought: str | None = None,
    ) -> None:
        # A cell may change the walk meanwhile, since messages can have a thread of their own.
        reply = {"type": "frames", "revision": self._revision, "asker": asker}
        wanted = _while_there_is_time(positions)
        batch = encode_frames(self._walk, wanted, self._parts_sent, window, sought)
        self.reply(reply | {"batch": compact(batch)})

    def _keep_frames(self) -> None:
        walk, revision = self._walk, self._revision
        if len(walk) <= MOST_STEPS_KEPT and len(self.state["lesson"]) <= LONGEST_LESSON_KEPT:
            batch = encode_frames(walk, range(len(walk)), self._parts_sent)
            self.update(kept=compact({"revision": revision, "batch": batch}))

    def receive_state(self, changes: Json) -> None:
        super().receive_state(changes)
        self.cursor.go_to(self.state["position"])

    def receive(self, message: Json, buffers: Buffers = ()) -> None:
        if message.get("type") == "download":
            position = self.cursor.nearest(message["position"])
            self.reply(download_reply(self.cursor.walk, position, message))
            return
        if message.get("revision") != self._revision:
            return
        cursor, walk, position = self.cursor, self._walk, self.cursor.position
        try:
            match message:
                case {"type": "frames", "positions": positions}:
                    self._send_frames(positions, *map(message.get, ("window", "asker", "sought")))
                case {"type": "keep"}:
                    self._keep_frames()
                case {"type": "choose", "position": position, "choice": choice}:
                    # The page may have moved on since, and would be pulled back if it were told.
                    self.receive_state({"position": position})
                    self.note_state({"position": position})
                    chosen = walk.choose(position, choice)
                    cursor.switch(chosen, walk.position_after(position, choice))
                case {"type": "set", "name": name, "value": value}:
                    cursor.change(walk.with_setting(name, value))
                case {"type": "edit", "key": key, "text": text}:
                    cursor.switch(walk.edit(key, typed_number(text)), cursor.position)
        except InputError as error:
            self.reply({"type": "notice", "text": str(error)})
        except KeyboardInterrupt:
            cursor.switch(walk, position)
            self.reply({"type": "stopped", "text": NOTHING_CHANGED})
        else:
            if message["type"] not in ("frames", "keep"):
                self.reply({"type": "notice", "text": ""})
