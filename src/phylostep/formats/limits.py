"""How much the readers take. Each limit is checked before the memory it guards is asked for."""

from phylostep.data.errors import InputError
from phylostep.data.matrix import MOST_TAXA as MOST_TAXA

MARGIN = 100
"""Rows and columns beyond MOST_TAXA that titles and names may take."""
MOST_COLUMNS = 2 * (MOST_TAXA + MARGIN)
"""Empty ones included."""
MOST_SITES = 5_000_000
MOST_ALIGNMENT_CELLS = 100_000_000
MOST_TREE_NODES = 200_000
MOST_TREES_READ = 100_000
MOST_NODES_OF_TREES = 5_000_000
MOST_MARKERS = 1_000
MOST_CALLS_OF_A_MARKER = 2_000
MOST_HAPLOTYPE_CELLS = 3_000_000
MOST_CHARACTER_CELLS = 5_000_000
MOST_TABLE_BYTES = 2_500_000_000
MOST_TEXT_BYTES = 200_000_000
MOST_WORKBOOK_BYTES = 100_000_000
MOST_SHEET_CELLS = 20_000_000
MOST_LINES = 2_500_000
LONGEST_LINE = 20_000_000


def check_limit(where: str, count: int, most: int, things: str) -> None:
    if count > most:
        raise InputError(
            f"{where} has more than {most:,} {things}, which is the most that phylostep reads. "
            "Use a part of the data."
        )


def check_shape(where: str, taxa: int, sites: int = 0, cells: int = 0) -> None:
    check_limit(where, taxa, MOST_TAXA, "taxa")
    check_limit(where, sites, MOST_SITES, "sites")
    check_limit(where, cells, MOST_ALIGNMENT_CELLS, "taxa × sites")
