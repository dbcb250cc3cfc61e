"""Adds to a bundle the user's files as they were saved, laid out so that they build again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from bitarcade.hexes.originals import Original, Originals, digest
from bitarcade.hexes.storage import MAIN
from bitarcade.program.bundle import Bundle
from bitarcade.program.gather import Taken
from bitarcade.program.targets import Target
from bitarcade.source.parsing import module_name


def with_originals(bundle: Bundle, programs: Sequence[tuple[Target, Taken]]) -> Bundle:
    """A lone program becomes main.py. In a menu each keeps its name, and a folder stays one."""
    files: dict[tuple[str, str], bytes] = {}
    menu: list[tuple[str, str]] = []
    for program, taken in programs:
        if not program.own:
            menu.append(("", program.name))
            continue
        entry = program.entry.name if len(programs) > 1 else MAIN
        paths = {_kept_as(path, name): path for path, name in taken.items() if bundle.get(name)}
        saved = {
            name: program.read(path) for name, path in (paths | {entry: program.entry}).items()
        }
        differs = any(files.get(("", name), data) != data for name, data in saved.items())
        clashes = differs or ("", entry) in menu
        folder = program.name if len(programs) > 1 and (program.is_folder or clashes) else ""
        if not program.is_folder and sum(p.entry.name == entry for p, _ in programs) > 1:
            folder = program.entry.parent.name.strip(".") or folder  # As in amy/game.py.
        while folder and any(folder == (at or name) for at, name in files):
            folder += "_"
        files |= {(folder, name): data for name, data in saved.items()}
        menu.append((folder, "" if program.is_folder else entry))
    return _with(bundle, files, menu if len(menu) > 1 else [])


def with_sources(bundle: Bundle, sources: Mapping[str, str | bytes]) -> Bundle:
    files = {
        ("", n): data.encode() if isinstance(data, str) else data for n, data in sources.items()
    }
    return _with(bundle, files, [])


def _kept_as(file: Path, name: str) -> str:
    """A module keeps the name that it was saved under, such as helper.py.txt."""
    return file.name if name == f"{module_name(file.name)}.py" else name


def _with(
    bundle: Bundle, files: Mapping[tuple[str, str], bytes], menu: Sequence[tuple[str, str]]
) -> Bundle:
    if not files:
        return bundle
    originals = tuple(Original(*place, data) for place, data in files.items())
    names = {file.name for file in originals}
    made = (file for file in bundle.files if file.name.endswith(".py") or file.name not in names)
    digests = tuple((file.name, digest(file.stored)) for file in made)
    return replace(bundle, originals=Originals(originals, digests, tuple(menu)))
