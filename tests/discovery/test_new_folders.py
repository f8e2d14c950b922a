import os
import shutil
import subprocess
import sys
from pathlib import Path

import phylostep as ps

HERE = Path(__file__).parent


def copy_of_methods(folder):
    package = shutil.copytree(Path(ps.__file__).parent, folder / "phylostep")
    return package / "methods"


def printed_by(trial, folder):
    done = subprocess.run(
        [sys.executable, HERE / trial, folder],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [folder, HERE.parent]))},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_one_folder_gives_a_method_of_a_new_kind_everything(tmp_path):
    shutil.copytree(HERE / "base_content", copy_of_methods(tmp_path) / "base_content")
    assert printed_by("new_method_trial.py", tmp_path) == "range is 50\n"


def test_one_small_file_gives_a_linkage_everything(tmp_path):
    shutil.copy(HERE / "ward.py", copy_of_methods(tmp_path) / "linkage/rules")
    assert printed_by("new_linkage_trial.py", tmp_path) == (tmp_path / "ward.nwk").read_text()


def test_a_new_tree_method_gets_the_bootstrap_unasked(tmp_path):
    shutil.copytree(HERE / "ladder", copy_of_methods(tmp_path) / "ladder")
    printed = printed_by("new_tree_method_trial.py", tmp_path)
    assert printed == (tmp_path / "expected.nwk").read_text()
