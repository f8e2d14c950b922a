"""Saved pages, opened from file:// with the network off."""

import contextlib

import pytest
from browser.lab import SOURCE

from phylostep.cli import main


def build_site(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(SOURCE))
        assert main(["site", *map(str, arguments)]) == 0


@contextlib.contextmanager
def offline_pages(browser):
    """Gives a function that opens a file. Fails if a page threw or asked for anything else."""
    contexts, faults = [], []

    def open_file(path, width=1280, height=900, **options):
        viewport = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page, allowed = contexts[-1].new_page(), (path.as_uri(), "blob:", "data:")
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(allowed) or faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []
