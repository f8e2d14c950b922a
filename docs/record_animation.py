"""Records the README's animation from the real widget, in JupyterLab: `make animation`."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))
from browser.lab import chromium, running_lab  # noqa: E402
from browser.stepper import press  # noqa: E402

CELL = "import phylostep as ps\nps.neighbor_joining(ps.examples.wikipedia_nj)"
ROUND = 5


def frames(notebook):
    """Each picture, with how many milliseconds it stays."""
    widget = notebook.widget(0)

    def still(milliseconds):
        notebook.page.wait_for_timeout(900)
        return Image.open(io.BytesIO(widget.screenshot())).convert("RGB"), milliseconds

    yield still(1800)
    last = int(widget.get_by_role("slider", name="Step", exact=True).get_attribute("max"))
    for position in range(1, last + 1):
        press(widget, "Next step")
        if position <= ROUND or position % ROUND in (3, 4) or position == last:
            yield still(3000 if position == last else 1700 if position <= ROUND else 1100)
        if position == 2:
            widget.locator("td[data-key^='D:']").nth(5).hover()
            yield still(2200)


with (
    tempfile.TemporaryDirectory() as folder,
    chromium() as browser,
    running_lab(folder, browser) as lab,
):
    pictures, durations = zip(*frames(lab.open(CELL, width=1240)), strict=True)
size = tuple(map(max, zip(*(picture.size for picture in pictures), strict=True)))
pages = [Image.new("RGB", size, "white") for _ in pictures]
for page, picture in zip(pages, pictures, strict=True):
    page.paste(picture)
pages[0].save(
    DOCS / "animation.gif", save_all=True, append_images=pages[1:], duration=durations, loop=0
)
