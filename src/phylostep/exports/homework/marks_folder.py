"""A folder of marks, to which later work is added. Whatever a save changes is set aside first."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.data.progress import tracked
from phylostep.data.wording import listed
from phylostep.exports.files import FileChange, write_files
from phylostep.exports.homework.gradebook import (
    MARKS_SHEET,
    STATUS,
    TOTAL,
    TROUBLES_SHEET,
    gradebook_rows,
    gradebook_xlsx,
    point_cells,
    result_cells,
)
from phylostep.exports.homework.grading import EARLIER_MARK, STATUSES, Grade
from phylostep.exports.homework.reports import class_report, feedback_page
from phylostep.exports.homework.saved_feedback import SavedFeedback, feedback_path, saved_feedback
from phylostep.exports.homework.saved_gradebook import SavedCsv, SavedGradebook, SavedWorkbook, says
from phylostep.exports.homework.set_folder import folder_for_replaced
from phylostep.exports.homework.submissions import Trouble
from phylostep.exports.spreadsheet import csv_bytes
from phylostep.teaching.homework.sets import Assignment

CSV, XLSX, REPORT = "gradebook.csv", "gradebook.xlsx", "report.html"
REPLACE = "replace=True or --replace"
ROUND_OFF = 0.011
"""Points are rounded to two places, twice over when they are rescaled."""


def _agree(written: Mapping[str, str], points: Mapping[str, float | None]) -> bool:
    return all(says(text, points[heading]) for heading, text in written.items())


class MarksFolder:
    """One save of `results` into `folder`."""

    def __init__(
        self, folder: Path, assignment: Assignment, results: Mapping[str, Grade], replace: bool
    ) -> None:
        self.folder, self.assignment = folder, assignment
        self.results, self.replace = results, replace
        self.marked_earlier: set[str] = set()
        """Those who have a mark in the folder, and no work among `results`."""
        self.troubles: list[Trouble] = []
        self.notes: list[str] = []
        self._entered: set[str] = set()
        self._unmarkable_earlier: set[str] = set()
        """Those whose work an earlier marking found, but could not mark."""
        self._kept: dict[str, Trouble] = {}
        self._books: list[SavedGradebook] = []
        self._displaced: list[Path] = []
        pages = {who: saved_feedback(folder, result.hand) for who, result in results.items()}
        self._pages = {who: page for who, page in pages.items() if page}

    def save(self, troubles: Iterable[Trouble]) -> None:
        first = next(iter(self._pages), None)
        if first and not self._pages[first].is_for(self.assignment, self.results[first].hand):
            self._displace()
        else:
            self._open_gradebooks()
        self.marked_earlier = {who for who in self._pages if not self.results[who].problems}
        for who in self.results:
            # A mark that must stay in one gradebook is not contradicted in the other.
            is_kept = any(self._keeps(book, who) for book in self._books)
            for book in self._books:
                self._enter(book, who, is_kept)
        self._note_other_scales()
        seen = self.marked_earlier | self._unmarkable_earlier
        self.troubles = [t for t in troubles if t.cause != "missing" or t.student not in seen]
        self.troubles += self._kept.values()
        write_files(self._setting_aside(self._files()), replace=True)

    def _displace(self) -> None:
        if not self.replace:
            raise InputError(
                f"{self.folder} has the marks of another problem set. Use another folder, or set"
                f" them aside with {REPLACE}."
            )
        patterns = (CSV, XLSX, REPORT, "report-*.html", "feedback/*-feedback.html")
        self._displaced = [path for pattern in patterns for path in self.folder.glob(pattern)]
        self._pages = {}

    def _open_gradebooks(self) -> None:
        paths = ((self.folder / CSV, SavedCsv), (self.folder / XLSX, SavedWorkbook))
        self._books = [opened(path) for path, opened in paths if path.exists()]
        headings = {name for each in self.results.values() for name in each.hand.student.columns}
        for book in self._books:
            book.check_who_is_who(headings)
        if self._pages or self.replace:
            return
        if not self._books and (self.folder / REPORT).exists():
            raise InputError(
                f"{self.folder} has a {REPORT} already. Use another folder, or set it aside with"
                f" {REPLACE}."
            )
        if any(book.has_marks for book in self._books):
            raise InputError(
                f"{self.folder} has marks, but no feedback to show that they are this set's. If"
                f" they are, add to them with {REPLACE}; if not, use another folder."
            )

    def _as_given(self, who: str) -> Grade:
        """The result of this marking or, for someone who has no work in it, of an earlier one."""
        result = self.results[who]
        return result if result.problems or who not in self._pages else self._on_page(who)

    def _on_page(self, who: str) -> Grade:
        return Grade(self.results[who].hand, "marked", scores=self._pages[who].scores)

    def _enter(self, book: SavedGradebook, who: str, is_kept: bool) -> None:
        result = self.results[who]
        student, points = result.hand.student, point_cells(self.assignment, result)
        if (row := book.row_of(student)) is None:
            book.add_row(student, result_cells(self.assignment, self._as_given(who)))
        elif result.problems:
            if not is_kept:
                book.enter(row, result_cells(self.assignment, result))
                self._entered.add(who)
        elif book.points_in(row, points):
            self.marked_earlier.add(who)
        elif result.status != "missing":
            book.enter(row, {STATUS: result.status})
        elif book.status_in(row) in set(STATUSES) - {"missing"}:
            self._unmarkable_earlier.add(who)

    def _keeps(self, book: SavedGradebook, who: str) -> bool:
        """Whether it has other points for them, which must stay. That is then a trouble."""
        result = self.results[who]
        if not result.problems or (row := book.row_of(result.hand.student)) is None:
            return False
        points = point_cells(self.assignment, result)
        written = book.points_in(row, points)
        if _agree(written, points) or not (reason := self._reason_to_keep(who, written)):
            return False
        there = written.get(TOTAL) or ", ".join(written.values())
        detail = f"It scores {result.points:g}, but the {there} in {book.path.name} stays{reason}"
        self._kept[who] = Trouble(who, result.file, EARLIER_MARK, detail)
        return True

    def _note_other_scales(self) -> None:
        out_of = tuple(task.points for task in self.assignment.tasks)
        stale = (who for who in self._pages if self._pages[who].out_of != out_of)
        if names := [self.results[w].hand.student.label for w in stale if w not in self._entered]:
            self.notes.append(
                f"The points have changed since these were marked: {listed(names)}. To rescale"
                f" them, mark their best work again with {REPLACE}."
            )

    def _reason_to_keep(self, who: str, written: Mapping[str, str]) -> str:
        """Empty if the new mark may take the place of the one that is `written`."""
        how = "To have it entered, empty their points in the gradebook and mark again."
        page = self._pages.get(who)
        if not page or not _agree(written, point_cells(self.assignment, self._on_page(who))):
            return f", since it may have been given by hand. {how}"
        if self._is_only_worse(self.results[who], page):
            return f", since it is better. {how}"
        return "" if self.replace else f". To change it, mark again with {REPLACE}."

    def _is_only_worse(self, result: Grade, page: SavedFeedback) -> bool:
        """As another try may be. The same work may fall, for new points or for copying."""
        tasks = zip(self.assignment.tasks, page.scores, page.out_of, strict=False)
        rescaled = sum(task.points * score / out_of for task, score, out_of in tasks)
        rounding = sum(ROUND_OFF * task.points / min(page.out_of) for task in self.assignment.tasks)
        return result.points + result.withheld < rescaled - rounding

    def _files(self) -> Iterator[FileChange]:
        yield from ((path, None) for path in self._displaced)
        yield from self._gradebooks()
        yield self._report()
        for who, result in tracked("Writing feedback", self.results.items()):
            path = feedback_path(self.folder, result.hand)
            is_free = who in self._entered or bool(self._displaced) or not path.exists()
            if result.problems and is_free and who not in self._kept:
                yield path, feedback_page(self.assignment, result)

    def _gradebooks(self) -> Iterator[FileChange]:
        handed_in = {who for who, result in self.results.items() if result.status != "missing"}
        for book in self._books:
            if isinstance(book, SavedWorkbook):
                book.list_troubles(self.troubles, handed_in, self._entered)
            if book.is_changed:
                yield book.path, book.content()
        rows = gradebook_rows(self.assignment, list(map(self._as_given, self.results)))
        there = {book.path.name for book in self._books}
        if CSV not in there:
            yield self.folder / CSV, csv_bytes(rows)
        if XLSX not in there:
            troubles = [list(row) for row in (Trouble._fields, *self.troubles)]
            yield self.folder / XLSX, gradebook_xlsx({MARKS_SHEET: rows, TROUBLES_SHEET: troubles})

    def _report(self) -> FileChange:
        """One on part of the class goes beside the report on the rest."""
        earlier = self.marked_earlier
        report = class_report(self.assignment, self.results.values(), self.troubles, earlier)
        if not earlier:
            return self.folder / REPORT, report
        paths = (self.folder / f"report-{number}.html" for number in count(2))
        path = next(each for each in paths if not each.exists() or each.read_bytes() == report)
        self.notes.append(f"The report on this work is {path}.")
        return path, report

    def _setting_aside(self, files: Iterable[FileChange]) -> Iterator[FileChange]:
        aside, is_used = folder_for_replaced(self.folder), False
        for path, content in dict(files).items():
            earlier = path.read_bytes() if path.is_file() else None
            if earlier != content:
                if earlier is not None:
                    is_used = True
                    yield aside / path.relative_to(self.folder), earlier
                yield path, content
        if is_used:
            self.notes.append(f"The files that changed are kept, as they were, in {aside}.")
