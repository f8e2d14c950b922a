"""The package as users get it: installed outside the checkout, on a machine without Node."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from browser.lab import first_view, running_lab
from browser.stepper import drawn_lines, press
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.install]

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]
CLASSIFIERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["classifiers"]
OLDEST, *_, NEWEST = (each.split()[-1] for each in CLASSIFIERS if "Python :: 3." in each)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files in the checkout, whether or not their edits are committed."""
    folder = tmp_path_factory.mktemp("clone")
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in names.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test", cwd=folder)
    return folder


@pytest.fixture
def python(version):
    for wanted in (ROOT / f"build/python-{version}", version):
        found = subprocess.run([*UV[:-1], "python", "find", wanted], capture_output=True, text=True)
        if found.returncode == 0:
            return found.stdout.strip()
    pytest.skip(f"Python {version} is not installed: run make pythons")


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    (tmp_path / "tools").mkdir()
    for tool in ("git", "sed", "basename", "uname"):
        (tmp_path / "tools" / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(tmp_path / "tools"))
    assert shutil.which("node") is None


def requirement(route, clone, folder):
    if route == "wheel":
        run(*UV, "build", "--out-dir", folder / "dist", clone)
        (wheel,) = (folder / "dist").glob("*-py3-none-any.whl")
        return [f"{wheel}[lab]"]
    return ["--requirement", "binder/requirements.txt"]


@pytest.mark.parametrize(("route", "version"), [("wheel", OLDEST), ("binder", NEWEST)])
def test_phylostep_lab_opens_a_lesson_that_shows_the_widget(
    route, version, python, without_node, clone, browser, tmp_path
):
    programs = tmp_path / "environment/bin"
    run(*UV, "venv", "--python", python, programs.parent)
    what = requirement(route, clone, tmp_path)
    if version == OLDEST:
        what += [
            "--resolution",
            "lowest-direct",
            "--requirement",
            "pyproject.toml",
            "--extra",
            "lab",
        ]
    run(*UV, "pip", "install", "--python", programs / "python", *what, cwd=clone)
    with running_lab(tmp_path, browser, [programs / "phylostep", "lab", "lessons"]) as lab:
        notebook = lab.open_file("03-neighbor-joining.ipynb")
        notebook.command("notebook:run-all-cells")
        assert notebook.python("import sys; print(sys.version)").startswith(version)
        where = notebook.python("print(ps.__file__)")
        assert where.startswith(f"{programs.parent}{os.sep}")
        widget = first_view(notebook.page)
        widget.scroll_into_view_if_needed()
        press(widget, "Last step")
        expect(widget.locator(".ps-title")).to_have_text("The finished tree")
        assert drawn_lines(widget, "branches", "fresh") == 5
        notebook.close()


def test_repo2docker_accepts_the_binder_folder(clone):
    options = ["--no-build", "--no-run", "--user-name", "jovyan", "--user-id", "1000"]
    plan = run(sys.executable, "-m", "repo2docker", *options, clone)
    assert '-r "binder/requirements.txt"' in plan.stdout + plan.stderr
    assert "python=3.12" in plan.stdout + plan.stderr
    assert "./binder/postBuild" in plan.stdout + plan.stderr


@pytest.mark.usefixtures("without_node")
def test_a_plain_install_from_git_builds_a_site_with_real_data_and_its_licence(clone, tmp_path):
    programs = tmp_path / "environment/bin"
    run(*UV, "venv", "--python", sys.executable, programs.parent)
    run(*UV, "pip", "install", "--python", programs / "python", f"phylostep @ git+{clone.as_uri()}")
    shutil.copy(clone / "notebooks/01-distances.ipynb", tmp_path)
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": ""}}
    run(programs / "phylostep", "site", "site", "--lessons", ".", **elsewhere)
    assert 'data-phylostep-view="stepper"' in (tmp_path / "site/01-distances.html").read_text()
    assert "Joe Felsenstein" in (tmp_path / "site/LICENSES.txt").read_text()
