import re

import nbformat
import pytest
from browser.lab import SOURCE
from lessons import GUIDE, LESSONS, NAMES, START, prose, read, shown
from nbclient import NotebookClient

from phylostep.api.practice import Practice
from phylostep.api.run import Run

# A site has no Python, so a tree's moves are made beforehand, a line each.
PREPARED_MOVE = re.compile(r"tree(\.(pick|rotate|reroot|move|go_to)\(.*\))?")


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_stored_clean_runs_and_leaves_no_file(name, tmp_path, monkeypatch):
    notebook = read(name)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    monkeypatch.setenv("PYTHONPATH", str(SOURCE))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    # A busy machine may kill the kernel before it has cleared up by itself.
    notebook.cells.append(nbformat.v4.new_code_cell("%reset -f"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    wanted = "text/html" if name == GUIDE else "application/vnd.jupyter.widget-view+json"
    assert any(wanted in each.get("data", {}) for each in outputs)
    assert not any(each.get("name") == "stderr" for each in outputs)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_cell_has_one_or_two_lines_and_every_link_leads_to_a_notebook(name):
    for cell in read(name).cells:
        if cell.cell_type == "code":
            lines = re.findall(r"^(?!#|import phylostep as ps$).+", cell.source, re.M)
            assert len([line for line in lines if not PREPARED_MOVE.fullmatch(line)]) <= 2
    assert set(re.findall(r"\]\((.*?)\)", prose(name))) <= {f"{each}.ipynb" for each in NAMES}


def test_the_start_page_lists_the_lessons_and_each_leads_to_the_next():
    listed = re.findall(r"- \[(.*?)\]\((.*?)\.ipynb\)", prose(START))
    assert [name for _, name in listed] == LESSONS
    for title, name in listed:
        number = name.partition("-")[0].removeprefix("0").replace("0a", "0")
        assert title.startswith(f"{number}. ")
        assert read(name).cells[0].source.startswith(f"# {title}\n")
        assert read(name).metadata.title == title
    for name, following in zip([START, *LESSONS], [*LESSONS, START], strict=True):
        assert f"({following}.ipynb)" in read(name).cells[-1].source


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_says_what_it_teaches_hides_its_answers_and_ends_in_practice(name):
    assert "**You will learn**" in read(name).cells[0].source
    turns = re.findall(r"\*\*Predict\.|\*\*Try it\.|<details[^>]*>|</details>", prose(name))
    assert re.fullmatch(r"(\*\*(Predict|Try it)\.<details></details>)+", "".join(turns))
    assert all(each.position == 0 for each in shown(name) if isinstance(each, Run))
    assert isinstance(shown(name)[-1], Practice)
