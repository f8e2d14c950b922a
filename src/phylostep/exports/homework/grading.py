"""From a folder of work to a result for each student."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from phylostep.data.progress import tracked
from phylostep.data.wording import counted, listed
from phylostep.exports.homework.records import Submission
from phylostep.exports.homework.submissions import Trouble, collect
from phylostep.teaching.homework.copying import ClassWork, Copy
from phylostep.teaching.homework.marking import GivenAnswers, Marked, mark
from phylostep.teaching.homework.sets import Dealt, Hand, in_points

BORROWED = "another's numbers"
EARLIER_MARK = "earlier mark"
MAY_HIDE_WORK = ("duplicate", "unknown blanks", "uncalculated", "corrupt", "oversized")
SECOND_LOOKS = (BORROWED, "identical", *MAY_HIDE_WORK)
STATUSES = ("marked", "missing", "blank", "not answers", "wrong assignment", *MAY_HIDE_WORK)


class Grade(NamedTuple):
    hand: Hand
    status: str
    """Either "marked", with any cause for a second look in brackets; or why there is no mark."""
    file: str = ""
    problems: tuple[Marked, ...] = ()
    scores: tuple[float, ...] = ()
    withheld: float = 0
    """The points that were not given for carrying another's numbers."""

    @property
    def points(self) -> float:
        return round(sum(self.scores, 0.0), 2)

    def __repr__(self) -> str:
        return f"{self.hand.student.label}: {self.status}, {in_points(self.points)}"


@dataclass
class Work:
    """One file, as far as it has been marked."""

    hand: Hand
    file: str
    submission: Submission
    problems: list[Marked] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    withheld: float = 0

    def answers(self, at: int) -> GivenAnswers:
        return self.submission.answers[at] if at < len(self.submission.answers) else {}

    def marked(self, at: int, copy: Copy | None = None) -> Marked:
        exercise = self.hand.problems[at].exercise().for_homework()
        return mark(exercise, self.answers(at), copy.places if copy else ())

    def note(self, cause: str, detail: str) -> None:
        self.troubles.append(Trouble(self.hand.student.id, self.file, cause, detail))


def _can_be_marked(work: Work) -> bool:
    """Not if answers under names that no blank has may be meant for blanks that are empty."""
    known = (each.marks for each in work.problems)
    problems = zip_longest(work.submission.answers, known, fillvalue=())
    unknown = [f'"{at:.40}"' for given, places in problems for at in given if at not in places]
    if not unknown:
        return True
    is_full = all(each.given for marked in work.problems for each in marked.marks.values())
    remedy = "Ask them to fill in their own form, and hand in the file that it gives."
    work.note(
        "unknown blanks",
        f"It has {counted(len(unknown), 'answer')} for no blank of the form: {listed(unknown, 3)}."
        f" {'All its own blanks are filled in, and were marked.' if is_full else remedy}",
    )
    return is_full


def _look_for_copies(dealt: Dealt, works: list[Work], at: int) -> None:
    """Marks again, without carrying, whatever was worked out for someone else's problem."""
    problems = {student: hand.problems[at] for student, hand in dealt.hands.items()}
    handed_in = [(work.hand.student.id, work.problems[at]) for work in works]
    class_work = ClassWork(problems, handed_in)
    copies = []
    for work in tracked("Comparing", works):
        copies.append(class_work.copy_in(work.hand.student.id, work.problems[at], work.answers(at)))
    owners = {copy.owner for copy in copies if copy}
    for work, (student, marked), copy in zip(works, handed_in, copies, strict=True):
        if copy:
            work.problems[at] = work.marked(at, copy)
            wrong = sum(marked.marks[place].outcome == "wrong" for place in copy.places)
            withheld = marked.earned - work.problems[at].earned
            work.withheld += dealt.assignment.tasks[at].points * withheld / len(marked.marks)
            work.note(
                BORROWED,
                f"In problem {at + 1}, {wrong} answers that are wrong for their own problem fit"
                f" that of {dealt.hands[copy.owner].student.label}. Carrying them forward would"
                f" have earned {counted(withheld, 'more mark')}.",
            )
        elif student not in owners and (twins := class_work.wrong_alike(student, marked)):
            names = listed([dealt.hands[twin].student.label for twin in twins])
            work.note(
                "identical",
                f"In problem {at + 1} every number, right or wrong, is also that of {names}, whose"
                " data differ. It was marked as usual.",
            )


def _result(dealt: Dealt, work: Work) -> Grade:
    scores = tuple(
        round(task.points * each.earned / len(each.marks), 2)
        for task, each in zip(dealt.assignment.tasks, work.problems, strict=True)
    )
    return Grade(work.hand, "marked", work.file, tuple(work.problems), scores, work.withheld)


def _outcome(
    dealt: Dealt, hand: Hand, works: list[Work], causes: list[str]
) -> tuple[Grade, list[Trouble]]:
    """`causes` are those of the troubles with any of the student's files."""
    student = hand.student.id
    if not works and not causes:
        missing = Trouble(student, "", "missing", "No file of theirs was found.")
        return Grade(hand, "missing"), [missing]
    if not works:
        urgent = [cause for cause in causes if cause in MAY_HIDE_WORK]
        return Grade(hand, (urgent or causes)[0]), []
    # The last saved may be a false start, or a classmate's copy, so it only breaks a tie.
    newest_first = sorted(works, key=lambda work: work.submission.saved, reverse=True)
    best, *others = sorted((_result(dealt, w) for w in newest_first), key=lambda each: -each.points)
    instead = f"{best.file} scores {best.points:g}, and was marked."
    duplicates = [
        Trouble(student, each.file, "duplicate", f"It scores {each.points:g}. {instead}")
        for each in others
    ]
    own = causes + [each.cause for each in duplicates]
    flags = ", ".join(cause for cause in SECOND_LOOKS if cause in own)
    return best._replace(status=f"marked ({flags})") if flags else best, duplicates


def mark_folder(dealt: Dealt, folder: Path) -> tuple[dict[str, Grade], list[Trouble]]:
    submissions, troubles = collect(dealt, folder)
    works = [Work(dealt.hands[each.student], name, each) for name, each in submissions]
    tasks = dealt.assignment.tasks
    for work in tracked("Marking", works):
        work.problems = [work.marked(at) for at in range(len(tasks))]
    markable = list(filter(_can_be_marked, works))
    for at, task in enumerate(tasks):
        if task.taxa is not None:
            _look_for_copies(dealt, markable, at)
    troubles += [trouble for work in works for trouble in work.troubles]
    causes: dict[str, list[str]] = defaultdict(list)
    for trouble in troubles:
        causes[trouble.student].append(trouble.cause)
    own: dict[str, list[Work]] = defaultdict(list)
    for work in markable:
        own[work.hand.student.id].append(work)
    results = {}
    for student, hand in dealt.hands.items():
        results[student], more = _outcome(dealt, hand, own[student], causes[student])
        troubles += more
    return results, troubles
