"""TNT's matrices (`xread`, with what `nstates`, `ccode` and `cnames` say) and trees (`tread`)."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from string import ascii_uppercase, digits

import numpy as np

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.data.names import fitting, name_key
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.formats.assumptions import ORDERED, UNORDERED, Assumptions, cannot_honor
from phylostep.formats.interleaved import wrapped
from phylostep.formats.limits import check_shape
from phylostep.formats.names import check_names
from phylostep.formats.separators import words_of
from phylostep.formats.sequences import Sequences, check_announced, checked_alignment, count_sites
from phylostep.formats.sources import Source
from phylostep.formats.tree_nodes import Nodes

COMMAND = r"(?i)\s*+([xt]read\s*+'[^']*+'|[a-z]*+)([^;]*+)(?:;|\Z)"
KINDS: dict[str, Kind] = {"num": "morphology", "dna": "dna", "pro": "protein"}
# Each command's name, the fewest of its letters that TNT takes, what makes it count, and its sense.
REFUSED = [
    ("piwe", 2, "[=&]", "implied weights"),
    ("taxcode", 4, "-", "only some taxa"),
    ("constrain", 3, "=", "constraints"),
    ("xinact", 2, "", "leaving out uninformative characters"),
    ("ancstates", 3, r"\d", "the ancestor’s states"),
]
TREE_TOKEN = r"[()*]|=[^\s(),*]*|[^\s(),=*]+"
NUMBERED = r"[0-9]{1,9}"


def _is(word: str, command: str, fewest: int) -> bool:
    return len(word) >= fewest and command.startswith(word)


def _commands(source: Source) -> Iterator[tuple[str, str]]:
    text = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", " ", source.text())
    for command in re.finditer(COMMAND, text):
        word = command[1].partition("'")[0].strip().lower()
        if _is(word, "procedure", 1) and command[2].strip() == "/":
            return
        yield word, command[2]


def tnt_sequences(source: Source) -> Sequences:
    where, commands = source.name, list(_commands(source))
    matrices = [text for word, text in commands if word == "xread"]
    if len(matrices) != 1:
        raise InputError(f"{where} has {len(matrices)} xread commands. Keep one to a file.")
    states = " ".join(text for word, text in commands if _is(word, "nstates", 2))
    found = _matrix(where, matrices[0], states.lower())
    said = Assumptions(found)
    is_sankoff = np.zeros(said.size, dtype=bool)
    for word, text in commands:
        for command, fewest, sign, sense in REFUSED:
            if _is(word, command, fewest) and re.search(sign, text):
                raise cannot_honor(where, f"{sense} ({command})")
        if _is(word, "ccode", 2):
            _ccode(said, is_sankoff, text)
        elif (not word or _is(word, "cnames", 2)) and (entry := re.match(r"[\s+]*{\s*(\d+)", text)):
            site = _scope(said, entry[1]).start
            names = [name.replace("_", " ").strip() for name in text[entry.end() :].split()]
            said.names[site], *said.state_names[site] = names or [""]
    said.types[is_sankoff] = "Sankoff"
    found = said.applied(digits + ascii_uppercase)
    counting = "Characters are numbered from 1 here, and from 0 in TNT."
    return replace(found, notes=(*found.notes, counting)) if found.characters else found


def _matrix(where: str, text: str, states: str) -> Sequences:
    if not (sizes := re.match(r"\s*(\d{1,12})\s+(\d{1,12})\s", text)):
        raise InputError(f"{where}: xread needs the number of characters, and then that of taxa.")
    sites, taxa = int(sizes[1]), int(sizes[2])
    check_shape(where, taxa, sites, taxa * sites)
    first, *parts = re.split(r"(?m)^[ \t]*&[ \t]*(?:\[([^\[\]]*)\])?", text[sizes.end() :])
    blocks = list(zip(parts[::2], parts[1::2], strict=True))
    blocks = [(None, first), *blocks] if first.strip() or not blocks else blocks
    declared = [f"{own or ''} {states}".lower() for own, _ in blocks]
    kinds = {(re.findall(r"\b(num|dna|pro|cont|land)", each) or ["num"])[0] for each in declared}
    if len(kinds) > 1 or not kinds <= KINDS.keys():
        what = "continuous characters" if kinds - KINDS.keys() else "several kinds of data at once"
        raise cannot_honor(where, what, "Keep only blocks of one discrete kind")
    bodies = [re.sub(r"\[([^\[\]]*)\]", _polymorphic, body) for _, body in blocks]
    names, rows = _joined(where, bodies) if parts else wrapped(words_of(bodies[0]), sites)
    found = Sequences(where, names, rows, KINDS[kinds.pop()])
    check_announced(found, taxa, sites)
    if found.kind != "morphology" and any("-" in row for row in rows):
        if any(re.search(r"\bgaps", each) for each in declared):
            raise cannot_honor(where, "gaps as a state of their own", 'Write "nogaps"')
        if not all("nogaps" in each for each in declared):
            note = "A gap is read as an unknown state, as TNT reads it with “nstates nogaps”."
            return replace(found, notes=(note,))
    return found


def _polymorphic(cell: re.Match[str]) -> str:
    return f"({''.join(cell[1].split())})"


def _joined(where: str, blocks: list[str]) -> tuple[list[str], list[str]]:
    """A taxon that a block leaves out has unknown states there."""
    rows: dict[str, str] = {}
    done = 0
    for block in blocks:
        lines = [line.split() for line in block.split("\n") if line.strip()]
        names, known = [line[0] for line in lines], list(rows)
        check_names(where, names, "row")
        # A new name may be a new taxon, so a part of a name is not enough.
        fits = fitting(names, known)
        pieces = {}
        for name, *words in lines:
            same = [known[at] for at in fits[name] if name_key(known[at]) == name_key(name)]
            pieces[same[0] if len(same) == 1 and same[0] not in names else name] = "".join(words)
        width = count_sites("".join(lines[0][1:])) if lines else 0
        taxa = len(rows.keys() | pieces.keys())
        check_shape(where, taxa, done + width, taxa * (done + width))
        for name in {**rows, **pieces}:
            rows[name] = rows.get(name, "?" * done) + pieces.get(name, "?" * width)
        done += width
    return list(rows), list(rows.values())


def _scope(said: Assumptions, text: str) -> slice:
    """Such as "3", "3.7", "3." or "." for all."""
    if ends := re.fullmatch(r"(\d{0,9})(\.?)(\d{0,9})", text):
        first = int(ends[1] or 0)
        last = int(ends[3] or said.size - 1) if ends[2] else first
        if first <= last < said.size:
            return slice(first, last + 1)
    raise InputError(
        f'{said.where}: "{text[:20]}" in ccode or cnames is not one of the characters, which TNT '
        f"numbers from 0 to {said.size - 1}. Correct it."
    )


def _ccode(said: Assumptions, is_sankoff: np.ndarray, text: str) -> None:
    """Each sign holds for all the characters after it, until a * clears the signs."""
    signs = {
        **{"+": (said.types, ORDERED), "-": (said.types, UNORDERED)},
        **{"[": (said.excluded, False), "]": (said.excluded, True)},
        **{"(": (is_sankoff, True), ")": (is_sankoff, False)},
    }
    held: list[tuple[np.ndarray, object]] = []
    for word in re.findall(r"[/=]\s*\d+(?:\.\d+)?|[\w.]+|\S", text):
        if word in signs:
            held = [each for each in held if each[0] is not signs[word][0]] + [signs[word]]
        elif word[0] == "/":
            held = [each for each in held if each[0] is not said.weights]
            held.append((said.weights, said.weight(word[1:].strip())))
        elif word == "*":
            held = []
        elif word[0] == "=":
            if word[1:].strip("0 "):
                raise cannot_honor(said.where, f"extra steps (ccode {word})")
        else:
            scope = _scope(said, word)
            for values, value in held:
                values[scope] = value


def tnt_trees(source: Source) -> Iterator[Nodes]:
    """Brackets without commas, and a * between trees. A tag, as in (a b)=97, becomes a label."""
    text = "*".join(text for word, text in _commands(source) if word == "tread")
    nodes, node, closed, number = Nodes(source.name), NO_PARENT, None, 1
    for match in re.finditer(TREE_TOKEN, text + "*"):
        token = match[0]
        if token[0] == "=":
            if closed is not None:
                nodes.labels[closed] = token[1:].rstrip("/")
        elif token == "(":
            if node == NO_PARENT and nodes.parents:
                yield replace(nodes, is_last=False)
                nodes, number = Nodes(source.name), number + 1
            node, closed = nodes.add(node), None
        elif token == "*":
            if node != NO_PARENT:
                raise InputError(
                    f'{source.name}: tree {number} ends with a "(" still open. Add the missing ")".'
                )
        elif node == NO_PARENT:
            raise InputError(
                f'{source.name}: "{token[:40]}" is outside all the brackets of tree {number}. '
                "Check that they match."
            )
        elif token == ")":
            node, closed = nodes.parents[node], node
        else:
            nodes.add(node, token)
            closed = None
    if nodes.parents:
        yield nodes


def tnt_namer(source: Source, given: Sequence[str] | None) -> Callable[[Tree], Tree]:
    """TNT numbers taxa from 0 in the order of their matrix: the file's own, or else `given`."""
    commands = list(_commands(source))
    has_tags = any(word == "ttags" and "+" in text for word, text in commands)
    about_tags = ("The file's ttags commands are left out.",) if has_tags else ()

    @cache
    def taxa_and_notes() -> tuple[Sequence[str], list[str]]:
        if any(word == "xread" for word, _ in commands):
            return checked_alignment(tnt_sequences(source)).labels, []
        if given is None:
            raise InputError(
                f"{source.name} numbers its taxa and does not name them. Give the matrix that TNT "
                'used, as in read_tree(file, taxa="matrix.tnt"), or save the trees again after '
                'TNT\'s command "taxname=;".'
            )
        note = 'The tree\'s numbers are taken as places among the taxa: 0 is "{}".'
        return given, list(map(note.format, given[:1]))

    def named(tree: Tree) -> Tree:
        numbers = {label: int(label) for label in tree.labels if re.fullmatch(NUMBERED, label)}
        taxa, notes = taxa_and_notes() if numbers else ((), [])
        if (highest := max(numbers.values(), default=-1)) >= len(taxa):
            raise InputError(
                f"{source.name} has a taxon {highest}, but there are only {len(taxa):,} taxa, which"
                " TNT numbers from 0. Give the matrix that the trees were found for."
            )
        labels = tuple(taxa[numbers[label]] if label in numbers else label for label in tree.labels)
        return replace(tree, labels=labels, notes=(*tree.notes, *about_tags, *notes))

    return named
