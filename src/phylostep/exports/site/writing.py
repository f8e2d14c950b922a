"""Writing a site to a folder or a zip, over an earlier build and over nothing else."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from phylostep.data.errors import InputError

LISTING = "phylostep-site.txt"
"""The files of the last build, one a line."""


def _in_the_way(path: Path) -> InputError:
    return InputError(f"{path} is there already, and is other work. Build under another name.")


def _write_zip(files: dict[str, bytes], path: Path) -> None:
    if path.exists():
        if not is_zipfile(path):
            raise _in_the_way(path)
        with ZipFile(path) as earlier:
            if LISTING not in earlier.namelist():
                raise _in_the_way(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _write_folder(files: dict[str, bytes], folder: Path) -> None:
    listing = folder / LISTING
    earlier = set(listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ())
    for name in sorted(files.keys() - earlier - {LISTING}):
        if (folder / name).exists() and (folder / name).read_bytes() != files[name]:
            raise _in_the_way(folder / name)
    # A lesson that was withdrawn must not stay published.
    for name in earlier - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_site(files: dict[str, bytes], path: Path) -> None:
    write = _write_zip if path.suffix.lower() == ".zip" else _write_folder
    write({LISTING: "".join(f"{name}\n" for name in sorted(files)).encode()} | files, path)
