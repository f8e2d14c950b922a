"""Making a page's links and pictures work inside the site, wherever it is put."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

from phylostep.exports.site.cells import Warn

HOMEWORK_FILES = ("problem-set.json", "keys/problem-set.json", "gradebook.csv")


def _is_private(path: Path, top: Path) -> bool:
    """A notebook's source, or anything in a folder of a class's problems, keys or marks."""
    folders = [folder for folder in path.parents if top in folder.parents]
    is_among_homework = any((each / name).exists() for each in folders for name in HOMEWORK_FILES)
    return path.suffix == ".ipynb" or path.name in HOMEWORK_FILES or is_among_homework


def relink(
    body: BeautifulSoup, folder: Path, pages: Mapping[str, str], warn: Warn
) -> dict[str, bytes]:
    """`pages` has each notebook's name in the site. Gives the other files that the page needs."""
    files, folder = {}, folder.resolve()
    for tag in body.select("a[href], [src]"):
        attribute = "src" if tag.has_attr("src") else "href"
        address = urlsplit(str(tag[attribute]))
        if address.netloc and attribute == "src":
            warn(f"{address.geturl()} would need the network, so it is a link instead.")
            words = str(tag.get("alt") or tag.get("title") or address.geturl())
            tag.replace_with(body.new_tag("a", href=address.geturl(), string=words))
        if address.scheme or address.netloc or not address.path:
            continue
        path = (folder / unquote(address.path)).resolve()
        name = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""
        if name in pages:
            tag[attribute] = address._replace(path=quote(pages[name])).geturl()
        elif name and path.is_file() and not _is_private(path, folder):
            files[f"files/{name}"] = path.read_bytes()
            tag[attribute] = address._replace(path=quote(f"files/{name}")).geturl()
        elif path.suffix == ".ipynb" and path.is_file():
            tag.replace_with(f"{tag.get_text()} (which opens only in Jupyter)")
        else:
            warn(f"{address.path} is left out: it is missing, outside the folder, or homework.")
            tag.replace_with(tag.get_text() or str(tag.get("alt", "")))
    return files
