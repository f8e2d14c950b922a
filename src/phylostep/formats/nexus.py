"""NEXUS files: their DISTANCES, DATA or CHARACTERS, and TREES blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.formats.limits import (
    MOST_LINES,
    MOST_TAXA,
    MOST_TREE_NODES,
    check_alignment_size,
    check_limit,
)
from phylostep.formats.recognition import NEXUS_BLOCKS
from phylostep.formats.rows import Row, gathered, row_of, triangle_widths
from phylostep.formats.separators import words_of
from phylostep.formats.sequences import Sequences, check_announced, count_sites, joined_blocks
from phylostep.formats.signatures import Content
from phylostep.formats.sources import Source
from phylostep.formats.tables import Table

QUOTED = r"'(?:[^']++|'')*+'"
PUNCTUATION = rf"[\[\];'](?:(?<!')|(?<![^\s(,=\]]'){QUOTED[1:]})"
WORD = rf"""{QUOTED}|"[^"]*"|(?:[^\s({{]+|[({{][^(){{}}]*[)}}]|\S)++"""
OPTION = r"""(\w+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?"""
LONGEST_SETTINGS = 100_000
DEEPEST_COMMENT = 1_000
KINDS: dict[str, Kind] = {"dna": "dna", "rna": "rna", "protein": "protein"}
UNSUPPORTED = ("transpose", "tokens", "respectcase", "continuous", "mixed")


class _Block:
    """The first block of its kind, with what the TAXA block says as a fallback."""

    def __init__(self, source: Source, content: Content) -> None:
        self.where = source.name
        self.commands: dict[str, list[str]] = {}
        found, is_read = 0, False
        for keyword, text in _commands(source):
            if keyword == "begin":
                name = text.strip().lower()
                is_wanted = name in NEXUS_BLOCKS[content].split("|")
                found += is_wanted
                is_read = name == "taxa" or (is_wanted and found == 1)
            elif is_read:
                self.commands.setdefault(keyword, []).append(text)
        needed = "tree" if content == "tree" else "matrix"
        if not self.commands.keys() & {needed, "utree"}:
            block = NEXUS_BLOCKS[content].upper().replace("|", " or ")
            raise InputError(
                f"{self.where} has no {block} block with a {needed.upper()} that ends in a "
                "semicolon. Check that the file is complete."
            )
        self.notes = ("The file has several such blocks; this is the first.",) * (found > 1)
        settings = " ".join(self.commands.get("dimensions", []) + self.commands.get("format", []))
        options = re.findall(OPTION, settings[:LONGEST_SETTINGS])
        self.options = {key.lower(): a or b or c for key, a, b, c in options}
        self.taxa = list(map(_unquoted, islice(_words(self.text("taxlabels")), MOST_TREE_NODES)))

    def text(self, keyword: str) -> str:
        return self.commands.get(keyword, [""])[-1]

    def matrix_lines(self) -> list[str]:
        text = self.text("matrix")
        check_limit(self.where, text.count("\n"), MOST_LINES, "lines")
        return [line for line in text.split("\n") if line.strip()]

    def count(self, key: str) -> int | None:
        text = self.options.get(key, "")
        return int(text) if re.fullmatch(r"\d{1,12}", text) else None

    def is_on(self, key: str, *, default: bool = False) -> bool:
        if key in self.options:
            return self.options[key].lower() not in ("no", "false")
        return default and f"no{key}" not in self.options

    def unsupported(self, option: str) -> InputError:
        return InputError(
            f"{self.where} uses the NEXUS option {option.upper()}, which phylostep does not read. "
            "Export the data without it."
        )


def _commands(source: Source) -> Iterator[tuple[str, str]]:
    """Each command's keyword in lower case, and the rest of it without comments."""
    text = re.sub(r"(?i)^\s*#nexus", "", source.text(), count=1)
    parts: list[str] = []
    start = at = depth = 0
    brackets, punctuation = re.compile(r"[\[\]]"), re.compile(PUNCTUATION)
    while match := (brackets if depth else punctuation).search(text, at):
        at = match.end()
        if match[0] == "[":
            if not depth:
                parts.append(text[start : match.start()])
                start = match.start()
            depth += 1
            check_limit(source.name, depth, DEEPEST_COMMENT, "comments inside one another")
        elif match[0] == "]" and depth:
            depth -= 1
            if not depth and text[start : min(at, start + 5)].upper() not in ("[&R]", "[&U]"):
                start = at
        elif match[0] == ";":
            keyword, *rest = ("".join(parts) + text[start : at - 1]).split(maxsplit=1) or [""]
            yield keyword.lower(), "".join(rest)
            parts, start = [], at


def _unquoted(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return word[1:-1].replace(word[0] * 2, word[0]) if is_quoted else word


def _words(text: str) -> Iterator[str]:
    if any(mark in text for mark in "'\"({"):
        return (word[0] for word in re.finditer(WORD, text))
    return words_of(text) if len(text) > LONGEST_SETTINGS else iter(text.split())


def _check_claims(source: Source) -> None:
    """The sizes that the first lines announce, before the rest is read."""
    start = re.sub(r"\[[^\[\]]*\]", "", " ".join(source.head).lower())
    claims = dict(re.findall(r"\b(ntax|nchar)\s*=\s*(\d{1,12})", start))
    taxa, sites = (int(claims.get(key, 0)) for key in ("ntax", "nchar"))
    check_alignment_size(source.name, taxa, sites, taxa * sites)


def nexus_table(source: Source) -> Table:
    _check_claims(source)
    block = _Block(source, "matrix")
    if block.is_on("interleave"):
        raise block.unsupported("interleave")
    lines = block.matrix_lines()
    taxa = block.count("ntax") or len(block.taxa) or len(lines)
    check_limit(block.where, taxa, MOST_TAXA, "taxa")
    shape = block.options.get("triangle", "lower").lower()
    diagonal, labelled = (block.is_on(key, default=True) for key in ("diagonal", "labels"))
    words = chain.from_iterable(map(_words, lines))
    names: list[str] = []

    def read_rows() -> Iterator[Row]:
        for row, width in enumerate(triangle_widths(taxa, shape, diagonal=diagonal)):
            cells = list(islice(words, width + labelled))
            if len(cells) < width + labelled:
                return
            names.append(_unquoted(cells.pop(0)) if labelled else "")
            if shape == "both" and not diagonal:
                cells.insert(row, "0")
            yield row_of(cells)

    rows = gathered(block.where, read_rows())
    if len(rows) < taxa or next(words, None) or (not labelled and len(block.taxa) not in (0, taxa)):
        raise InputError(
            f"{block.where}: the MATRIX does not have the size that ntax={taxa} and "
            f"triangle={shape} announce. Check them, and that no distance is missing."
        )
    if not labelled:
        names = block.taxa or [str(number) for number in range(1, taxa + 1)]
    return Table(block.where, rows, names, None, block.notes)


def nexus_sequences(source: Source) -> Sequences:
    _check_claims(source)
    block = _Block(source, "alignment")
    datatype = block.options.get("datatype", "").lower()
    for option in UNSUPPORTED:
        if block.is_on(option) or datatype.startswith(option):
            raise block.unsupported(option)
    if not block.is_on("labels", default=True):
        raise block.unsupported("nolabels")
    taxa, sites = block.count("ntax"), block.count("nchar")
    lines = block.matrix_lines()
    pairs = ((_unquoted(next(words)), "".join(words)) for words in map(_words, lines))
    firsts = (_unquoted(next(_words(line))) for line in lines)
    if lines and len(lines) == taxa and (not block.taxa or set(firsts) <= set(block.taxa)):
        names, rows = map(list, zip(*pairs, strict=True))
    elif block.is_on("interleave") or not sites:
        names, rows = joined_blocks(block.where, pairs)
    else:
        names, rows = _wrapped(chain.from_iterable(map(_words, lines)), sites)

    equated = r"(\S)\s*=\s*([({][^(){}]{0,99}[)}]|\S)"
    meanings = dict(re.findall(equated, block.options.get("equate", "")))
    for key, usual in (("missing", "?"), ("gap", "-"), ("matchchar", ".")):
        meanings[block.options.get(key, usual)[:1] or usual] = usual
    table = {ord(case[0]): new for old, new in meanings.items() for case in (old, old.swapcase())}
    if any(new != chr(old) for old, new in table.items()):
        rows = [row.translate(table) for row in rows]
    kind = KINDS.get(datatype, "morphology" if datatype == "standard" else None)
    found = Sequences(block.where, names, rows, kind, block.notes)
    check_announced(found, taxa, sites)
    return found


def _wrapped(words: Iterator[str], sites: int) -> tuple[list[str], list[str]]:
    """A name, then words until the sequence is whole, wherever the lines end."""
    names, rows = [], []
    for name in islice(words, MOST_TAXA + 1):
        parts, length = [], 0
        while length < sites and (word := next(words, None)):
            parts.append(word)
            length += count_sites(word)
        names.append(_unquoted(name))
        rows.append("".join(parts))
    return names, rows


def nexus_trees(source: Source) -> tuple[str, dict[str, str]]:
    """The trees as Newick, and the names that their tips' numbers stand for."""
    block = _Block(source, "tree")
    entry = rf"(?<![^\s,])([^\s,]++)\s+({QUOTED}|[^\s,]+)"
    names = {key: _unquoted(name) for key, name in re.findall(entry, block.text("translate"))}
    numbered = {str(at): name for at, name in enumerate(block.taxa, 1)}
    names = names or ({} if numbered.keys() & set(block.taxa) else numbered)
    trees = block.commands.get("tree", []) + block.commands.get("utree", [])
    return "".join(tree.partition("=")[2] + ";\n" for tree in trees), names
