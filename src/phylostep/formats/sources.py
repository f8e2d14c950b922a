"""Paths, pasted text, uploads and open files, all as named text."""

import io
import os
import re
import weakref
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from phylostep.data.errors import InputError
from phylostep.formats.limits import LONGEST_LINE, MOST_TABLE_BYTES, MOST_TEXT_BYTES, check_limit
from phylostep.formats.signatures import format_of

Line = tuple[int, str]

SAMPLE_BYTES = 1 << 20
MOST_HELD_BYTES = 1 << 24
GZIP = b"\x1f\x8b"
BLOCK = 1 << 16
HEAD_LINES = 60
HEAD_WIDTH = 2_000
LONGEST_PATH = 32_767
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
ONE_LINE_OF_DATA = r"\s*$|\s*[(\[]|.*;\s*$|(.*[\s,;])?\d+([.,]\d+)?\s*$"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    """What messages call it."""
    content: Path | bytes
    known_encoding: str | None = None

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def check_size(self, most_bytes: int) -> None:
        check_limit(self.name, self.size, most_bytes, "bytes")

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        try:
            return self.content.open("rb")
        except OSError as error:
            raise InputError(f"{self.name} cannot be opened: {error.strerror}.") from None

    @cached_property
    def sample(self) -> bytes:
        with self.open() as file:
            sample = file.read(SAMPLE_BYTES)
        # A sample must not end halfway through a character.
        return sample if len(sample) < SAMPLE_BYTES else sample.rstrip(bytes(range(128, 256)))

    @property
    def is_workbook(self) -> bool:
        return self.sample.startswith(b"PK\x03\x04")

    @cached_property
    def encoding(self) -> str:
        if self.known_encoding:
            return self.known_encoding
        from charset_normalizer import from_bytes

        # With no chunk to judge as language, of which tables have too little, it takes the
        # encoding of a byte-order mark, then UTF-8, then Windows-1252.
        match = from_bytes(
            self.sample, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
        ).best()
        if match is None:
            raise self._not_text()
        return match.encoding

    def _not_text(self) -> InputError:
        return InputError(
            f"{self.name} is not text that can be read. Unpack it if it is an archive, or save it "
            "as plain text or CSV (UTF-8)."
        )

    def blocks(self, longest_line: int = LONGEST_LINE) -> Iterator[str]:
        """The text in pieces of whole lines, read lazily."""
        with io.TextIOWrapper(self.open(), self.encoding) as file:
            try:
                while block := file.read(BLOCK):
                    rest = file.readline(longest_line + 1)
                    check_limit(self.name, len(rest), longest_line, "characters on one line")
                    if "\0" in (block := block + rest):
                        raise self._not_text()
                    # Code fences and no-break spaces come along with text copied from a page.
                    block = block.replace("\xa0", " ").replace("\ufeff", "")
                    yield re.sub(r"(?m)^```.*", "", block) if "`" in block else block
            except UnicodeError:
                raise self._not_text() from None

    def lines(self) -> Iterator[Line]:
        """The lines that are not blank, numbered from 1 and without their ends, read lazily."""
        lines = chain.from_iterable(block.removesuffix("\n").split("\n") for block in self.blocks())
        return ((number, line) for number, line in enumerate(lines, 1) if line.strip())

    @cached_property
    def head(self) -> list[str]:
        """The beginnings of the first lines: enough to recognise a format by."""
        head = [line[:HEAD_WIDTH] for _, line in islice(self.lines(), HEAD_LINES)]
        if not head:
            raise InputError(f"{self.name} is empty. Check that the data were saved or pasted.")
        return head

    @cached_property
    def format(self) -> str:
        return "table" if self.is_workbook else format_of(self.head)

    def text(self) -> str:
        self.check_size(MOST_TEXT_BYTES)
        return "".join(self.blocks(MOST_TEXT_BYTES))

    def whole(self, most_bytes: int) -> bytes:
        self.check_size(most_bytes)
        with self.open() as file:
            return file.read()


def as_source(given: object, name: str | None = None) -> Source | None:
    """`given` as a Source, or None if it is no path, text, bytes or open file."""
    if isinstance(given, Source):
        return given
    if isinstance(given, io.IOBase):
        source = _rest_of(given, name or _name_of(given))
    elif isinstance(given, os.PathLike) or (isinstance(given, str) and _is_path(given)):
        path = _existing_file(os.fspath(given))
        source = Source(name or path.name, path)
    elif isinstance(given, str):
        name = name or "the pasted text"
        check_limit(name, len(given), MOST_TABLE_BYTES, "bytes")
        source = Source(name, given.encode(errors="replace"), "utf-8")
    elif isinstance(given, bytes | bytearray | memoryview):
        source = Source(name or "the uploaded file", bytes(given))
    else:
        return None
    source.check_size(MOST_TABLE_BYTES)
    if not source.sample.startswith(GZIP):
        return source
    import gzip

    with source.open() as packed:
        return _rest_of(gzip.GzipFile(fileobj=packed), source.name)


def _name_of(file: io.IOBase) -> str:
    name = str(getattr(file, "name", "the file"))
    return "standard input" if name == "<stdin>" else Path(name).name


def _rest_of(file: Any, name: str) -> Source:
    """What a stream still holds. Its size is not known beforehand, so much of it goes to disk."""
    encoding = "utf-8" if isinstance(file, io.TextIOBase) else None

    def read() -> bytes:
        piece = file.read(MOST_HELD_BYTES)
        return piece.encode(errors="replace") if encoding else bytes(piece)

    try:
        if isinstance(raw := getattr(getattr(file, "buffer", file), "raw", None), io.FileIO):
            check_limit(name, os.fstat(raw.fileno()).st_size, MOST_TABLE_BYTES, "bytes")
        first, second = read(), read()
        if not second:
            return Source(name, first, encoding)
        import tempfile

        with tempfile.NamedTemporaryFile(delete=False) as spool:
            source = Source(name, Path(spool.name), encoding)
            weakref.finalize(source, Path(spool.name).unlink, missing_ok=True)
            for piece in chain([first, second], iter(read, b"")):
                check_limit(name, spool.tell() + len(piece), MOST_TABLE_BYTES, "bytes")
                spool.write(piece)
        return source
    except InputError:
        raise
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise InputError(
            f"{name} cannot be read ({error}). Check that it is whole, and give the file's name."
        ) from None


def _is_path(text: str) -> bool:
    if len(text) > LONGEST_PATH or "\n" in text.strip() or "\r" in text.strip():
        return False
    return os.path.exists(text) or not re.match(ONE_LINE_OF_DATA, text)  # noqa: PTH110


def _existing_file(written: str) -> Path:
    # Unlike pathlib's, these functions do not raise on a name that is too long or malformed.
    path = Path(os.path.expanduser(written.strip()))  # noqa: PTH111
    if os.path.isfile(path):  # noqa: PTH113
        return path
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f'"{written}" is a folder. Give the name of a file in it.')
    if os.path.exists(path):  # noqa: PTH110
        raise InputError(f'"{written}" is not an ordinary file. Save its data to one first.')
    from difflib import get_close_matches
    from glob import escape, glob

    pattern = escape(str(path.parent)).replace("\0", "") + "/*"
    beside = [Path(other).name for other in glob(pattern)]  # noqa: PTH207
    close = get_close_matches(path.name[:255], beside, n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else "Check the name, or upload the file there."
    folder = path.absolute().parent
    raise InputError(f'There is no file "{path.name[:255]}" in the folder {folder}. {remedy}')
