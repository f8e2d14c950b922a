"""Workbooks are stripped of their stored values, and LibreOffice works them out again."""

import shutil
import subprocess

import numpy as np
import openpyxl
import pytest

import phylostep as ps

METHODS = {
    "nj": ps.neighbor_joining,
    "nj-q": lambda matrix: ps.neighbor_joining(matrix, notation="Q"),
    "nj-clamped": lambda matrix: ps.neighbor_joining(matrix, clamp_negative=True),
    "bionj": ps.bionj,
    "bionj-clamped": lambda matrix: ps.bionj(matrix, clamp_negative=True),
    "upgma": ps.upgma,
    "wpgma": ps.wpgma,
    "single": ps.single_linkage,
    "complete": ps.complete_linkage,
}
LABELS = ["=1+1", "@SUM(A1)", "007", "-x", "{=A1}", "http://a", "*"]


def random_matrix(seed, largest=40, taxa=7):
    upper = np.triu(np.random.default_rng(seed).integers(1, largest, (taxa, taxa)), 1)
    return ps.read_matrix(upper + upper.T, labels=LABELS[:taxa])


def twins():
    values = random_matrix(5).values.copy()
    values[1], values[:, 1] = values[0], values[:, 0]
    values[:2, :2] = 0
    return ps.read_matrix(values, labels=LABELS)


# Each workbook is made for the first matrix, and then given the others. Small numbers tie often.
INPUTS = {
    "same": random_matrix(0),
    "other": random_matrix(1),
    "ties": random_matrix(2, 4),
    "twins": twins(),
}
CASES = [(method, name) for method in METHODS for name in INPUTS]


def first_row(sheet, label):
    return next(cell.row for cell in sheet["B"] if cell.value == label)


def branches_in(path):
    sheet = openpyxl.load_workbook(path, data_only=True).active
    rows = sheet.iter_rows(first_row(sheet, "branch from") + 1, None, 2, 4, values_only=True)
    return {frozenset((child, parent)): length for child, parent, length in rows}


def branches_of(run):
    tree, names = run.steps.tree, run.steps.names
    return {
        frozenset((names[node], names[parent])): float(tree.lengths[node])
        for node, parent in enumerate(tree.parents[:-1])
    }


def chosen():
    run = ps.neighbor_joining(INPUTS["same"])
    run.go_to(3)
    return run.choose("007", "*")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed: apt-get install libreoffice-calc")
    folder = tmp_path_factory.mktemp("workbooks")
    (folder / "edited").mkdir()
    for method, run in {**METHODS, "chosen": lambda _: chosen()}.items():
        run(INPUTS["same"]).save(folder / f"{method}.xlsx")
        book = openpyxl.load_workbook(folder / f"{method}.xlsx")
        top = first_row(book.active, "Distances") + 2
        for name, matrix in INPUTS.items():
            for a, b in zip(*np.triu_indices(len(matrix), 1), strict=True):
                book.active.cell(top + a, 3 + b).value = matrix.values[a, b]
            book.save(folder / "edited" / f"{method}-{name}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder]
    subprocess.run([*command, *(folder / "edited").iterdir()], check=True, capture_output=True)
    return folder


@pytest.mark.parametrize(("method", "name"), CASES)
def test_recalculating_gives_the_tree_of_whatever_is_typed_in(folder, method, name):
    expected = branches_of(METHODS[method](INPUTS[name]))
    assert branches_in(folder / f"{method}-{name}.xlsx") == pytest.approx(expected)


@pytest.mark.parametrize("method", [*METHODS, "chosen"])
def test_every_stored_value_is_what_its_formula_gives(folder, method):
    stored, worked = (
        [
            cell
            for row in openpyxl.load_workbook(folder / name, data_only=True).active.values
            for cell in row
            if cell is not None
        ]
        for name in (f"{method}.xlsx", f"{method}-same.xlsx")
    )
    assert worked == pytest.approx(stored)


def test_a_chosen_pair_is_kept(folder):
    assert branches_of(chosen()) != branches_of(ps.neighbor_joining(INPUTS["same"]))
    assert branches_in(folder / "chosen-same.xlsx") == pytest.approx(branches_of(chosen()))


def test_labels_stay_text_and_formulas_are_plain(tmp_path):
    ps.neighbor_joining(INPUTS["same"]).save(tmp_path / "run.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "run.xlsx").active
    top = first_row(sheet, "Distances") + 2
    names = [sheet.cell(top + at, 2) for at in range(len(LABELS))]
    assert [(c.value, c.data_type, c.hyperlink) for c in names] == [(n, "s", None) for n in LABELS]
    assert sheet.cell(top, 10).value == f"=SUM(C{top}:I{top})/(C{top + 7}-2)"
    adjusted = sheet.cell(first_row(sheet, "Adjusted distances") + 2, 4)
    assert adjusted.value == f"=D{top}-(J{top}+J{top + 1})"


def test_what_has_no_workbook_is_refused(tmp_path):
    with pytest.raises(ps.InputError, match="from 3 to 50 taxa, and this run has 51"):
        ps.upgma(1 - np.eye(51)).save(tmp_path / "run.xlsx")
    with pytest.raises(ps.InputError, match="has no workbook"):
        ps.distances(ps.examples.lakshman_five_sequences).save(tmp_path / "run.xlsx")
    assert not list(tmp_path.iterdir())
