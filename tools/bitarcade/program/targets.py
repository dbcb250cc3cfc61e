"""Works out what a TARGET names, and which of the user's files lie beside it."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import manifest
from bitarcade.hexes.extract import Extracted
from bitarcade.paths import GAMES
from bitarcade.program import catalog
from bitarcade.source.decoding import decode
from bitarcade.source.parsing import Module, is_own, load_module, module_name, parse_module

_WHAT_RUNS = "A program's name ends in .py, or in .hex as MakeCode downloads it. Unpack any zip."
_ENDING = re.compile(r"\.(py|hex)\.txt$", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    """One program: the file that starts it, and the files that it may use."""

    name: str
    entry: Path
    is_folder: bool = False
    neighbours: tuple[Path, ...] = field(default=(), compare=False)
    unsaved: Mapping[Path, bytes] = field(default_factory=dict, compare=False)
    """What an editor holds for some of these files. It counts instead of what is on the disk."""

    def __str__(self) -> str:
        return str(self.entry.parent if self.is_folder else self.entry)

    @cached_property
    def listed(self) -> dict[str, str]:
        """The folder's manifest: files that go on the board, used or not, and their names there."""
        return manifest.read(self.entry.parent, self.unsaved) if self.is_folder else {}

    @property
    def hex_name(self) -> str:
        """Every project has a main.py, so one in another folder is named after that folder."""
        folder = self.entry.parent.resolve()
        elsewhere = self.name.lower() == "main" and folder != Path.cwd().resolve()
        return folder.name if elsewhere and folder.name else self.name

    @property
    def own(self) -> bool:
        return self.entry in self.unsaved or is_own(self.entry)

    def read(self, file: Path) -> bytes:
        if file in self.unsaved:
            return self.unsaved[file]
        return disk.read_bytes(file, limits.SOURCE_BYTES)

    def size(self, file: Path) -> int:
        return len(self.unsaved[file]) if file in self.unsaved else file.stat().st_size

    def load(self, file: Path) -> Module:
        if file in self.unsaved:
            return parse_module(decode(self.unsaved[file], str(file)), str(file), own=True)
        return load_module(file)


def split_ending(name: str) -> tuple[str, str]:
    """`splitext`, but a .txt after .py or .hex is part of the same ending."""
    found = _ENDING.search(name)
    return (name[: found.start()], found[0]) if found else os.path.splitext(name)


def has_hex_name(name: str) -> bool:
    return name.lower().endswith((".hex", ".hex.txt"))


def is_hex(target: str | Path) -> bool:
    return has_hex_name(str(target)) and not os.path.isdir(target)


def shipped() -> list[str]:
    return [*catalog.bundles(), *(game.stem for game in GAMES.glob("*.py"))]


def resolve(targets: Sequence[str | Path | Target]) -> list[Target]:
    """Each program named, once, with bundles opened up. Drafts may share a name, so all stay."""
    found: list[Target] = []
    for target in targets or [catalog.DEFAULT_BUNDLE]:
        if isinstance(target, Target):
            found.append(target)
        else:
            found += [one for one in _resolve(str(target)) if one not in found]
    return found


def _resolve(text: str) -> list[Target]:
    """The user's own folder or file wins over a game or bundle of ours with its name."""
    path = Path(text)
    if text and os.path.isdir(path):
        if main_file(path):
            return [_folder(path)]
        if text not in catalog.bundles():  # A teacher's folder of `lessons` need not be code.
            raise _no_main(path)
    if is_hex(text):
        raise BitarcadeError(
            "a hex file is already built.",
            "Use it alone.",
            cli_hint="`check`, `flash`, `run` and `play` take a hex; `extract` gives its files.",
            file=text,
        )
    # Windows hides the ending that Notepad adds, so game.py may really be game.py.txt.
    for candidate in (path, Path(f"{text}.txt"), Path(f"{text}.py")):
        if os.path.isfile(candidate) and (name := module_name(candidate.name)):
            others = tuple(file for file in files_in(candidate.parent) if file != candidate)
            return [Target(name, candidate, neighbours=others)]
    if text in shipped():
        return [Target(name, GAMES / f"{name}.py") for name in catalog.bundles().get(text, [text])]
    raise _unknown(text)


def _folder(path: Path) -> Target:
    files = files_in(path)
    if len(files) > limits.FILES:
        raise BitarcadeError(
            f"this folder has too many files: {len(files):,}, and the limit is {limits.FILES}.",
            "Give the program a folder of its own.",
            file=str(path),
        )
    entry = main_file(path)
    assert entry
    others = tuple(file for file in files if file != entry)
    return Target(path.resolve().name or "main", entry, is_folder=True, neighbours=others)


def targets_in(found: Extracted, folder: Path) -> list[Target | str]:
    """A hex's programs, as if extracted into `folder`. A game of ours in its menu is a name."""
    files = {folder / path: data for path, data in found.files.items()}
    targets: list[Target | str] = []
    for place in found.menu or [Path()]:
        if isinstance(place, str):
            targets.append(place)
            continue
        path, is_folder = folder / place, place not in found.files
        home = path if is_folder else path.parent
        beside = sorted(p for p in files if p.parent == home and p.name != manifest.EXTRACTED)
        if entry := _main_among(beside) if is_folder else path:
            name = module_name(place.name) or place.name or folder.stem
            others = tuple(file for file in beside if file != entry)
            targets.append(Target(name, entry, is_folder, others, files))
    return targets


def files_in(folder: Path) -> list[Path]:
    """The files directly inside a folder, but for hidden ones and editors' spare copies."""
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if os.path.isfile(entry))
    except OSError as error:
        raise disk.cannot("read", folder, error) from error
    return [folder / name for name in names if not name.startswith((".", "~")) and name[-1] != "~"]


def find_module(name: str, files: Sequence[Path]) -> Path | None:
    """The file for a module. It is refused if there are two, such as a.py and a.py.txt."""
    found = [file for file in files if module_name(file.name) == name]
    if len(found) > 1:
        raise BitarcadeError(
            f"{found[1].name} is here too, and the board would call both {name}.py.",
            "Rename or remove the one that you do not want.",
            file=str(found[0]),
        )
    return found[0] if found else None


def main_file(folder: Path) -> Path | None:
    return _main_among(files_in(folder))


def _main_among(files: Sequence[Path]) -> Path | None:
    return next(filter(None, (find_module(n, files) for n in ("main", "Main", "MAIN"))), None)


def _no_main(folder: Path) -> BitarcadeError:
    files = files_in(folder)
    if python := [file for file in files if module_name(file.name)]:
        hint = f"Call the program main.py, or name one file, such as {python[0]}."
    elif hexes := [file for file in files if is_hex(file)]:
        hint = f"Name the hex itself, such as {hexes[0]}."
    else:
        hint = _WHAT_RUNS
    return BitarcadeError(
        "this folder has no main.py, which is where a board starts.", hint, file=str(folder)
    )


def _unknown(text: str) -> BitarcadeError:
    path = Path(text)
    if text and os.path.exists(path):
        return BitarcadeError("this is not named as a program is.", _WHAT_RUNS, file=text)
    nearby = []
    if os.path.isdir(path.parent):
        nearby = [str(file) for file in files_in(path.parent) if module_name(file.name)]
    near = get_close_matches(text, nearby, n=1) or get_close_matches(text.lower(), shipped(), n=1)
    return BitarcadeError(
        f"there is no game, file or folder called {text!r}.",
        (f"Did you mean {near[0]}? " if near else "") + "`bitarcade list` shows the games.",
    )
