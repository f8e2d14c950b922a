"""Homework for a class: from a roster to a problem for each student, and on to their marks."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.data.wording import counted
from phylostep.stepping.settings import seed_in

if TYPE_CHECKING:
    from phylostep.api.marks import Marks
    from phylostep.data.student import Student
    from phylostep.teaching.homework.sets import Dealt, Hand

USUAL_FORMATS = ("html", "pdf")
DEALT_AFRESH = (
    "This set was dealt afresh, and has not been saved. To mark one that you handed out, open it"
    " with ps.read_problem_set(folder)."
)


class ProblemSet:
    """`homework["ana"]` is what that student has, by id or name; iterating gives the ids."""

    def __init__(self, dealt: Dealt, formats: Collection[str], is_provisional: bool) -> None:
        self._dealt, self._formats = dealt, formats
        self._is_provisional = is_provisional
        """Whether its seed is a random one that is not yet kept anywhere."""
        self._news: list[str] = []

    def __getitem__(self, student: str) -> Hand:
        return self._dealt.hand_of(student)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dealt.hands)

    def __len__(self) -> int:
        return len(self._dealt.hands)

    def add(self, students: Any, *, read_as: ReadAs = None) -> ProblemSet:
        """Deal unused problems to a list of students, or to whoever is new on a roster."""
        from phylostep.formats.rosters import read_roster

        roster = read_roster(students, read_as)
        self._dealt, news = _extended(self._dealt, roster)
        self._news = [*roster.notes, *news]
        return self

    def save(
        self, folder: str | PathLike[str], formats: str | Collection[str] | None = None
    ) -> None:
        """Write `folder`/students to hand out, and `folder`/keys to keep.

        `formats` are any of "html", "ipynb", "xlsx", "pdf", "moodle" and "qti". If no seed was
        given and `folder` has this assignment already, this becomes that set, with any new
        students added.
        """
        from phylostep.exports.homework.handouts import checked_formats
        from phylostep.exports.homework.set_folder import save_set, set_to_extend

        wanted = checked_formats(self._formats if formats is None else formats)
        folder, dealt = Path(folder), self._dealt
        news: list[str] = []
        if self._is_provisional and (saved := set_to_extend(folder, dealt.assignment, False)):
            dealt, added = _extended(saved, [hand.student for hand in dealt.hands.values()])
            news = [f"{folder} has this assignment already, and keeps its problems.", *added]
            # Whoever looked at a student's problem a moment ago saw another.
            print(f"{news[0]} This set now holds those, in place of the ones just dealt.")
        news += save_set(dealt, folder, wanted)
        self._dealt, self._is_provisional = dealt, False
        self._news += news

    def grade(self, folder: str | PathLike[str]) -> Marks:
        """Mark the answer files and sheets in `folder` and the folders within it."""
        from phylostep.api.marks import Marks
        from phylostep.exports.homework.grading import mark_folder

        results, troubles = mark_folder(self._dealt, Path(folder))
        is_other_set = any(each.cause == "wrong assignment" for each in troubles)
        notes = [DEALT_AFRESH] if is_other_set and self._is_provisional else []
        return Marks(self._dealt, results, troubles, notes)

    def __repr__(self) -> str:
        from phylostep.teaching.homework.sets import in_points

        assignment = self._dealt.assignment
        problems = counted(len(assignment.tasks), "problem")
        students = counted(len(self), "student")
        summary = f"{assignment.title}: {problems}, {in_points(assignment.points)}, {students}"
        shared = [
            f"Everyone has the same problem {number}, since it uses all the taxa of its data."
            for number, task in enumerate(assignment.tasks, 1)
            if task.taxa is None
        ]
        return "\n".join([summary, *shared, *self._news])


def _extended(dealt: Dealt, students: Sequence[Student]) -> tuple[Dealt, list[str]]:
    """With a hand for whoever is new, and a line that says who that was."""
    from phylostep.formats.roster_matching import recognised
    from phylostep.teaching.homework.dealing import deal

    roster = recognised([hand.student for hand in dealt.hands.values()], students)
    added = "; ".join(student.label for student in roster if student.id not in dealt.hands)
    return deal(dealt, roster), [f"Added: {added or 'nobody'}."] if dealt.hands else []


def dealt_set(method: Any, students: Any, folder: Path | None, **options: Any) -> ProblemSet:
    """As `problem_set`; but if `folder` has this assignment, only new students are dealt to."""
    from phylostep.api.assignment import read_assignment, task_in
    from phylostep.exports.homework.handouts import checked_formats
    from phylostep.exports.homework.set_folder import set_to_extend
    from phylostep.teaching.homework.sets import Assignment, Dealt

    options = {key: value for key, value in options.items() if value is not None}
    own = {key: options.pop(key) for key in ("title", "instructions", "seed") if key in options}
    read_as = options.get("read_as")
    if not isinstance(method, PathLike) and "." not in str(method):
        given: dict[str, Any] = {"problem": [task_in({"method": method} | options)]} | own
    elif misplaced := options.keys() - {"read_as"}:
        raise InputError(f"{min(misplaced)} belongs in {method}, under its [[problem]].")
    else:
        given = read_assignment(Path(method)) | own
    students = given.get("students") if students is None else students
    if students is None:
        raise InputError("Say who the students are: give a roster file, or a list of names.")
    assignment = Assignment(
        str(given.get("title", "Homework")),
        tuple(given["problem"]),
        str(given.get("instructions", "")).strip(),
        seed_in(given.get("seed", secrets.randbits(63))),
    )
    formats = checked_formats(given.get("formats", USUAL_FORMATS))
    saved = folder and set_to_extend(folder, assignment, "seed" in given)
    is_provisional = not saved and "seed" not in given
    so_far = ProblemSet(saved or Dealt(assignment), formats, is_provisional)
    return so_far.add(students, read_as=read_as)


def problem_set(
    method: str | PathLike[str] = "nj",
    taxa: int | None = None,
    *,
    students: Any = None,
    seed: int | None = None,
    title: str | None = None,
    instructions: str | None = None,
    **problem: Any,
) -> ProblemSet:
    """A different problem for each of `students`, which is a roster file or a list of names.

    `method` is "nj", "upgma", "wpgma", "single_linkage", "complete_linkage" or "distances"; or a
    TOML file that describes several problems. A problem takes `points`, `difficulty`, `twist`,
    your own `data`, and its method's settings, such as notation="Q" or model="jc69".
    Without a `seed` a random one is used, and kept with the set when it is saved.

    >>> homework = problem_set("nj", taxa=5, students=["ana", "ben"], seed=1)
    >>> homework, homework["ana"].matrix.labels
    (Homework: 1 problem, 10 points, 2 students, ('A', 'B', 'C', 'D', 'E'))
    """
    heading = {"title": title, "instructions": instructions, "seed": seed}
    return dealt_set(method, students, None, taxa=taxa, **heading, **problem)


def read_problem_set(folder: str | PathLike[str]) -> ProblemSet:
    """The set that was saved in `folder`. Saving it again writes the formats that are there."""
    from phylostep.exports.homework.set_folder import formats_in, saved_set

    path = Path(folder)
    return ProblemSet(saved_set(path), formats_in(path) or USUAL_FORMATS, is_provisional=False)


def homework(text: str) -> Any:
    """The form that a student's notebook shows. `text` is written there by `ProblemSet.save`."""
    from phylostep.conversation.homework import HomeworkConversation
    from phylostep.exports.homework.records import Homework, answer_file
    from phylostep.widget.widgets import HomeworkWidget

    own = Homework.read(text, "The text in this cell")
    return HomeworkWidget(HomeworkConversation(own.shown(), answer_file(own, Path.cwd())))
