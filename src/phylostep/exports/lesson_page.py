"""The stepper as a page. What needs a kernel is worked out beforehand, or is not offered."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from random import Random
from statistics import median
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json, compact
from phylostep.data.progress import task
from phylostep.exports.held_files import HeldFiles
from phylostep.exports.page import View, packed, page_html
from phylostep.exports.variants import Variants, values_offered
from phylostep.stepping.panels import MatrixPanel, Option, Panel, TreePanel
from phylostep.stepping.plots import ScatterPanel
from phylostep.stepping.sketches import SketchPanel
from phylostep.stepping.step import Invitation, Step
from phylostep.stepping.walk import Walk
from phylostep.views.frames import encode_frame, encode_outline
from phylostep.views.payload import Payload
from phylostep.views.search import encode_search

MOST_STEPS = 3_000
# Characters of JSON, before packing: for the run itself, and for a run with all its variants.
MOST_CHARACTERS, ROOM_FOR_VARIANTS = 60_000_000, 8_000_000
STEPS_SAMPLED = 9


def _too_large(walk: Walk) -> InputError:
    return InputError(
        f"This run is too large for one page, which holds up to {MOST_STEPS:,} steps and"
        f" {MOST_CHARACTERS // 10**6} MB of numbers. Save {walk.page_plan.smaller}, or one step"
        " as .svg, or the run as .json to open with ps.load()."
    )


def _characters_a_step(walk: Walk) -> float:
    sizes, sent = [], set[str]()
    for position in Random(0).sample(range(len(walk)), min(len(walk), STEPS_SAMPLED)):
        payload = Payload(walk.style, sent)
        sizes.append(len(compact([encode_frame(walk[position], payload), payload.json()])))
        sent |= payload.parts.keys()
    return median(sizes)


class LessonPage:
    def __init__(self, walk: Walk) -> None:
        if len(walk) > MOST_STEPS:
            raise _too_large(walk)
        each = _characters_a_step(walk)
        most_steps = min(MOST_STEPS, int(MOST_CHARACTERS / each))
        self.variants = variants = Variants(walk)
        plan = walk.page_plan
        sliders = {each.name for each in walk.controls if each.kind == "slider"}
        # There must be a way back to these, though they may not be among the values offered.
        own = {each.name: [each.value] for each in walk.controls if each.name in sliders}
        own |= {each.name: [each.value] for each in walk.switches}
        needed: Json = {name: own.get(name, ()) for name in plan.needed}
        if not variants.offer(needed, most_steps):
            raise _too_large(walk)
        self.room = min(MOST_STEPS, int(ROOM_FOR_VARIANTS / each))
        names = {name: None for each in variants.walks.values() for name in values_offered(each)}
        for name in sorted(names, key=lambda name: (name in sliders, name != plan.first)):
            # Half the room is kept for ties.
            if name not in needed:
                variants.offer({name: own.get(name, ())}, self.room // 2)
        self._has_search = bool(encode_search(walk))
        self.files = HeldFiles()
        self.parts: Json = {}
        self.frames: dict[str, int] = {}
        """Variants share the frames in which they do not differ."""
        self.characters = 0
        self._options: dict[Hashable, tuple[Option, ...]] = {}
        self._made: dict[Hashable, int] = {}
        """Both by a step's likeness, so that one that variants share is made only once."""

    def lessons(self, advance: Callable[[], None] = lambda: None) -> list[Json]:
        """`advance` is called for each step."""
        lessons: list[Json] = []
        # Encoding a walk finds its ties, which add more walks.
        while len(lessons) < len(self.variants.walks):
            lessons.append(self._lesson(list(self.variants.walks)[len(lessons)], advance))
        return lessons

    def _lesson(self, name: bytes, advance: Callable[[], None]) -> Json:
        variants, walk = self.variants, self.variants.walks[name]
        moves: list[tuple[list[Any], bytes]] = []
        settings: dict[str, list[Any]] = {}
        for setting, value, target in variants.changes[name]:
            settings.setdefault(setting, []).append(value)
            moves.append(([setting, value], target))

        def is_ready(position: int, option: Option) -> bool:
            if target := variants.fork(walk, position, option.choice, self.room):
                moves.append(([position, option.choice], target))
            return bool(target)

        frames = []
        for position in range(len(walk)):
            like, step = walk.likeness(position), None
            if like not in self._options:
                step = walk[position]
                self._options[like] = step.options
            options = tuple(each for each in self._options[like] if is_ready(position, each))
            offer = like, repr(options), *settings
            if offer not in self._made:
                shown = _offering(step or walk[position], settings, options)
                self._made[offer] = self._frame(walk, shown)
            frames.append(self._made[offer])
            advance()
        outline, numbers = encode_outline(walk), {key: at for at, key in enumerate(variants.walks)}
        for kind in ("settings", "controls"):
            outline[kind] = [
                _limited(each, settings.get(each["name"], [])) for each in outline[kind]
            ]
        outline["settings"] = [each for each in outline["settings"] if each["options"]]
        places = {
            numbers[target]: [
                variants.walks[target].same_place(walk, at) for at in range(len(walk))
            ]
            for target in dict.fromkeys(target for _, _, target in variants.changes[name])
        }
        return {
            "outline": outline,
            "frames": frames,
            "moves": [[request, numbers[target]] for request, target in moves],
            "places": places,
            "downloads": self.files.of(walk),
        }

    def _frame(self, walk: Walk, step: Step) -> int:
        payload = Payload(walk.style, self.parts)
        frame = encode_frame(step, payload, with_spare_rows=self._has_search)
        for number in payload.numbers.values():
            number.pop("editable", None)
        self.parts |= payload.parts
        text = compact(payload.json() | {"frame": frame, "parts": {}})
        self.characters += len(compact(payload.parts)) + (0 if text in self.frames else len(text))
        if self.characters > 2 * MOST_CHARACTERS:
            raise _too_large(walk)
        return self.frames.setdefault(text, len(self.frames))


def _limited(control: Json, values: list[Any]) -> Json:
    """A setting or control with only the values that are ready. One alone is no choice."""
    is_slider = control.get("kind") == "slider"
    options = (
        sorted(values) if is_slider else [each for each in control["options"] if each in values]
    )
    return control | (
        {"options": options} if len(options) > 1 else {"kind": "fixed", "options": []}
    )


def _offering(step: Step, settings: Json, options: tuple[Option, ...]) -> Step:
    """The step with only the choices that the page can answer."""
    choices = [option.choice for option in options]

    def limited(panel: Panel) -> Panel:
        match panel:
            case MatrixPanel():
                return replace(panel, pickable=False)
            case ScatterPanel() if panel.pick not in settings:
                return replace(panel, pick="")
            case SketchPanel():
                return replace(panel, is_live=False)
            case TreePanel():
                notes = [
                    note
                    if note.option and note.option.choice in choices
                    else replace(note, option=None)
                    for note in panel.notes
                ]
                grips = {node: name for node, name in panel.grips.items() if name in settings}
                return replace(panel, notes=notes, grips=grips)
        return panel

    panels = tuple(map(limited, step.panels))
    return replace(step.without(Invitation), options=options, panels=panels)


def lesson_view(walk: Walk, position: int) -> View:
    # How many steps there will be is known only at the end, since ties add to them.
    with task("Steps written to the page") as advance:
        page = LessonPage(walk)
        lessons = page.lessons(advance)
    # Parts pack better beside their like.
    parts = dict(sorted(page.parts.items(), key=lambda each: [*each[1]]))
    data = {"lessons": lessons, "parts": parts, "frames": [*page.frames], "position": position}
    return View(walk.title, "stepper", packed(data | {"downloads": page.files.offers}))


def lesson_page(walk: Walk, position: int) -> bytes:
    return page_html(*lesson_view(walk, position))
