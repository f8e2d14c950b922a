import os
import shutil
import subprocess
import sys
from pathlib import Path

import phylostep as ps

HERE = Path(__file__).parent


def test_one_small_file_gives_steps_practice_homework_exports_and_a_command(tmp_path):
    package = shutil.copytree(Path(ps.__file__).parent, tmp_path / "phylostep")
    (package / "lessons").mkdir(exist_ok=True)
    shutil.copy(HERE / "ward.py", package / "methods/linkage/rules")
    trial = subprocess.run(
        [sys.executable, HERE / "new_linkage_trial.py", tmp_path],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, HERE.parent]))},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert trial.returncode == 0, trial.stderr
    assert trial.stdout == (tmp_path / "ward.nwk").read_text()
