"""Takes the files out of a hex, whichever editor saved it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile, manifest, originals, storage
from bitarcade.hexes.library_mark import marked_modules
from bitarcade.hexes.makecode_project import read_project
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model

_OLD_SCRIPT = 0x3E000
"""Early editors put one script here: 'MP', its length in two bytes, then its text."""
_STALE_PYTHON = "main.py may be older than the program, which was last open in another view."


class Extracted(NamedTuple):
    files: dict[Path, bytes]
    """By harmless paths, to be put inside any folder. A folder's manifest is among them."""
    menu: Sequence[Path | str] = ()
    """What to build for the same menu: some of those paths, and the names of our games."""
    warning: str = ""
    for_editor: bool = False
    """Whether it had our library for the Python Editor, which is left out of `files`."""


def extract(path: Path, *, stored: bool = False) -> Extracted:
    """The user's files as they were saved, if the hex has them; else, or if asked, the board's."""
    return extract_bytes(disk.read_bytes(path, limits.HEX_BYTES), str(path), stored=stored)


def extract_bytes(data: bytes, name: str, *, stored: bool = False) -> Extracted:
    """`extract`, for a hex that is in memory. Errors call it `name`."""
    data = hexfile.normalise(data)
    images = hexfile.parse_images(data, name)
    if not stored and any(map(hexfile.is_makecode, images.values())):
        project = read_project(data, name)
        names = disk.local_names(project)
        found = {Path(names[file]): text.encode() for file, text in project.items()}
        return Extracted(found, warning=_STALE_PYTHON if MAIN in list(project)[1:] else "")
    files = _stored_files(images, name)
    warning = ""
    try:
        carried = None if stored else originals.decode(hexfile.other_data(data))
        if carried and carried.are_behind(files):
            raise originals.Unreadable("another tool has changed the program since")
        if carried:
            return _as_saved(carried, files)
    except originals.Unreadable as error:
        warning = (
            f"these are the board's files, and not those that it was built from: {error.what}."
        )
    ours = set() if stored else marked_modules(files)
    files = {name: data for name, data in files.items() if name not in ours}
    names = disk.local_names(files)
    found = {Path(names[name]): data for name, data in files.items()}
    return Extracted(found | _manifest(Path(), names), warning=warning, for_editor=bool(ours))


def _manifest(folder: Path, names: Mapping[str, str]) -> dict[Path, bytes]:
    """Tells a build of the folder to take every file, even one that the program never names."""
    return {folder / manifest.EXTRACTED: manifest.encode(names)} if len(names) > 1 else {}


def files_in_hex(path: Path, model: Model | None = None) -> dict[str, bytes]:
    """The files that a board gets from this hex: one of this model, or else of either."""
    images = {model: hexfile.load_image(path, model)} if model else hexfile.load_images(path)
    return _stored_files(images, str(path))


def _stored_files(images: Mapping[Model, hexfile.Image], path: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for model, image in images.items():
        hexfile.require_micropython(image, path)
        try:
            found = old_script(image) or storage.read_files(image)
        except BitarcadeError as error:
            raise BitarcadeError(error.what, error.advice, file=path) from error
        for name, data in found.items():
            # Both boards nearly always get the same files. If not, keep both versions.
            files[name if files.get(name, data) == data else f"{model}_{name}"] = data
    if not files:
        raise BitarcadeError(
            "this hex holds MicroPython, but no files.",
            "Check that it is the right one.",
            file=path,
        )
    return files


def _as_saved(carried: originals.Originals, stored: dict[str, bytes]) -> Extracted:
    """Data, such as high scores, may have been changed or added since: the board's copy wins."""
    made = dict(carried.made)
    data = {name: content for name, content in stored.items() if name not in made}
    files = {(file.folder, file.name): data.get(file.name, file.data) for file in carried.files}
    placed = {name for _, name in files}
    files |= {("", name): content for name, content in data.items() if name not in placed}
    folders = disk.local_names({folder for folder, _ in files} - {""})
    paths = {(folder, ""): Path(safe) for folder, safe in folders.items()}
    manifests: dict[Path, bytes] = {}
    for folder in ("", *folders):
        inside = [name for at, name in files if at == folder]
        names = disk.local_names(inside, () if folder else folders.values())
        here = Path(folders.get(folder, ""))
        paths |= {(folder, name): here / safe for name, safe in names.items()}
        if not carried.menu or (folder, "") in carried.menu:
            manifests |= _manifest(here, names)
    menu = [paths.get(place) or disk.local_names([place[1]])[place[1]] for place in carried.menu]
    return Extracted({paths[place]: content for place, content in files.items()} | manifests, menu)


def old_script(image: hexfile.Image) -> dict[str, bytes]:
    """The program that an early editor appended to the firmware, as main.py; or nothing."""
    data = image.get(_OLD_SCRIPT, b"")
    if not data.startswith(b"MP"):
        return {}
    return {MAIN: data[4 : 4 + int.from_bytes(data[2:4], "little")]}
