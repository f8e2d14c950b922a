"""A feedback page for each student, and the class report. They are plain HTML, with no script."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import mean, median
from typing import Any

import jinja2

from phylostep.data.wording import counted
from phylostep.exports.homework.forms import form_for
from phylostep.exports.homework.grading import Grade
from phylostep.exports.homework.submissions import Trouble
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.marking import Marked
from phylostep.teaching.homework.sets import Assignment
from phylostep.teaching.sheet import TREE, Slot, blanks_in
from phylostep.views.static import tree_svg

BINS, MOST_MISTAKES = 10, 8
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters |= {"short": "{:g}".format, "counted": counted, "drawn": tree_svg}


class Filled:
    """A form with one student's picks and answers in it."""

    def __init__(self, exercise: Exercise, marked: Marked) -> None:
        self.form, self.marked = form_for(exercise), marked
        self.merges = exercise.merges._replace(lineups=marked.lineups)
        self.words = self.merges.words

    def distance(self, slots: Sequence[Slot]) -> str:
        older, younger = sorted(map(self.merges.node, slots))
        round_ = younger - len(self.form.given)
        if older == younger or round_ < 0:
            return "0" if older == younger else self.form.given[older][younger]
        at = self.marked.lineups[2 * round_ + 1].index(older) - 2
        return self.marked.marks[self.form.rounds[round_].distances[at]].given or "?"


def feedback_page(assignment: Assignment, result: Grade) -> bytes:
    exercises = (each.exercise().for_homework() for each in result.hand.problems)
    forms = map(Filled, exercises, result.problems)
    problems = zip(forms, result.scores, assignment.tasks, strict=True)
    page = TEMPLATES.get_template("feedback.html")
    return page.render(assignment=assignment, result=result, problems=list(problems)).encode()


def _stages(exercise: Exercise) -> dict[str, str]:
    """The title of each place's section, if there are several."""
    sections = [each for each in exercise.sections if not each.is_key_only]
    titles = {blank.place: each.title for each in sections for blank in blanks_in(each.parts)}
    return titles | {TREE: sections[-1].title} if len(sections) > 1 else {}


def _steps(work: list[Marked], exercise: Exercise) -> Iterator[tuple[str, str, Counter[str]]]:
    """For each kind of blank in each section: their titles, and how the blanks fared."""
    outcomes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    stages, kinds = _stages(exercise), {TREE: "The tree", **exercise.kinds}
    for marked in work:
        for place, mark in marked.marks.items():
            outcomes[stages.get(place, ""), kinds[mark.kind]][mark.outcome] += 1
    return ((*step, counts) for step, counts in outcomes.items())


def _mistakes(work: list[Marked], kinds: Mapping[str, str]) -> Iterator[tuple[str, str, int]]:
    """Each counts once a student. Of its wordings, which name nodes, the commonest stands."""
    causes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    students: Counter[tuple[str, str]] = Counter()
    for marked in work:
        made = {(m.kind, m.mistake[0]): m.mistake[1] for m in marked.marks.values() if m.mistake}
        students.update(made.keys())
        for mistake, cause in made.items():
            causes[mistake][cause] += 1
    for mistake, count in students.most_common(MOST_MISTAKES):
        yield kinds[mistake[0]], causes[mistake].most_common(1)[0][0], count


def _problem_summary(at: int, marked: list[Grade]) -> dict[str, Any]:
    exercise = marked[0].hand.problems[at].exercise().for_homework()
    work = [result.problems[at] for result in marked]
    return {
        "title": exercise.title,
        "mean": round(mean(result.scores[at] for result in marked), 2),
        "right_trees": sum(each.is_right_tree for each in work) if work[0].method_tree else None,
        "steps": list(_steps(work, exercise)),
        "mistakes": list(_mistakes(work, exercise.kinds)),
    }


def class_report(
    assignment: Assignment,
    results: Collection[Grade],
    troubles: Sequence[Trouble],
    marked_earlier: Collection[str],
) -> bytes:
    marked = [result for result in results if result.problems]
    points = [result.points for result in marked]
    bins = Counter(min(BINS - 1, int(BINS * each / assignment.points)) for each in points)
    problems = range(len(assignment.tasks) if marked else 0)
    page = TEMPLATES.get_template("report.html").render(
        assignment=assignment,
        names={result.hand.student.id: result.hand.student.label for result in results},
        marked=len(marked),
        earlier=len(marked_earlier),
        mean=round(mean(points or [0]), 1),
        median=round(median(points or [0]), 1),
        bins=[bins[at] for at in range(BINS)],
        problems=[_problem_summary(at, marked) for at in problems],
        troubles=troubles,
    )
    return page.encode()
