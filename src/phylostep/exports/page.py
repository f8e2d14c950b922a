"""One HTML file that holds the front end and its data, and works from file:// with no network."""

import gzip
from base64 import b64encode
from hashlib import sha256
from html import escape
from typing import NamedTuple

from phylostep.data.json_text import compact
from phylostep.views.payload import STATIC

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; form-action 'none'; \
base-uri 'none'; script-src 'sha256-{checksum}'; style-src 'unsafe-inline'; img-src data: blob:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; font-family: system-ui, sans-serif }}
body {{ max-width: 80rem; margin: 0 auto; padding: min(2vw, 1.5rem) }}
</style>
</head>
<body>
<main id="phylostep-page" data-renderer="{renderer}">
<p>{title} needs JavaScript. If this stays, download the file and open it in a web browser.</p>
</main>
<script id="phylostep-data" type="application/json">{data}</script>
<script type="module">{bundle}</script>
</body>
</html>
"""


class View(NamedTuple):
    """A stepper or tutor that needs no kernel, for a page of its own or a place in a longer one."""

    title: str
    renderer: str
    data: str


def packed(data: object) -> str:
    """Frames repeat themselves, so they shrink many times over. See `unpacked` in page/open.ts."""
    return b64encode(gzip.compress(compact(data).encode(), mtime=0)).decode()


def page_html(title: str, renderer: str, data: object, script: str = "view.js") -> bytes:
    """`renderer` names one of `pages` in the source of `script`, which is given `data`."""
    bundle = (STATIC / script).read_text(encoding="utf-8")
    return PAGE.format(
        title=escape(title),
        renderer=escape(renderer),
        # With no "<" in it, nothing in the data can end its element or open a comment.
        data=compact(data).replace("<", r"\u003c"),
        bundle=bundle,
        checksum=b64encode(sha256(bundle.encode()).digest()).decode(),
    ).encode()
