"""Sequences as people type them: a name and its letters on each line."""

import re
from collections import Counter
from collections.abc import Iterable

HEADING = r"(?i)sequences?|seq|alignment|characters|states|sites|(1[,;\t])?2[,;\t]3([,;\t]\d+)++"
IN_CELLS = r"[-?A-Za-z](?:[,;\t][-?A-Za-z])++"
# Anything in upper case, or bases in lower case with at most one ambiguity code to a word.
ALPHABETS = ("[-?.~*A-Z]*", "[-?.~acgtun]*+[a-z]?[-?.~acgtun]*")
ROW_OF_NUMBERS = r"(?:[,;\t] *[\d.]+){3}"
MOST_HEADING_LINES = 5


def named_sequences(lines: Iterable[str]) -> list[tuple[str, str]]:
    """Each line's name and what follows it, below the heading if there is one."""
    pairs = []
    for line in filter(None, (line.strip(" \t,;") for line in lines)):
        cut = re.match(r'"([^"]+)"|([^,;:\t]+?)(?=[,;:\t]|  )|\S+', line)
        name, end = (cut[1] or cut[0], cut.end()) if cut else ("", 0)
        row = line[end:].strip(' \t,;:"')
        pairs.append((name.strip(), row[::2] if re.fullmatch(IN_CELLS, row) else row))
    top = pairs[:MOST_HEADING_LINES]
    headings = [at for at, (_, row) in enumerate(top, 1) if re.fullmatch(HEADING, row)]
    pairs = pairs[max(headings, default=0) :]
    if (
        len(pairs) > 2
        and pairs[0][1].istitle()
        and not re.search(r"[,;\t]", pairs[0][1])
        and all(row.isupper() for _, row in pairs[1:])
    ):
        pairs = pairs[1:]
    return _with_whole_names(pairs)


def _with_whole_names(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """In "Bos taurus ACGT", a word that is written unlike the sequences is part of the name."""
    ends = [row.rpartition(" ")[2] for _, row in pairs]
    alphabets = map(re.compile, ALPHABETS)
    alphabet = next((each for each in alphabets if all(map(each.fullmatch, ends))), None)
    if alphabet is None:
        return pairs
    whole = []
    for name, row in pairs:
        words = row.split(" ")
        unlike = [at for at, word in enumerate(words, 1) if not alphabet.fullmatch(word)]
        more = max(unlike, default=0)
        whole.append((" ".join([name, *words[:more]]), " ".join(words[more:])))
    return whole


def are_named_sequences(lines: list[str]) -> bool:
    """Letters in every row, or digits without spaces, which no table of distances has."""
    if len(lines) > MOST_HEADING_LINES and re.search(ROW_OF_NUMBERS, lines[-1][:200]):
        return False
    rows = [row for _, row in named_sequences(line[:200] for line in lines)]
    if _are_states(rows):
        return False
    if all(re.fullmatch(r"[-?.*~ ]*[A-Za-z][-A-Za-z?.*~ ]*|\.{2,}", row) for row in rows):
        return len(rows) > 1
    return len(rows) > 1 and all(re.fullmatch(r"[-\d?(){}]{2,}", row) for row in rows)


def _are_states(rows: list[str]) -> bool:
    """Letters such as Y and N alone, or words such as "red" that come again and again."""
    letters = {*"".join(rows[1:]).upper()} - {*" -?"}
    if letters in ({*"YN"}, {*"TF"}, {*"PA"}, {*"XO"}):
        return True
    words = " ".join(rows).split()
    recurring = [word for word, count in Counter(words).items() if count > 1]
    if {word.lower() for word in recurring} & {"yes", "present", "absent", "true", "false"}:
        return True
    are_english = (word[1:].islower() and word.strip("-?.~acgtun") for word in recurring)
    return any(are_english) and len(set(map(len, rows))) > 1
