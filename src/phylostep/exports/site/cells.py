"""A notebook's prose and outputs as HTML. Its code is never written out."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from urllib.parse import unquote

import mistune
from bs4 import BeautifulSoup, Comment
from latex2mathml.converter import convert

from phylostep.data.json_text import Json
from phylostep.exports.site import VIEW_TYPE

Warn = Callable[[str], None]
LEFT_OUT = "jupyter-only"
NEEDS_KERNEL = (
    '<p class="absent"><b>This part works only in JupyterLab or Voilà.</b> It needs Python running'
    " behind the page, which this site does not have. Your instructor can tell you where to"
    " open it.</p>"
)
PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")


def _markdown(text: str, warn: Warn) -> str:
    def formula(latex: str, display: str) -> str:
        try:
            return convert(latex, display=display)
        except Exception:  # The converter's errors have no class in common.
            warn(f"the formula {latex} could not be typeset, and is shown as written.")
            return f"<code>{escape(latex)}</code>"

    # Pasted pictures have addresses that mistune would otherwise drop.
    html = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True)
    render = mistune.create_markdown(
        renderer=html, plugins=["table", "strikethrough", "url", "math"]
    )
    html.register("inline_math", lambda _, latex: formula(latex, "inline"))
    html.register("block_math", lambda _, latex: formula(latex, "block"))
    return str(render(text))


def _picture_address(data: Json) -> str:
    kind = next((kind for kind in PICTURES if kind in data), None)
    if kind is None:
        return ""
    content = b64encode(data[kind].encode()).decode() if "<" in data[kind] else data[kind]
    return f"data:{kind};base64,{''.join(content.split())}"


def _prose(cell: Json, warn: Warn) -> str:
    attached = cell.get("attachments", {})
    return re.sub(
        r'(?<=src=")attachment:([^"]*)',
        lambda name: _picture_address(attached.get(unquote(name[1]), {})),
        _markdown(cell["source"], warn),
    )


def _output(output: Json, warn: Warn) -> str:
    data = output.get("data", {"text/plain": output.get("text") or output.get("evalue", "")})
    if view := data.get(VIEW_TYPE):
        if len(view) == 1:
            warn(*view)
            return NEEDS_KERNEL
        title, renderer, packed = map(escape, view)
        return (
            f'<div class="view" data-phylostep-view="{renderer}" data-packed="{packed}">'
            f'<p class="absent">{title} needs JavaScript. If this stays, unpack the whole site'
            " and open it in a web browser.</p></div>"
        )
    if picture := _picture_address(data):
        return f'<p><img src="{picture}" alt="{escape(data.get("text/plain", "A figure"))}"></p>'
    is_live = any(kind.startswith("application/vnd.") for kind in data)
    if is_live or "<script" in data.get("text/html", ""):
        return NEEDS_KERNEL
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return _markdown(text, warn)
    return f'<pre class="output">{escape(data.get("text/plain", ""))}</pre>'


def _parts(notebook: Json, warn: Warn) -> Iterator[str]:
    for cell in notebook["cells"]:
        if LEFT_OUT in cell["metadata"].get("tags", ()):
            continue
        if cell["cell_type"] == "markdown":
            yield _prose(cell, warn)
        for output in cell.get("outputs", ()):
            if output.get("name") != "stderr":
                yield _output(output, warn)


def body_of(notebook: Json, warn: Warn) -> BeautifulSoup:
    body = BeautifulSoup("", "html.parser")
    # Cell by cell, as in Jupyter, so that a tag left open swallows nothing after it.
    for part in _parts(notebook, warn):
        body.append(BeautifulSoup(part, "html.parser"))
    # Jupyter shows neither, so they may hold what the author never meant students to read.
    for hidden in (*body("script"), *body(string=lambda text: isinstance(text, Comment))):
        hidden.extract()
    for heading in body(re.compile("^h[1-6]$")):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))
    for corner in body.select("th:empty"):
        corner.name = "td"
    for wide in body.select("table, pre, math[display=block]"):
        wide.wrap(body.new_tag("div", attrs={"class": "scrolls", "tabindex": "0"}))
    return body
