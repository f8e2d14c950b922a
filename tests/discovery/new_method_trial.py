"""Run by test_new_folders.py, in a copy of the package to which base_content has been added."""

import sys
from pathlib import Path

from contract import CHECKS

import phylostep as ps
from phylostep.cli import main
from phylostep.stepping.discovery import method_named

SEQUENCES = ">Homo\nGGCA\n>Pan\nGATA\n>Gorilla\nGCTA\n"


def trial(folder):
    for check in CHECKS:
        (folder / check.__name__).mkdir()
        check(method_named("base_content"), folder / check.__name__)
    assert (folder / "is_practised_and_printed/key.pdf").exists()
    assert (folder / "is_set_and_marked/marks/gradebook.csv").exists()

    assert ps.base_content(SEQUENCES).range == 50
    practice = ps.base_content(SEQUENCES, "at").practice()
    assert "counted the other two" in practice.answer("75").message
    assert practice.answer("25").correct
    practice.save(folder / "progress.json")
    resumed = ps.practice("base content")
    resumed.restore(folder / "progress.json")
    assert resumed.question.prompt == "Work out AT(Pan)."

    (folder / "week.toml").write_text('[[problem]]\nmethod = "base_content"\nbases = "AT"')
    (problem,) = ps.problem_set(folder / "week.toml", students=["ana"])["ana"].problems
    assert problem.exercise().questions[0].prompt == "Work out AT(ant)."

    (folder / "apes.fasta").write_text(SEQUENCES)
    command = ["base-content", str(folder / "apes.fasta"), "--bases", "AT"]
    assert main([*command, "-o", str(folder / "run.json")]) == 0
    assert ps.load(folder / "run.json").step.title == "AT(Homo)"
    assert main([*command, "-o", str(folder / "run.html")]) == main(command) == 0


if __name__ == "__main__":
    trial(Path(sys.argv[1]))
