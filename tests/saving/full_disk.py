"""Run as a program, in an empty folder: every kind of save, made again when there is no room.

The system's limit on a file's size stops a write partway, as a full disk does, and needs no root.
"""

import json
import resource
from contextlib import contextmanager
from pathlib import Path

from classroom import hand_in

import phylostep as ps
from phylostep.cli.lab import copy_lessons
from phylostep.exports.site.writing import write_site


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@contextmanager
def room_for(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def check(kind, save, room=20):
    """A folder gets room for its small files, so that the failure comes after some of them."""
    before, message = contents(), "no error"
    with room_for(room):
        try:
            save()
        except ps.InputError as error:
            message = str(error)
    print(json.dumps([kind, "the disk is full" in message, contents() == before]))


def runs():
    first, second = (method(ps.examples.wikipedia_nj) for method in (ps.upgma, ps.neighbor_joining))
    for suffix in ("nwk", "html", "svg", "pdf", "xlsx", "json"):
        first.save(path := f"run.{suffix}")
        check(suffix, lambda path=path: second.save(path, replace=True))
    check("a new file", lambda: second.save("new.svg"))
    ps.mds(ps.examples.wikipedia_nj).save("map.csv")
    check("csv", lambda: ps.mds(ps.examples.carnivores).save("map.csv"))


def practice():
    tutor = ps.practice("upgma", taxa=4)
    for kind, path in (("progress", "progress.json"), ("tutor", "tutor.html")):
        tutor.save(path)
        tutor.hint()
        check(kind, lambda path=path: tutor.save(path))


def homework():
    dealt = ps.problem_set("nj", taxa=4, students=["ana", "ben"], seed=1)
    check("a new set", lambda: dealt.save("new/week", "html"), room=10_000)
    dealt.save("week", ["html", "ipynb"])
    revised = ps.problem_set("nj", taxa=4, students=["ana", "ben"], seed=1, instructions="Try.")
    check("a revised set", lambda: revised.save("week", "html"), room=10_000)
    longer = ps.read_problem_set("week").add(["cy"])
    check("a longer set", lambda: longer.save("week"), room=10_000)

    hand_in(dealt, Path("submissions"))
    dealt.grade("submissions").save("marks")
    next(Path("submissions").iterdir()).unlink()
    marks = dealt.grade("submissions")
    check("marks", lambda: marks.save("marks", replace=True), room=2_000)
    check("simulated work", lambda: ps.examples.simulate_submissions(dealt, "simulated"))

    notebook = json.loads(next(Path("week/students").glob("*.ipynb")).read_text(encoding="utf-8"))
    *setting_up, last = next(
        "".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"
    ).split("\n", 1)
    exec("\n".join(setting_up), names := {})
    form = eval(last.strip(), names)
    form.conversation.keep('{"answers": "the first"}')
    check("answers", lambda: form.conversation.keep('{"answers": "the first, and the second"}'))


def course():
    for kind in ("site", "site.zip"):
        write_site({"a.html": b"one", "old.html": b"withdrawn"}, Path(kind))
        files = {"a.html": b"two", "new/b.html": bytes(range(256)) * 4}
        check(kind, lambda kind=kind, files=files: write_site(files, Path(kind)), room=100)
    check("lessons", lambda: copy_lessons(Path("lessons")), room=5_000)


if __name__ == "__main__":
    for saves in (runs, practice, homework, course):
        saves()
