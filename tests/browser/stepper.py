"""Using a stepper in the page as a person would."""

from itertools import combinations
from pathlib import Path

from playwright.sync_api import expect

TESTS = Path(__file__).parents[1]
IMPORTS = f"import sys; sys.path.append({str(TESTS)!r}); import simulated, phylostep as ps\n"


def press(widget, name, times=1):
    for _ in range(times):
        widget.get_by_role("button", name=name, exact=True).click()


def expect_position(widget, position):
    expect(widget).to_have_attribute("data-position", str(position))


def go_to(widget, position):
    widget.get_by_role("slider", name="Step", exact=True).fill(str(position))
    expect_position(widget, position)


def drawn_lines(widget, *traces):
    """How many separate lines Plotly has put in the page for these traces."""
    return sum(widget.locator(f".ps-plot .trace{trace} path.js-line").count() for trace in traces)


def marked_tips(widget):
    return widget.locator(".ps-tip[data-mark=chosen]").all_inner_texts()


def label_boxes(widget, selector=".ps-labels > *"):
    return widget.locator(selector).evaluate_all(
        "labels => labels.map(e => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight])"
    )


def overlapping(boxes):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if all(a[at] + 1 < b[at] + b[at + 2] and b[at] + 1 < a[at] + a[at + 2] for at in (0, 1))
    ]
