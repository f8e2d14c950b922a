"""The one way to write files: whole or not at all, and over nobody's work."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

from phylostep.data.errors import InputError

FileChange = tuple[Path, bytes | None]
"""A file and what it is to hold. None removes it."""
Objection = Callable[[Path], str | None]
"""Why a file that is there must stay, as in "holds another exercise"; None if it may go."""

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class WriteError(InputError, OSError):
    """The system would not take a file."""


def _receipt(path: Path) -> Path:
    """A CSV or Newick file has no room to say who wrote it, so its checksum is kept apart."""
    from platformdirs import user_state_path

    return user_state_path("phylostep") / "saved" / sha256(bytes(path.resolve())).hexdigest()


def keep_receipt(path: Path, content: bytes) -> None:
    # Without its receipt a file is only the better guarded.
    with suppress(OSError):
        write_files([(_receipt(path), sha256(content).digest())], replace=True)


def unless_unchanged(path: Path) -> str | None:
    """Objects to a file that differs from its receipt."""
    if not os.access(receipt := _receipt(path), os.R_OK):
        return None
    with path.open("rb") as file:
        is_unchanged = receipt.read_bytes() == file_digest(file, sha256).digest()
    return None if is_unchanged else "has been changed since phylostep saved it"


def unless_ours(path: Path) -> str | None:
    """Objects to any file but one that `write_file` left there, and that is unchanged."""
    if not os.access(_receipt(path), os.R_OK):
        return "is there already, and may be somebody's work"
    return unless_unchanged(path)


def check_folder_of(path: Path) -> None:
    if not path.parent.is_dir():
        raise WriteError(f'There is no folder "{path.parent}" to save in. Make it first.')


def write_file(
    path: Path, content: bytes, *, replace: bool = False, objection: Objection = unless_ours
) -> None:
    """As `write_files`, for one file in a folder that exists, which `unless_ours` then knows."""
    check_folder_of(path)
    write_files([(path, content)], replace=replace, objection=objection)
    keep_receipt(path, content)


def write_files(
    files: Iterable[FileChange],
    *,
    replace: bool = False,
    objection: Objection = unless_ours,
) -> None:
    """Write all of `files`, with their folders, or change nothing.

    Unless `replace` is set, `objection` is asked about each file whose content would be lost.
    `files` may be made one at a time, and nothing is touched until the last is on the disk.
    """
    drafts: dict[Path, Path | None] = {}
    with ExitStack() as undo:
        for path, content in files:
            with _explained(path):
                if not replace and _would_lose(path, content) and (reason := objection(path)):
                    raise InputError(
                        f"{path} {reason}. Save under another name, or replace it with"
                        " replace=True or --replace."
                    )
                if content is not None:
                    target = Path(os.path.realpath(path))
                    drafts[target] = _draft(target, content, undo)
                elif path.is_file():
                    drafts[path] = None
        earlier = _put_in_place(drafts, undo)
        undo.pop_all()
    for path in earlier:
        path.unlink()


def _would_lose(path: Path, content: bytes | None) -> bool:
    if not path.is_file() or not (size := path.stat().st_size):
        return False
    return content is None or size != len(content) or path.read_bytes() != content


def _spare_name(path: Path) -> Path:
    return path.with_name(f".phylostep-{uuid4().hex}.part")


def _draft(target: Path, content: bytes, undo: ExitStack) -> Path:
    """Beside its target, since only a rename within one disk is all or nothing."""
    if is_there := os.path.lexists(target):
        if not target.is_file():
            raise OSError(errno.EISDIR, "what has that name is not a file")
        if not os.access(target, os.W_OK):
            raise PermissionError
    for folder in reversed([*takewhile(lambda each: not each.exists(), target.parents)]):
        folder.mkdir(exist_ok=True)
        undo.callback(_tidy, folder.rmdir)
    draft = _spare_name(target)
    with draft.open("xb") as file:
        undo.callback(_tidy, draft.unlink)
        if is_there:
            shutil.copymode(target, draft)
        file.write(content)
        if is_there:
            # A power cut must not lose both. For a class's new files this would only be slow.
            file.flush()
            os.fsync(file.fileno())
    return draft


def _put_in_place(drafts: dict[Path, Path | None], undo: ExitStack) -> list[Path]:
    """Gives the earlier files, kept in case a later rename fails: Excel locks what it has open."""
    earlier = []
    for target, draft in drafts.items():
        with _explained(target):
            if draft and len(drafts) == 1:
                draft.replace(target)
                continue
            if target.exists():
                earlier.append(target.rename(_spare_name(target)))
                undo.callback(earlier[-1].replace, target)
            if draft:
                draft.replace(target)
                undo.callback(target.unlink)
    return earlier


def _tidy(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            cause, remedy = "the disk is full, or your share of it", "Make room, or save"
        elif isinstance(error, PermissionError):
            cause, remedy = "it is read-only, or open in another program", "Free it, or save"
        else:
            cause, remedy = str(error.strerror).lower(), "Save"
        raise WriteError(
            f"{path} could not be saved: {cause}. Nothing was changed. {remedy} somewhere else."
        ) from error
