"""The homework form, whose answers are also kept in a file."""

from pathlib import Path

from phylostep.conversation import Buffers, Conversation
from phylostep.data.json_text import Json, compact
from phylostep.exports.files import check_folder_of, write_files


class HomeworkConversation(Conversation):
    """`kept`, and each message, is the whole text of the answer file."""

    renderer = "homework"

    def __init__(self, form: Json, answer_file: Path) -> None:
        self._file = answer_file
        kept = answer_file.read_text(encoding="utf-8") if answer_file.exists() else ""
        super().__init__(state=compact(form | {"fileName": answer_file.name}), kept=kept)

    def keep(self, answers: str) -> None:
        check_folder_of(self._file)
        write_files([(self._file, answers.encode())], replace=True)
        self.update(kept=answers)

    def receive(self, message: str, buffers: Buffers = ()) -> None:
        try:
            self.keep(message)
        except OSError:
            self.reply({"text": message, "isWritten": False})
        else:
            self.reply({"text": message, "isWritten": True})
