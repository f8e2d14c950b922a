"""The manual's examples are run, in a folder that has the files which they name."""

import doctest
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
import simulated

import phylostep as ps
from phylostep.cli import lab, main, site

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(path, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", path.read_text(encoding="utf-8"), re.S | re.M)
    return [code for named, code in found if named == language]


def with_blocks(language):
    paths = [path for path in DOCS if blocks(path, language)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


@pytest.fixture
def folder(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("distances.csv", "my_table.csv", "primates.csv"):
        ps.examples.wikipedia_nj.to_pandas().to_csv(name)
    ps.examples.simulated_haplotypes.to_pandas().to_csv("men.csv")
    dna = ps.simulate(ps.upgma(simulated.tree_like(6)), 200)
    rows = replace(dna, labels=("Lemur", *dna.labels[1:])).sequences.items()
    lines = "".join(f"{name} {bases}\n" for name, bases in rows)
    Path("primates.fasta").write_text("".join(f">{name}\n{bases}\n" for name, bases in rows))
    Path("snakes.phy").write_text(f"6 200\n{lines}")
    Path("primates.nex").write_text(
        f"#NEXUS\nbegin data; dimensions ntax=6 nchar=200; format datatype=dna;\n"
        f"matrix\n{lines};\nend;\n"
    )
    Path("roster.csv").write_text("id,name\nana,Ana\nben,Ben\n")
    Path("submissions").mkdir()
    ps.neighbor_joining("distances.csv").save("run.json")
    for assignment in blocks(path, "toml")[:1]:
        Path("week3.toml").write_text(assignment)
    return tmp_path


@with_blocks("pycon")
def test_a_session_prints_what_the_doc_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks(path, "pycon"))
    parsed = doctest.DocTestParser().get_doctest(examples, {"ps": ps}, path.name, str(path), 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    assert doctest.DocTestRunner(optionflags=flags).run(parsed).failed == 0


@with_blocks("python")
def test_python_runs_and_writes_the_files_that_it_names(path, folder):
    names = {"ps": ps, "run": ps.neighbor_joining("distances.csv")}
    # The cell for nbgrader has a test of its own, and a hub's configuration is not a program.
    for code in blocks(path, "python"):
        if not re.search(r"HIDDEN TESTS|^c\.", code, re.M):
            exec(code, names)
            assert all((folder / name).exists() for name in re.findall(r'save\("(.*?)"', code))


@with_blocks("sh")
def test_commands_succeed(path, folder, monkeypatch):
    # These two have slow tests of their own, so here only their options are read.
    monkeypatch.setattr(lab, "_open_lab", lambda options: None)
    monkeypatch.setattr(site, "_build", lambda options: None)
    for line in "".join(blocks(path, "sh")).splitlines():
        if line.startswith("phylostep "):
            assert main(shlex.split(line, comments=True)[1:]) == 0, line


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_every_block_names_its_language_and_every_link_leads_somewhere(path):
    assert blocks(path, "") == []
    text = re.sub(r"^```.*?^```|`.*?`", "", path.read_text(encoding="utf-8"), flags=re.S | re.M)
    for name, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", text):
        target = path.parent / name if name else path
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
