"""`phylostep site` on an instructor's own notebooks. The course is in browser/test_course.py."""

from zipfile import ZipFile

import nbformat
import pytest
from browser.lab import SOURCE
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_output

import phylostep as ps
from phylostep.cli import main
from phylostep.cli.site_notebooks import run_notebook
from phylostep.exports.site.pages import site_files
from phylostep.exports.site.writing import write_site


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(SOURCE))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()


def write(name, *cells):
    nbformat.write(new_notebook(cells=list(cells)), f"mine/{name}.ipynb")


def page_of(folder, *cells):
    """Its <main>, all the site's files, and the warnings."""
    warnings = []
    files = site_files({"a.ipynb": {"cells": cells}}, folder, lambda _, why: warnings.append(why))
    return BeautifulSoup(files["a.html"], "html.parser").main, files, warnings


def test_own_notebooks_are_run_beside_their_data_and_shown_without_code(tmp_path, capsys):
    (tmp_path / "mine/table.csv").write_text("ape\nbat,4\ncat,5,7\n")
    stale = [new_output("stream", text="SECRET from an earlier run")]
    write(
        "week #1",
        text("# Week <1> & more\n<!-- SECRET -->\n\n[key](key.ipynb), [me](week%20%231.ipynb#Top)"),
        code("import phylostep as ps  # SECRET\nrun = ps.upgma('table.csv')", outputs=stale),
        code("display(run, run.practice(), run.tree, ps.app()); print('<b>plain</b>')"),
        code("'SECRET'", metadata={"tags": ["jupyter-only"]}),
        code("'SECRET'", metadata={"tags": ["skip-execution"]}, outputs=stale),
    )
    write("key", text("SECRET"), code("ps.read_problem_set('week3')"))
    before = (tmp_path / "mine/week #1.ipynb").read_bytes()
    assert main(["site", "out.zip", "--lessons", "mine"]) == 0
    assert "key.ipynb is left out" in capsys.readouterr().err
    assert (tmp_path / "mine/week #1.ipynb").read_bytes() == before
    with ZipFile("out.zip") as site:
        assert not any(b"SECRET" in site.read(name) for name in site.namelist())
        index, page = (
            BeautifulSoup(site.read(name), "html.parser") for name in ("index.html", "week #1.html")
        )
    assert (index.main.a["href"], index.main.a.text) == ("week%20%231.html", "Week <1> & more")
    assert [view["data-phylostep-view"] for view in page.select(".view")] == ["stepper", "practice"]
    assert [link["href"] for link in page.main("a")] == ["week%20%231.html#Top"]
    for words in ("key (which opens only in Jupyter)", "only in JupyterLab or Voilà", "<b>plain"):
        assert words in page.main.text
    assert "cat" in page.svg.text


@pytest.mark.parametrize(
    "source",
    [
        "ps.problem_set('nj', students=['ana']).save('week3')",
        "!phylostep grade week3 submissions",
        "print(open('week3/keys/ana-key.pdf', 'rb').read())",
        "### BEGIN SOLUTION\n42\n### END SOLUTION",
        "import helper\nhelper.answers()",
    ],
)
def test_a_notebook_that_touches_homework_is_not_published(source, tmp_path):
    (tmp_path / "mine/helper.py").write_text(
        "import phylostep as ps\n"
        "def answers(): return ps.upgma(ps.problem_set('upgma', students=['ana'])['ana'].matrix)"
    )
    write("private", code("import phylostep as ps"), code(source))
    assert run_notebook(tmp_path / "mine/private.ipynb") is None
    assert not (tmp_path / "mine/week3").exists()


def test_importing_every_name_is_not_touching_homework(tmp_path):
    write("public", code("from phylostep import *"))
    assert run_notebook(tmp_path / "mine/public.ipynb")


def test_linked_files_go_along_unless_they_are_homework_or_lie_outside(tmp_path):
    folder = tmp_path / "mine"
    ps.problem_set("nj", taxa=4, students=["ana"]).save(folder / "week3", formats="html")
    for path in (folder / "my tree.png", folder / "unlinked.csv", tmp_path / "outside.csv"):
        path.write_text("content")
    links = "[a](week3/keys/problem-set.json) [b](week3/students/ana.html) [c](../outside.csv)"
    pictures = "![tree](my%20tree.png) ![far](https://example.org/a.png) ![in](attachment:x.png)"
    cell = text(f"{links} {pictures}", attachments={"x.png": {"image/png": "AAAA"}})
    page, files, warnings = page_of(folder, cell)
    assert [name for name in files if name.startswith("files/")] == ["files/my tree.png"]
    sources = [each["src"] for each in page("img")]
    assert sources == ["files/my%20tree.png", "data:image/png;base64,AAAA"]
    assert [link.text for link in page("a")] == ["far"]
    assert len(warnings) == 4


def test_formulas_are_typeset_and_an_open_tag_ends_with_its_cell(tmp_path):
    cells = text(r"$\frac{a}{b}$ and $x^$ <script>alert(1)</script>"), text("<details>"), text("z")
    page, _, warnings = page_of(tmp_path, *cells)
    assert (page.h1.text, page.mfrac.text, page.code.text) == ("a", "ab", "x^")
    assert (page.script, page.details.text.strip()) == (None, "")
    assert len(warnings) == 1


def test_mistakes_are_named_and_nothing_is_written(tmp_path, capsys):
    def complaint(*arguments):
        assert main(["site", *arguments]) == 1
        return capsys.readouterr().err

    assert "not a folder with notebooks" in complaint("out", "--lessons", "mine")
    write("a", text("Hello"), code("1 / 0"))
    assert "--lessons mine" in complaint("mine")
    assert "a.ipynb, cell 2, failed" in complaint("out", "--lessons", "mine")
    for damaged in (b"", b"[]", b"{}", b"\xff", b'{"nbformat": 4, "cells": [{}]}'):
        (tmp_path / "mine/a.ipynb").write_bytes(damaged)
        assert "a.ipynb is not a notebook" in complaint("out", "--lessons", "mine")
    assert not (tmp_path / "out").exists()


def test_a_rebuild_removes_withdrawn_pages_and_touches_no_other_file(tmp_path):
    site = tmp_path / "site"
    write_site({"index.html": b"1", "old.html": b"1"}, site)
    (site / "mine.html").write_text("mine")
    write_site({"index.html": b"2"}, site)
    with pytest.raises(ps.InputError, match=r"mine\.html is there already"):
        write_site({"index.html": b"3", "mine.html": b"3"}, site)
    pages = {path.name: path.read_text() for path in site.glob("*.html")}
    assert pages == {"index.html": "2", "mine.html": "mine"}


def test_a_zip_is_replaced_only_if_it_is_a_site(tmp_path):
    for content in (b"1", b"2"):
        write_site({"index.html": content}, tmp_path / "site.zip")
    with ZipFile("site.zip") as site, ZipFile("other.zip", "w") as other:
        assert site.read("index.html") == b"2"
        other.writestr("essay.txt", "mine")
    with pytest.raises(ps.InputError, match="other work"):
        write_site({}, tmp_path / "other.zip")
