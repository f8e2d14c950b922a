"""A NEXUS file's labels for its characters, and the types, weights and exclusions in force."""

import re
from collections.abc import Iterator

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.exact import Indices
from phylostep.formats.assumptions import ORDERED, UNORDERED, Assumptions, cannot_honor
from phylostep.formats.nexus_blocks import QUOTED, NexusBlock, unquoted
from phylostep.formats.sequences import Sequences

LABEL = rf"""{QUOTED}|"[^"]*"|[,/]|[^\s,/]+"""
NAME = rf"""{QUOTED}|"[^"]*"|[^\s,:=()*\\-]+"""
SPAN = rf"({NAME})(?:\s*-\s*({NAME}))?(?:\s*\\\s*([1-9]\d{{0,8}}))?|[^\s,]"
DEFINITION = rf"""(?s)\s*(\*?)\s*({QUOTED}|[^=(]*+)\s*(?:\(((?:{QUOTED}|[^)])*+)\))?\s*=(.*)"""
SETTING = rf"\b(\w++)\s*=\s*({QUOTED}|[^\s)]+)"
TYPES = {"ord": ORDERED, "ordered": ORDERED, "unord": UNORDERED, "unordered": UNORDERED}
# The one value of each option that agrees with how phylostep counts.
ONLY = {"gapmode": "missing", "polytcount": "minsteps", "mstaxa": "uncertain", "goloboff": "no"}
SCRIPTED = ("ctype", "weights", "wts", "exclude", "include", "assume", "delete", "pset", *TYPES)
ANALYSES = ("hs", "bandb", "alltrees", "pscore", "lscore", "boot", "jack", "nj", "upgma", "mcmc")
# Most files have no other commands, and a long one is spared a table of its sites.
SILENT = ("dimensions", "format", "taxlabels", "charset", "charpartition", "end", "endblock")
ENFORCED = r"(?i)\benforce\b(?!\s*=\s*no)"
DEEPEST_SET = 50


def _label(word: str) -> str:
    return unquoted(word).strip() if word[0] in "'\"" else word.replace("_", " ").strip()


def _key(word: str) -> str:
    return unquoted(word.strip()).replace("_", " ").casefold()


def _settings(text: str) -> dict[str, str]:
    return {name.lower(): _key(value) for name, value in re.findall(SETTING, text)}


def with_assumptions(found: Sequences, block: NexusBlock) -> Sequences:
    commands = list(_commands_about(block))
    if all(keyword in SILENT for keyword, _ in commands):
        return found
    reader = _Reader(found)
    reader.read_labels(block)
    has_run = False
    for keyword, text in commands:
        if not has_run and keyword.startswith(ANALYSES) and re.search(ENFORCED, text):
            raise cannot_honor(found.where, "constraints (ENFORCE)")
        has_run = has_run or keyword.startswith(ANALYSES)
        if has_run and keyword in SCRIPTED:
            reader.notes = ["The file runs several analyses. These are the first one’s settings."]
        else:
            reader.obey(keyword, text)
    reader.types[reader.types == ""] = reader.default_type
    for text in block.commands.get("eliminate", []):
        reader.excluded[reader.sites(text)] = True
    symbols = "".join(block.options.get("symbols", "").split())
    return reader.applied(re.sub(r"(\w)~(\w)", _spelled_out, symbols))


def _spelled_out(span: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(span[1]), ord(span[2]) + 1)))


def _commands_about(block: NexusBlock) -> Iterator[tuple[str, str]]:
    """Those for the first matrix. A command is for the latest, unless it or its block says."""
    matrices, title, linked = 0, "", ""
    for name, keyword, text in block.script:
        is_matrix = name in ("data", "characters")
        if keyword == "begin":
            matrices, linked = matrices + is_matrix, ""
        elif keyword == "title" and is_matrix and matrices == 1:
            title = _key(text)
        elif keyword == "link":
            linked = _settings(text).get("characters", linked)
        elif is_matrix or name in ("sets", "assumptions", "paup", "mrbayes"):
            parts = re.match(DEFINITION, text)
            about = _settings(parts[3] or "" if parts else "").get("characters", linked)
            if matrices <= 1 or (about and about == title):
                yield _in_full(keyword), text


def _in_full(keyword: str) -> str:
    """PAUP* and MrBayes take the beginning of a command for all of it."""
    fits = (each for each in SCRIPTED if len(keyword) > 2 and each.startswith(keyword))
    return next(fits, keyword)


class _Reader(Assumptions):
    def __init__(self, found: Sequences) -> None:
        super().__init__(found)
        self.types[:] = ""
        self.default_type = UNORDERED
        # By command and name: whether it is a VECTOR, and its text. One never used may be faulty.
        self.defined: dict[tuple[str, str], tuple[bool, str]] = {}
        self._sets: dict[str, Indices] = {}

    def _fault(self, what: str) -> InputError:
        return InputError(f"{self.where}: {what}. Correct or remove that command.")

    def read_labels(self, block: NexusBlock) -> None:
        words = re.findall(rf"""{QUOTED}|"[^"]*"|\S+""", block.text("charlabels"))
        if len(words) > self.size:
            raise self._fault(f"CHARLABELS has {len(words)} names for {self.size} characters")
        self.names = dict(enumerate(map(_label, words)))
        for keyword in ("statelabels", "charstatelabels"):
            entries: list[list[str]] = [[]]
            for word in re.findall(LABEL, ",".join(block.commands.get(keyword, []))):
                if word == ",":
                    entries.append([])
                else:
                    entries[-1].append(word)
            for number, *words in filter(None, entries):
                if not number.isdecimal():
                    raise self._fault(f'{keyword.upper()} has "{number}" where a number should be')
                site = self._site(number)
                if keyword == "charstatelabels":
                    slash = words.index("/") if "/" in words else len(words)
                    name, words = " ".join(map(_label, words[:slash])), words[slash + 1 :]
                    self.names[site] = name or self.names.get(site, "")
                self.state_names[site] = [_label(word) for word in words if word != "/"]

    def obey(self, keyword: str, text: str) -> None:
        if keyword in ("charset", "typeset", "wtset", "exset", "ancstates"):
            if not (parts := re.match(DEFINITION, text)):
                raise self._fault(f"a {keyword.upper()} has no equals sign")
            name = _key(parts[2])
            self.defined[keyword, name] = "vector" in (parts[3] or "").lower().split(), parts[4]
            self._sets.pop(name, None)
            if parts[1]:
                self._assume(keyword, name)
        elif keyword == "assume":
            for command, name in _settings(text).items():
                self._assume(command, name)
        elif keyword in ("options", "pset"):
            settings = _settings(text)
            if default := settings.get("deftype"):
                self.default_type = TYPES.get(default, default)
            for option, value in settings.items():
                if not ONLY.get(option, value).startswith(value):
                    raise cannot_honor(self.where, f"{option}={value}".upper())
        elif keyword in ("exclude", "include"):
            sites, _, option = text.partition("/")
            if "only" in option.lower():
                self.excluded[:] = keyword == "include"
            self.excluded[self.sites(sites)] = keyword == "exclude"
        elif keyword in ("ctype", "weights", "wts"):
            self._give(keyword == "ctype", False, text)
        elif keyword in TYPES:
            self.types[self.sites(text)] = TYPES[keyword]
        elif keyword == "delete" or (keyword == "taxset" and text.lstrip().startswith("*")):
            remedy = "Remove that command, and those taxa too"
            raise cannot_honor(self.where, f"only some taxa ({keyword.upper()})", remedy)

    def _assume(self, keyword: str, name: str) -> None:
        if (keyword, name) not in self.defined:
            raise self._fault(f'there is no {keyword.upper()} "{name}"')
        is_vector, text = self.defined[keyword, name]
        if keyword == "exset":
            self.excluded[:] = False
            self.excluded[self._members(is_vector, text)] = True
        elif keyword == "typeset":
            self.types[:] = ""
            self._give(True, is_vector, text)
        elif keyword == "wtset":
            self.weights[:] = 1
            self._give(False, is_vector, text)
        elif keyword == "ancstates" and re.search(r"[^?\s]\s*:" if ":" in text else r"\w", text):
            raise cannot_honor(self.where, "the ancestor’s states (ANCSTATES)", "Remove its *")

    def _give(self, are_types: bool, is_vector: bool, text: str) -> None:
        """From "ord: 1-3, unord: 4", or from a value for each character."""
        given: list[tuple[str, Indices | int]]
        if is_vector:
            given = [(value, site) for site, value in enumerate(self._vector(text))]
        else:
            before, *parts = re.split(rf"(?<![^\s,])({QUOTED}|[^\s,:]++)\s*:", text)
            if before.strip():
                raise self._fault(
                    f'"{before.strip()[:20]}" needs a colon, as in "ord: 1" or "2: 1"'
                )
            given = list(zip(parts[::2], map(self.sites, parts[1::2]), strict=True))
        for value, sites in given:
            if are_types:
                self.types[sites] = TYPES.get(_key(value), unquoted(value))
            else:
                self.weights[sites] = self.weight(value)

    def _vector(self, text: str) -> list[str]:
        words = text.split()
        values = words if len(words) == self.size else list("".join(words))
        if len(values) != self.size:
            raise self._fault(f"a VECTOR needs a value for each of the {self.size} characters")
        return values

    def _members(self, is_vector: bool, text: str, depth: int = 0) -> Indices:
        if is_vector:
            return np.flatnonzero(np.array(self._vector(text)) != "0")
        return self.sites(text, depth)

    def sites(self, text: str, depth: int = 0) -> Indices:
        r"""Those of a list such as "1 4-9 10-.\3 wings"."""
        chosen = np.zeros(self.size, dtype=bool)
        for span in re.finditer(SPAN, text):
            first, last, stride = span[1] or span[0], span[2], int(span[3] or 1)
            if ("charset", name := _key(span[0])) in self.defined and not name.isdecimal():
                if depth > DEEPEST_SET:
                    raise self._fault(f'the CHARSET "{name}" is made of itself')
                if name not in self._sets:
                    self._sets[name] = self._members(*self.defined["charset", name], depth + 1)
                chosen[self._sets[name]] = True
            elif _key(first) == "all" and not last:
                chosen[::stride] = True
            elif (start := self._site(first)) <= (end := self._site(last or first)):
                chosen[start : end + 1 : stride] = True
            else:
                raise self._fault(f'the range "{span[0]}" runs backwards')
        return np.flatnonzero(chosen)

    def _site(self, word: str) -> int:
        if word == "." or (word.isdecimal() and 1 <= float(word) <= self.size):
            return self.size - 1 if word == "." else int(float(word)) - 1
        named = [site for site, name in self.names.items() if _key(name) == _key(word)]
        if len(named) != 1:
            raise self._fault(
                f'"{word[:40]}" is neither one of the {self.size:,} characters nor a CHARSET'
            )
        return named[0]
