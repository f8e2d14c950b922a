"""The commands, words and blocks of a NEXUS file."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from phylostep.data.errors import InputError
from phylostep.formats.cells import count_in
from phylostep.formats.limits import MOST_LINES, MOST_TREE_NODES, check_limit, check_shape
from phylostep.formats.recognition import NEXUS_BLOCKS
from phylostep.formats.separators import words_of
from phylostep.formats.signatures import Content
from phylostep.formats.sources import Source

QUOTED = r"'(?:[^']++|'')*+'"
DOUBLE_QUOTED = r'"(?:[^"\n]++|"")*+"'
PUNCTUATION = rf"""[\[\];'"](?:(?<!')|(?<![^\s(,=\]]'){QUOTED[1:]})"""
WORD = rf"""{QUOTED}|"[^"]*"|(?:[^\s({{]+|[({{][^(){{}}]*[)}}]|\S)++"""
OPTION = r"""(\w+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?"""
LONGEST_SETTINGS = 100_000
DEEPEST_COMMENT = 1_000
TREE_COMMANDS = "tree", "utree"
NAMING_COMMANDS = *TREE_COMMANDS, "translate", "taxlabels"
QUOTED_NAME = re.compile(rf"(?<![^\s(),\]]){DOUBLE_QUOTED}(?![^\s,:;)\[])")
UNFINISHED_TREE = r"(?i)\A\s*u?tree\s"
INNER_BRACKETS = str.maketrans("[]", "{}")

Command = tuple[str, str]


class NexusBlock:
    """The first block of its kind, with what the TAXA block says as a fallback."""

    def __init__(
        self, source: Source, content: Content, commands: Iterable[Command] | None = None
    ) -> None:
        """`commands` are those to read, if not all the file's."""
        if content != "tree":
            _check_claims(source)
        self.where = source.name
        self.commands: dict[str, list[str]] = {}
        # For an alignment: every command but matrices and trees, after the name of its block.
        self.script: list[tuple[str, str, str]] = []
        found, is_read, name = 0, False, ""
        for keyword, text in _commands_of(source) if commands is None else commands:
            if keyword == "begin":
                name = text.strip().lower()
                is_wanted = name in NEXUS_BLOCKS[content].split("|")
                found += is_wanted
                is_read = name == "taxa" or (is_wanted and found == 1)
            elif is_read:
                self.commands.setdefault(keyword, []).append(text)
            if content == "alignment" and keyword not in ("matrix", "tree"):
                self.script.append((name, keyword, text))
        needed = "tree" if content == "tree" else "matrix"
        if not self.commands.keys() & {needed, "utree"}:
            block = NEXUS_BLOCKS[content].upper().replace("|", " or ")
            raise InputError(
                f"{self.where} has no {block} block with a {needed.upper()} that ends in a "
                "semicolon. Check that the file is complete."
            )
        self.notes = ("The file has several such blocks; this is the first.",) if found > 1 else ()
        settings = " ".join(self.commands.get("dimensions", []) + self.commands.get("format", []))
        options = re.findall(OPTION, settings[:LONGEST_SETTINGS])
        self.options = {key.lower(): a or b or c for key, a, b, c in options}
        labels = nexus_words(self.text("taxlabels"))
        self.taxa = list(map(unquoted, islice(labels, MOST_TREE_NODES)))

    @property
    def taxa_by_number(self) -> dict[str, str]:
        """Rows and tips may go by these numbers, unless one is a taxon's name."""
        numbered = {str(number): name for number, name in enumerate(self.taxa, 1)}
        return numbered if numbered.keys().isdisjoint(self.taxa) else {}

    def text(self, keyword: str) -> str:
        return self.commands.get(keyword, [""])[-1]

    def matrix_lines(self) -> list[str]:
        text = self.text("matrix")
        check_limit(self.where, text.count("\n"), MOST_LINES, "lines")
        return [line for line in text.split("\n") if line.strip()]

    def count(self, key: str) -> int | None:
        return count_in(self.options.get(key, ""))

    def is_on(self, key: str, *, default: bool = False) -> bool:
        if key in self.options:
            return self.options[key].lower() not in ("no", "false")
        return default and f"no{key}" not in self.options

    def unsupported(self, option: str) -> InputError:
        return InputError(
            f"{self.where} uses the NEXUS option {option.upper()}, which phylostep does not read. "
            "Export the data without it."
        )


def tree_blocks(source: Source) -> list[NexusBlock]:
    """Every TREES block that has trees, each with the TAXA block before it."""
    blocks: list[list[Command]] = [[]]
    for command in _commands_of(source):
        if command[0] == "begin":
            blocks.append([])
        blocks[-1].append(command)
    taxa: list[Command] = []
    found = []
    for commands in blocks[1:]:
        name = commands[0][1].strip().lower()
        if name == "taxa":
            taxa = commands
        elif name == "trees" and any(keyword in TREE_COMMANDS for keyword, _ in commands):
            found.append(NexusBlock(source, "tree", taxa + commands))
    if found and re.search(UNFINISHED_TREE, source.text().rpartition(";")[2]):
        found[-1].notes = ("The file ends in the middle of a tree, which is left out.",)
    return found or [NexusBlock(source, "tree")]


def _commands_of(source: Source) -> Iterator[Command]:
    """Each command's keyword in lower case, and the rest of it. Only trees keep their comments."""
    text = re.sub(r"(?i)^\s*#nexus", "", source.text(), count=1)
    parts: list[str] = []
    start = at = depth = 0
    keyword = ""
    brackets, punctuation = re.compile(r"[\[\]]"), re.compile(PUNCTUATION)
    while match := (brackets if depth else punctuation).search(text, at):
        at = match.end()
        if not keyword and not depth:
            keyword = "".join(text[start : match.start()].split(maxsplit=1)[:1]).lower()
        if match[0] == "[":
            if not depth:
                parts.append(text[start : match.start()])
                start = match.start()
            depth += 1
            check_limit(source.name, depth, DEEPEST_COMMENT, "comments inside one another")
        elif match[0] == "]" and depth:
            depth -= 1
            if not depth:
                if keyword in TREE_COMMANDS:
                    parts.append(f" [{text[start + 1 : at - 1].translate(INNER_BRACKETS)}]")
                start = at
        elif match[0] == '"' and keyword in NAMING_COMMANDS:
            name = QUOTED_NAME.match(text, match.start())
            at = name.end() if name else at
        elif match[0] == ";":
            first, *rest = ("".join(parts) + text[start : at - 1]).split(maxsplit=1) or [""]
            yield first.lower(), "".join(rest)
            parts, start, keyword = [], at, ""


def unquoted(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return word[1:-1].replace(word[0] * 2, word[0]) if is_quoted else word


def nexus_words(text: str) -> Iterator[str]:
    if any(mark in text for mark in "'\"({"):
        return (word[0] for word in re.finditer(WORD, text))
    return words_of(text) if len(text) > LONGEST_SETTINGS else iter(text.split())


def _check_claims(source: Source) -> None:
    """The sizes that the first lines announce, before the rest is read."""
    start = re.sub(r"\[[^\[\]]*\]", "", " ".join(source.head).lower())
    claims = dict(re.findall(r"\b(ntax|nchar)\s*=\s*(\d{1,12})", start))
    taxa, sites = (int(claims.get(key, 0)) for key in ("ntax", "nchar"))
    check_shape(source.name, taxa, sites, taxa * sites)
