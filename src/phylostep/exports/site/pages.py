"""The files of a site: a page for each notebook, and the one script and style that they share."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import jinja2
from bs4 import BeautifulSoup

from phylostep.data.json_text import Json
from phylostep.exports.site import START_PAGE
from phylostep.exports.site.cells import body_of
from phylostep.exports.site.links import relink
from phylostep.views.payload import STATIC

INDEX = "index.html"
TEMPLATES = Path(__file__).with_name("templates")


class Page(NamedTuple):
    name: str
    title: str
    body: BeautifulSoup | None
    """None for a list of the other pages."""


def _classic_script() -> bytes:
    """Browsers refuse to fetch a module from file://, and pages need none of its exports."""
    module = (STATIC / "view.js").read_text(encoding="utf-8")
    code = re.sub(r"\bexport\{[^{}]*\};", "", module)
    return f'(()=>{{"use strict";{code}\n}})();\n'.encode()


def site_files(
    notebooks: Mapping[str, Json], folder: Path, warn: Callable[[str, str], None]
) -> dict[str, bytes]:
    """By path, from notebooks that have been run. `folder` has the files that they link to."""
    names = {name: f"{Path(name).stem}.html" for name in notebooks}
    if START_PAGE in names and INDEX not in names.values():
        names[START_PAGE] = INDEX
    script = _classic_script()
    files = {
        "phylostep.js": script,
        "site.css": (TEMPLATES / "site.css").read_bytes(),
        "LICENSES.txt": (STATIC / "LICENSES.txt").read_bytes(),
        # Without it, GitHub Pages leaves out files whose names begin with an underscore.
        ".nojekyll": b"",
    }
    pages = []
    for name, notebook in notebooks.items():
        warn_here = partial(warn, f"{name}:")
        body = body_of(notebook, warn_here)
        files |= relink(body, folder, names, warn_here)
        if body.h1 is None:
            body.insert(0, body.new_tag("h1", string=Path(name).stem))
        assert body.h1
        pages.append(Page(names[name], body.h1.get_text(), body))
    if INDEX not in names.values():
        pages.append(Page(INDEX, "Lessons", None))
    pages.sort(key=lambda page: page.name != INDEX)
    text = (TEMPLATES / "page.html").read_text(encoding="utf-8")
    template = jinja2.Template(text, autoescape=True, trim_blocks=True)
    # The checksum keeps a browser from pairing new pages with a script that it has cached.
    shared = {"pages": pages, "checksum": crc32(script)}
    return files | {page.name: template.render(shared, page=page).encode() for page in pages}
