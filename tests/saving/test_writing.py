"""A file is written whole or not at all, and over nobody's work."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import phylostep as ps
from phylostep.cli import main
from phylostep.exports.files import write_file, write_files
from phylostep.exports.site.writing import write_site

PACKAGE, TESTS = Path(ps.__file__).parent, Path(__file__).parents[1]
MEN = "ID,DYS19,DYS390\na,14,24\nb,14,23\nc,16,21\nd,17,21\n"
TABLE = ",A,B,C,D\nA,0,4,5,10\nB,4,0,7,12\nC,5,7,0,9\nD,10,12,9,0\n"
SUFFIXES = ["nwk", "csv", "html", "svg", "pdf", "xlsx"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refused(save, *arguments, because=""):
    before = contents()
    with pytest.raises(ps.InputError, match=f"{because}.*replace=True or --replace"):
        save(*arguments)
    assert contents() == before


def run_for(suffix, other=False):
    if suffix == "csv":
        return ps.ystr(MEN, "farthest-first", a=0.1 if other else 0.75)
    return (ps.upgma if other else ps.neighbor_joining)(TABLE)


@pytest.mark.parametrize("suffix", [*SUFFIXES, "json"])
def test_a_file_that_we_did_not_write_stays_unless_replaced(suffix):
    path = Path(f"mine.{suffix}")
    path.write_text("my own work")
    refused(run_for(suffix).save, path)
    run_for(suffix).save(path, replace=True)
    assert b"my own work" not in path.read_bytes()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_our_own_file_is_replaced_until_someone_changes_it(suffix):
    path = Path(f"out.{suffix}")
    run_for(suffix).save(path)
    first, run = path.read_bytes(), run_for(suffix, other=True)
    run.save(path)
    assert path.read_bytes() != first
    path.write_bytes(path.read_bytes() + b"a remark")
    refused(run.save, path, because="has been changed")


@pytest.mark.parametrize("suffix", [*SUFFIXES, "json"])
def test_the_same_thing_is_saved_again_even_on_another_machine(suffix, tmp_path, monkeypatch):
    run_for(suffix).save(f"out.{suffix}")
    before = contents()
    # There, not even a receipt can be kept.
    (tmp_path / "home").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home"))
    run_for(suffix).save(f"out.{suffix}")
    assert contents() == before


def test_a_workbook_does_not_depend_on_the_time():
    run_for("xlsx").save("out.xlsx")
    assert openpyxl.load_workbook("out.xlsx").properties.created.year == 1980


def test_a_run_is_not_saved_over_its_table_or_workbook():
    Path("men.csv").write_text(MEN)
    refused(ps.ystr("men.csv").save, "men.csv")
    ps.read_matrix(TABLE).to_pandas().to_excel("lab.xlsx")
    refused(ps.neighbor_joining("lab.xlsx").save, "lab.xlsx")


def test_a_run_is_not_saved_over_its_tree_though_we_wrote_that():
    ps.neighbor_joining(TABLE).save("tree.nwk")
    sequences = {"A": "AG", "B": "AT", "C": "CG", "D": "CT"}
    for run in (ps.root("tree.nwk", "D"), ps.fitch("tree.nwk", sequences)):
        refused(run.save, "tree.nwk", because="this run's input")
    for outgroup in "CD":
        ps.root("tree.nwk", outgroup).save("rooted.nwk")
    assert Path("rooted.nwk").read_text() == "(((A:1,B:3):2,C:2):3.5,D:3.5);\n"


def test_a_saved_run_stays_if_its_settings_or_choices_differ():
    data = ps.examples.lakshman_five_sequences
    for _ in range(2):
        ps.bootstrap(data, 10).save("bootstrap.json")
    refused(ps.bootstrap(data, 20).save, "bootstrap.json", because="replicates")
    refused(ps.bootstrap(data, 10, seed=1).save, "bootstrap.json", because="seed")
    ps.neighbor_joining(TABLE).choose("A", "D").save("run.json")
    refused(ps.neighbor_joining(TABLE).save, "run.json", because="joins")
    ps.neighbor_joining(TABLE, notation="Q").choose("A", "D").save("run.json")


def test_a_run_saves_over_itself_after_a_slider_is_moved():
    run = ps.ystr(MEN, "farthest-first")
    run.save("run.json")
    run.set(a=0.1)
    run.save("run.json")
    assert ps.load("run.json").settings == {"a": 0.1}


def test_progress_is_saved_only_over_an_earlier_stage_of_itself():
    tutor = ps.practice("nj", taxa=4)
    tutor.save("progress.json")
    tutor.answer(tutor.question.quantity.value)
    tutor.save("progress.json")
    for other in (ps.practice("nj", taxa=4, seed=1), ps.practice("upgma", taxa=4)):
        refused(other.save, "progress.json", because="another exercise")
    afresh = ps.practice("nj", taxa=4)
    refused(afresh.save, "progress.json", because="holds answers")
    afresh.restore("progress.json")
    afresh.hint()
    afresh.save("progress.json")


def test_a_students_homework_page_is_not_saved_over():
    ps.problem_set("nj", taxa=4, students=["ana"], seed=1).save("week", "html")
    (page,) = Path("week/students").iterdir()
    refused(ps.neighbor_joining(TABLE).save, page)
    refused(ps.practice("nj", taxa=4).save, page)


def test_a_site_that_was_changed_by_hand_stays():
    write_site({"site.css": b"ours"}, Path("site"))
    Path("site/site.css").write_text("my colours")
    refused(write_site, {"site.css": b"ours"}, Path("site"), because="site.css has been changed")
    write_site({"site.css": b"ours"}, Path("site"), replace=True)
    assert Path("site/site.css").read_text() == "ours"


def test_the_command_keeps_its_input_and_other_work(capsys):
    Path("men.csv").write_text(MEN)
    Path("mine.nwk").write_text("(a,b);")
    before = contents()
    for options, cause in [
        ("--clusters men.csv", "is the input"),
        ("-o ../work/men.csv", "is the input"),
        ("-o mine.nwk", "--replace"),
        ("--clusters out.csv -o out.csv", "its own file"),
    ]:
        assert main(["ystr", "men.csv", *options.split()]) == 1
        assert cause in capsys.readouterr().err
        assert contents() == before
    assert main(["ystr", "men.csv", "-o", "mine.nwk", "--replace"]) == 0
    assert Path("mine.nwk").read_text() != "(a,b);"


def test_the_command_saves_over_its_own_tree():
    Path("d.csv").write_text(TABLE)
    assert main(["nj", "d.csv", "-o", "tree.nwk"]) == 0
    assert main(["nj", "d.csv", "-o", "tree.nwk", "--outgroup", "D"]) == 0
    assert Path("tree.nwk").read_text() == "(((A:1,B:3):2,C:2):3.5,D:3.5);\n"


def test_permissions_are_kept_and_links_are_followed():
    real, link, plain = Path("real.csv"), Path("link.csv"), Path("plain.csv")
    plain.touch()
    write_file(real, b"one")
    assert real.stat().st_mode == plain.stat().st_mode
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, b"two")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"two", 0o640)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to any file")
def test_a_read_only_file_stays():
    write_file(path := Path("final.csv"), b"one")
    path.chmod(0o444)
    with pytest.raises(ps.InputError, match="read-only"):
        write_file(path, b"two", replace=True)
    assert path.read_bytes() == b"one"


def test_a_folder_in_the_way_stays():
    Path("out.nwk").mkdir()
    with pytest.raises(ps.InputError, match="not a file"):
        ps.upgma(TABLE).save("out.nwk", replace=True)
    assert contents() == {Path("out.nwk"): False}


def test_a_group_is_undone_if_one_file_is_locked(monkeypatch):
    write_files((Path(name), b"old") for name in ("first", "gone", "locked"))
    before, rename = contents(), Path.rename

    def as_on_windows(path, target):
        if path.name == "locked":
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    files = {"first": b"new", "gone": None, "deep/down/added": b"new", "locked": b"new"}
    with pytest.raises(ps.InputError, match=r"locked could not be saved.*another program"):
        write_files(((Path(name), each) for name, each in files.items()), replace=True)
    assert contents() == before


def test_an_interrupted_group_leaves_nothing():
    def files():
        yield Path("folder/first"), b"new"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_files(files())
    assert contents() == {}


def test_a_full_disk_harms_nothing_under_any_kind_of_save():
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (PACKAGE.parent, TESTS)))}
    command = [sys.executable, "-B", "-m", "saving.full_disk"]
    done = subprocess.run(command, env=os.environ | paths, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(results) == 19
    assert [kind for kind, is_told, _ in results if not is_told] == []
    assert [kind for kind, _, is_intact in results if not is_intact] == []


CHANGE_THE_DISK = {
    *("write_bytes", "write_text", "touch", "mkdir", "makedirs", "unlink", "rmdir", "rmtree"),
    *("rename", "os.replace", "os.remove", "os.open", "shutil.move", "shutil.copy", "copy2"),
    *("copyfile", "copytree", "symlink_to", "extractall", "json.dump", "nbformat.write"),
    *("to_csv", "to_excel", "to_json", "write_html", "write_image", "np.save", "savetxt"),
}


def writes_in(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call):
            whole = ast.unparse(node.func)
            name, given = whole.split(".")[-1], [*node.args, *(k.value for k in node.keywords)]
            modes = {each.value for each in given if isinstance(each, ast.Constant)}
            opens = name in ("open", "ZipFile") and any(
                isinstance(mode, str) and set(mode) <= set("rwxabt+") and set(mode) & set("wxa+")
                for mode in modes
            )
            is_in_memory = name == "ZipFile" and "BytesIO" in code
            is_on_disk = name == "Workbook" and "BytesIO" not in ast.unparse(node)
            # Our own `write_text` fills a spreadsheet's cell.
            changes = {whole, name} & CHANGE_THE_DISK and whole != "write_text"
            if changes or is_on_disk or (opens and not is_in_memory):
                yield whole


@pytest.mark.parametrize(
    "code",
    ["p.write_text(x)", "open(p, 'w')", "p.open(mode='ab')", "ZipFile(p, 'w')", "t.to_csv(p)"],
)
def test_the_search_for_writes_finds_them(code):
    assert list(writes_in(code))


def test_only_one_module_writes_files():
    writers = {
        path.relative_to(PACKAGE).as_posix(): found
        for path in PACKAGE.rglob("*.py")
        if (found := list(writes_in(path.read_text(encoding="utf-8"))))
    }
    assert writers.pop("exports/files.py")
    assert writers.pop("data/trees.py") == ["super().rename"]  # Of taxa, not of a file.
    # A figure is Plotly's, and keeps Plotly's methods.
    assert writers == {"views/figure/interactive.py": ["super().write_html"]}
