"""Answering a Download menu: see `AskedFiles` in js/src/download.ts."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.stepping.walk import Walk

if TYPE_CHECKING:
    from phylostep.exports.downloads import Download

NO_FILE = "You stopped Python, so no file was made. Nothing has changed."


def download_reply(walk: Walk, position: int, message: Json) -> Json:
    from phylostep.exports.downloads import downloads

    return files_reply(lambda: downloads(walk, position), message)


def files_reply(files: Callable[[], Iterable[Download]], message: Json) -> Json:
    """The file that the message names; or, if it names none, what there is."""
    reply = {"type": "download", "asker": message["asker"]}
    try:
        offered = {each.name: each for each in files()}
        if "name" not in message:
            return reply | {"offers": [each.offer() for each in offered.values()]}
        if message["name"] not in offered:
            raise InputError("The run has changed. Open Download again.")
        return reply | {"base64": b64encode(offered[message["name"]].content()).decode()}
    except InputError as error:
        return reply | {"refusal": str(error)}
    except KeyboardInterrupt:
        return reply | {"refusal": NO_FILE}
