"""The one rule for how a label is shown: its species in italics, and no more of it than is needed.

A label itself never changes. A database header is shown as its species, with a subspecies, strain
or accession where two would be alike. Any other label is shown whole. Latin is told from English
by its spelling, and where that leaves doubt, by the other labels.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_DESCRIPTION = 30
# These stand where a species is not known, and are not set in italics.
UNNAMED = ("sp", "spp", "cf", "aff")

HEADER = re.compile(
    r"(?P<accession>\w+\|\S+|[A-Z][A-Z_]{0,6}\d{5,}(?:\.\d+)?(?::c?\d+-\d+)?)[ _]+"
    r"(?:[A-Z_a-z]+:[ _])?(?P<description>[^\W\d_].*)"
)
BINOMIAL = re.compile(
    r"(?P<genus>[A-Z](?:[a-z]+|\.))[ _](?P<epithet>[a-z]{2,}(?:-[a-z]+)?)(?=[A-Z]?(?![^\W_]))"
    r"(?:[ _](?P<third>[a-z]{3,})(?![^\W_]))?"
)
# Where the headers of proteins name their organism.
ORGANISM = re.compile(r"\bOS=(.+)|\[(?:organism=)?([^][]+)\]$")
STRAIN = re.compile(r"[ _](?:isolate|strain|str\.|voucher|cultivar|breed|haplotype)[ _]([^\s,_]+)")

LATIN_GENUS = re.compile(r".*([aeos.x]|um|on|ur|er)|Pan")
LATIN_EPITHET = re.compile(r".*([aio]|[aeinouy]s|ps|um|[aeo]r|[aeiy]x|on|ae|a[lr]e|ense|stre)")
LATIN_SUBSPECIES = re.compile(r".*([ai]|[iu]s|um|ae|[ae]ns)")
ENGLISH_SPELLING = re.compile(r".*(w|ee|ck|sh|gh|oo[^a]).*|.*(ed|ing|ian|can|ern|ese|y)")
# Words of common names and of headers that could pass for Latin.
ENGLISH = re.compile(
    r"alpha|beta|gamma|delta|.*virus|phage|locus|gene|clone|isolate|sample|species|taxon|consensus"
    r"|bacterium|fungus|human|giant|great|lesser|little|common|domestic|house|sea|water|river"
    r"|mountain|snow|red|blue|white|cape|rhesus|mouse|horse|goose|turtle|snake|hare|whale|dragon|mole|vole|lion"
    r"|tiger|bear|boar|otter|fox|panda|spider|lobster|pine|maple|rose|male|female|one"
)


class ShownName(NamedTuple):
    species: str
    """To be set in italics. It is empty if the label names no species."""
    rest: str
    """What follows it upright, with any space between them."""

    @property
    def text(self) -> str:
        return self.species + self.rest


def shown_names(labels: Sequence[str]) -> list[ShownName]:
    """How to show each of these labels. Labels that differ are shown differently.

    >>> [name.text for name in shown_names(["XX_000001.1 Abies alba rbcL gene", "Tree shrew"])]
    ['Abies alba', 'Tree shrew']
    >>> shown_names(["Mus_musculus_2"])
    [ShownName(species='Mus musculus', rest=' 2')]
    """
    distinct = dict.fromkeys(labels)
    pairs = [pair for label in distinct if (pair := BINOMIAL.match(label))]
    among_latin = 2 * sum(_is_latin(pair, False) for pair in pairs) > len(pairs)
    ways = [[*_ways(label, among_latin), ShownName("", label)] for label in distinct]
    shown = dict(zip(distinct, told_apart(ways), strict=True))
    return [shown[label] for label in labels]


def told_apart(ways: list[list[ShownName]]) -> list[ShownName]:
    """From each list the first name that reads like no other's, or else its last."""
    while True:
        uses = Counter(each[0].text for each in ways)
        alike = [len(each) > 1 and uses[each[0].text] > 1 for each in ways]
        if not any(alike):
            return [each[0] for each in ways]
        ways = [each[1:] if moves else each for each, moves in zip(ways, alike, strict=True)]


def _ways(label: str, among_latin: bool) -> list[ShownName]:
    """The ways to show a label, shortest first."""
    if header := HEADER.fullmatch(label):
        return _ways_of_header(header["accession"], header["description"])
    pair = BINOMIAL.match(label)
    if not pair or not _is_latin(pair, among_latin):
        return []
    end = pair.end("third" if _has_subspecies(pair) else "epithet")
    if pair["epithet"] in UNNAMED:
        end = pair.end("genus")
    spaced = label.replace("_", " ")
    return [ShownName(spaced[:end], spaced[end:])]


def _ways_of_header(accession: str, description: str) -> list[ShownName]:
    if "|" in accession:
        accession = accession.rstrip("|").rpartition("|")[2]
    organism = ORGANISM.search(description)
    pair = BINOMIAL.match(organism[1] or organism[2] if organism else description)
    if not pair or not _is_latin(pair, among_latin=bool(organism)):
        opening = description.partition(",")[0]
        texts = [opening, accession] if len(opening) <= LONGEST_DESCRIPTION else [accession]
        return [ShownName("", text) for text in texts]
    species, rest = f"{pair['genus']} {pair['epithet']}", ""
    if pair["epithet"] in UNNAMED:
        species, rest = pair["genus"], " sp."
    fuller = f"{species} {pair['third']}" if _has_subspecies(pair) and not rest else species
    strain = STRAIN.search(description)
    return [
        ShownName(species, rest),
        ShownName(fuller, rest),
        ShownName(fuller, f"{rest} {strain[1] if strain else accession}"),
        ShownName(fuller, f"{rest} {accession}"),
    ]


def _is_latin(pair: re.Match[str], among_latin: bool) -> bool:
    genus, epithet = pair["genus"], pair["epithet"]
    if ENGLISH.fullmatch(genus.lower()) or ENGLISH.fullmatch(epithet):
        return False
    if epithet in (*UNNAMED, genus.lower()):
        return True
    if LATIN_GENUS.fullmatch(genus) and LATIN_EPITHET.fullmatch(epithet):
        return True
    return among_latin and not any(map(ENGLISH_SPELLING.fullmatch, (genus, epithet)))


def _has_subspecies(pair: re.Match[str]) -> bool:
    third = pair["third"] or ""
    if third == pair["epithet"]:
        return True
    return bool(LATIN_SUBSPECIES.fullmatch(third)) and not ENGLISH.fullmatch(third)
