"""What every method must do. Each check takes a method's record and an empty folder."""

import contextlib
import io
from dataclasses import fields, replace
from inspect import signature

import pypdf
from frames import assert_every_line_is_true
from students import answer_rightly

import phylostep as ps
from phylostep.api.app import EXAMPLES, Selection
from phylostep.cli import main
from phylostep.data.alignment import Alignment
from phylostep.data.trees import Trees
from phylostep.data.unaligned import Unaligned
from phylostep.teaching.subjects import is_practised, subject_of
from phylostep.views.frames import encode_frames, encode_outline


def example_inputs(method):
    return [getattr(ps.examples, each, each) for each in method.examples]


def example_run(method):
    return getattr(ps, method.function.__name__)(*example_inputs(method))


def first_steps(walk):
    return encode_outline(walk), encode_frames(walk, range(min(len(walk), 12)))


def has_a_function_with_its_settings(method, folder):
    assert method.function.__name__ in dir(ps)
    assert method.function.__doc__
    run = example_run(method)
    assert isinstance(run, method.run)
    assert run.steps.recipe.method == method.name
    assert run.steps.recipe.settings == method.settings()
    keywords = signature(method.function).parameters
    assert {each.name for each in fields(method.settings)} <= set(keywords)


def writes_true_lines(method, folder):
    """To within the rounding of the numbers that a line shows."""
    assert_every_line_is_true(example_run(method), tolerance=0.06, relative=0.01)


def is_saved_and_loaded(method, folder):
    run = example_run(method)
    walks = [run.steps]
    for switch in run.steps.switches:
        other = next(each for each in switch.options if each != switch.value)
        walks.append(run.steps.with_setting(switch.name, other))
        assert walks[-1].recipe.decided != run.steps.recipe.decided
    for number, walk in enumerate(walks):
        method.run(walk, 1).save(folder / f"{number}.json")
        loaded = ps.load(folder / f"{number}.json")
        assert (type(loaded), loaded.position) == (type(run), min(1, len(walk) - 1))
        assert first_steps(loaded.steps) == first_steps(walk)


def refuses_a_wrong_setting_by_name(method, folder):
    for name, setting in method.settings.described().items():
        if "action" not in setting.argument:
            try:
                replace(method.settings(), **{name: "nonsense"})
            except ps.InputError as error:
                assert name in str(error)
            else:
                raise AssertionError(f"{name} took nonsense")


def _as_text(data):
    if isinstance(data, Alignment | Unaligned):
        return "".join(f">{name}\n{letters}\n" for name, letters in data.sequences.items())
    if isinstance(data, Trees):
        return "\n".join(tree.to_newick() for tree in data)
    return data if isinstance(data, str) else data.to_pandas().to_csv()


def has_a_command(method, folder):
    files = [folder / f"input{number}.txt" for number in range(len(method.examples))]
    for file, data in zip(files, example_inputs(method), strict=True):
        file.write_text(_as_text(data), encoding="utf-8")
    command = [method.name.replace("_", "-"), *map(str, files)]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main(command) == 0
    assert printed.getvalue().strip()
    assert main([*command, "-o", str(folder / "run.json")]) == 0
    by_function = method.function(*files)
    assert first_steps(ps.load(folder / "run.json").steps) == first_steps(by_function.steps)


def has_a_place_in_the_app(method, folder):
    selection, title = Selection(), method.title
    for source in EXAMPLES:
        selection.pick("source", source)
        if title not in selection.menus()["tools"]:
            selection.pick("link", method.name)
            is_fit = not selection.chain.links[method.name].problem
        elif is_fit := selection.menus()["tools"][title]:
            selection.pick("tool", title)
        if is_fit:
            assert selection.start().steps.recipe.method == method.name
            return
    raise AssertionError(f"No example suits {title}")


def is_practised_and_printed(method, folder):
    if is_practised(method):
        practice = ps.practice(method.name, taxa=4, seed=1)
        practice.save(folder / "practice.html")
        answer_rightly(practice)
        assert practice.question is None
    if subject_of(method):
        run = example_run(method)
        run.save(folder / "key.pdf")
        run.save(folder / "sheet.pdf", worksheet=True)
        key, sheet = (
            "".join(page.extract_text() for page in pypdf.PdfReader(folder / name).pages)
            for name in ("key.pdf", "sheet.pdf")
        )
        assert sum(map(str.isdigit, key)) > sum(map(str.isdigit, sheet)) > 0


def is_set_and_marked(method, folder):
    if not is_practised(method, as_homework=True):
        return
    homework = ps.problem_set(method.name, taxa=4, students=["ana", "ben"], seed=1)
    assert repr(homework["ana"].problems) != repr(homework["ben"].problems)
    homework.save(folder / "week", ["html", "ipynb", "xlsx", "pdf", "moodle", "qti"])
    saved = ps.read_problem_set(folder / "week")
    # The first simulated student is right throughout, and the second slips once.
    ps.examples.simulate_submissions(saved, folder / "in")
    marks = saved.grade(folder / "in")
    assert marks["ana"].points == 10 > marks["ben"].points > 5
    marks.save(folder / "marks")


CHECKS = [
    has_a_function_with_its_settings,
    writes_true_lines,
    is_saved_and_loaded,
    refuses_a_wrong_setting_by_name,
    has_a_command,
    has_a_place_in_the_app,
    is_practised_and_printed,
    is_set_and_marked,
]
