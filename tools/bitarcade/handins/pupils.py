"""Works out whose each program in a class's folder is, and which of a pupil's to mark."""

import contextlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from bitarcade.errors import BitarcadeError
from bitarcade.handins.owners import Owner, owners
from bitarcade.handins.search import Skipped, search
from bitarcade.handins.unpacking import Unpacker
from bitarcade.program.gather import Gathered
from bitarcade.program.targets import is_hex, resolve
from bitarcade.source.parsing import load_module, module_name

_SUBMITTED, _WORKING = "Submitted files", "Working files"
_VERSION = re.compile(r"Version (\d+)")
_TEACHERS = ("", ".py", ".csv", ".toml", ".ini", ".json")
"""Loose in the class's folder, such a file that is not work is nobody's hand-in."""


@dataclass(frozen=True)
class HandIn:
    name: str
    program: Path | None = None
    """A folder with a main.py, a .py file or a hex. None if there is nothing to mark."""
    file: str = ""
    """Where that is among the hand-ins, as the teacher would find it."""
    note: str = ""
    alone: bool = False
    """True if the files beside it are other pupils'."""
    unread: bool = False
    """True if bitarcade or the computer failed to read some of this pupil's files."""


class _Thing(NamedTuple):
    parts: tuple[str, ...]
    """Its path from the top, as the teacher would give it."""
    path: Path
    skipped: Skipped | None = None
    """None for a program."""

    def below(self, levels: int = 1) -> "_Thing":
        return self._replace(parts=self.parts[levels:])


def find(
    top: Path, unpacker: Unpacker, assignment: str | None = None, leave_out: Sequence[Path] = ()
) -> tuple[list[HandIn], list[Skipped]]:
    """The hand-ins in order of name, and what is nobody's. `assignment` is one of Teams'."""

    def within(path: Path) -> Path:
        return Path(unpacker.shown(str(path))).relative_to(top)

    found = search(top, unpacker, leave_out)
    things = [_Thing(within(path).parts, path) for path in found.programs]
    things += [_Thing(within(one.path).parts, one.path, one) for one in found.skipped]
    name, things, nobodys = _unwrapped(Path(os.path.abspath(top)).name, things)
    groups = _of_assignment(_by_pupil(name, things), name, assignment, top)
    hand_ins = [
        (owner, replace(one, file=within(one.program).as_posix() if one.program else ""))
        for owner, group in groups.items()
        for one in _choose(owner.pupil, group)
    ]
    return sorted(_named_apart(hand_ins), key=lambda one: _in_order(one.name)), nobodys


def _unwrapped(name: str, things: list[_Thing]) -> tuple[str, list[_Thing], list[Skipped]]:
    """The class's own folder, from inside whatever a download put round it; what is nobody's."""
    for depth in range(max((len(thing.parts) for thing in things), default=0)):
        teams = [thing for thing in things if thing.parts[depth : depth + 1] == (_SUBMITTED,)]
        if teams and len({thing.parts[:depth] for thing in teams}) == 1:
            name, things = _SUBMITTED, _handed_in(things, teams[0].parts[:depth])
            break
    nobodys: list[Skipped] = []
    while True:
        name = name.removesuffix(".zip")
        nobodys += [thing.skipped for thing in things if thing.skipped and _is_nobodys(thing)]
        things = [thing for thing in things if not _is_nobodys(thing)]
        firsts = {"".join(thing.parts[:1]) for thing in things}
        has_folders = any(thing.parts[1:] for thing in things)
        if name == _SUBMITTED or len(firsts) != 1 or owners(firsts) or not has_folders:
            return name, things, nobodys
        name, things = firsts.pop(), [thing.below() for thing in things]


def _handed_in(things: list[_Thing], library: tuple[str, ...]) -> list[_Thing]:
    """Teams keeps drafts beside what was handed in. They show only who is in the class."""
    inside = [t.below(len(library)) for t in things if t.parts[: len(library)] == library]
    drafts = (thing for thing in inside if thing.parts[:1] == (_WORKING,) and thing.parts[1:])
    return [thing.below() for thing in inside if thing.parts[:1] == (_SUBMITTED,)] + [
        _Thing(thing.parts[1:2], thing.path, Skipped(thing.path, "")) for thing in drafts
    ]


def _by_pupil(name: str, things: list[_Thing]) -> dict[Owner, list[_Thing]]:
    whole = next((thing for thing in things if not thing.parts and not thing.skipped), None)
    if whole and _is_one_program(whole, things):
        return {Owner(name): [whole._replace(parts=(name,))]}
    named = owners({thing.parts[0] for thing in things if thing.parts})
    groups: dict[Owner, list[_Thing]] = {}
    for thing in things:
        if thing is whole:  # One pupil's loose file happens to be called main.py.
            entry = _entry(thing.path)
            thing = _Thing((entry.name,), entry)
        if thing.parts[0] in named:
            groups.setdefault(named[thing.parts[0]][0], []).append(thing)
        else:
            groups.setdefault(Owner(_pupil(thing), thing.parts[0]), []).append(thing)
    return groups


def _is_one_program(whole: _Thing, things: list[_Thing]) -> bool:
    others = {thing.path for thing in things if not thing.skipped} - {whole.path}
    unread = any(thing.skipped and thing.skipped.may_be_work for thing in things)
    return os.path.isfile(whole.path / "bitarcade.toml") or (
        not unread and others <= _imported(whole.path)
    )


def _is_nobodys(thing: _Thing) -> bool:
    parts, path, skipped = thing
    if not skipped or owners(parts[:1]):
        return False
    if not parts or parts[0].startswith("."):
        return True
    loose = len(parts) == 1 and path.suffix.lower() in _TEACHERS
    return not skipped.may_be_work and (loose or parts[0] == "build")


def _pupil(thing: _Thing) -> str:
    first = thing.parts[0]
    is_file = len(thing.parts) == 1 and os.path.isfile(thing.path)
    if is_file or first.lower().endswith(".zip"):
        return module_name(first) or Path(first).stem
    return first


def _of_assignment(
    groups: dict[Owner, list[_Thing]], name: str, wanted: str | None, top: Path
) -> dict[Owner, list[_Thing]]:
    """Teams has PUPIL/ASSIGNMENT/Version 2/, with every assignment that the class was ever set."""
    deep = [thing for group in groups.values() for thing in group if len(thing.parts) > 1]
    folders = [t.parts[1] for t in deep if len(t.parts) > 2 or os.path.isdir(t.path)]
    is_teams = (name == _SUBMITTED and len(folders) == len(deep)) or any(
        _VERSION.fullmatch(part) for thing in deep for part in thing.parts[2:3]
    )
    titles = sorted({title for title in folders if not _VERSION.fullmatch(title)})
    if wanted is None and not (is_teams and len(titles) > 1):
        return groups
    chosen = [title for title in titles if wanted and title.casefold() == wanted.casefold()]
    if not chosen:
        raise BitarcadeError(
            f"no pupil has a folder called {wanted!r}."
            if wanted is not None
            else "this holds several assignments.",
            "Choose one with --assignment:" + "".join(f'\n  "{title}"' for title in titles)
            if titles
            else "Leave out --assignment.",
            file=str(top),
        )
    return {
        owner: [thing for thing in group if thing.parts[1:2] and thing.parts[1] in chosen]
        for owner, group in groups.items()
    }


def _choose(pupil: str, group: list[_Thing]) -> Iterator[HandIn]:
    """Where there is no telling which program a pupil meant, each is marked."""
    newest = max(map(_version, group), default=0)
    group = [thing for thing in group if _version(thing) in (0, newest)]
    programs = [thing for thing in group if not thing.skipped]
    reasons = [t for t in group if t.skipped and t.skipped.why and not _is_empty_folder(t)]
    unread = any(thing.skipped and thing.skipped.unread for thing in group)
    if not programs:
        yield HandIn(pupil, note=_listed(reasons) or "Nothing was handed in.", unread=unread)
        return
    kept = programs
    if len(programs) > 1:
        # Of two files that import each other, the first is kept.
        for thing in sorted(programs, key=lambda thing: not os.path.isdir(thing.path)):
            if thing in kept and not _is_loose(thing):
                used = _imported(thing.path)
                kept = [other for other in kept if other.path not in used]
        programs = kept
        kept = [t for t in kept if not any(other.path in t.path.parents for other in programs)]
        sources = [thing for thing in kept if not is_hex(thing.path)]
        kept = sources if len(sources) == 1 else kept
    spare = [thing for thing in programs if thing not in kept]
    spare += [thing for thing in reasons if thing.skipped and thing.skipped.may_be_work]
    note = f"Not marked: {_listed(spare)}" if spare else ""
    for thing in kept:
        name = f"{pupil} ({_short(thing)})" if len(kept) > 1 else pupil
        yield HandIn(name, thing.path, note=note, alone=_is_loose(thing), unread=unread)


def _is_empty_folder(thing: _Thing) -> bool:
    with contextlib.suppress(OSError):
        return not os.listdir(thing.path)
    return False


def _version(thing: _Thing) -> int:
    found = filter(None, map(_VERSION.fullmatch, thing.parts[1:3]))
    return next((int(one[1]) for one in found), 0)


def _is_loose(thing: _Thing) -> bool:
    """In the class's own folder. A file that was gathered with its fellows has its own name."""
    return len(thing.parts) == 1 and thing.path.name == thing.parts[0] and thing.path.is_file()


def _entry(folder: Path) -> Path:
    with contextlib.suppress(BitarcadeError):
        return resolve([folder])[0].entry
    return folder / "main.py"


def _imported(program: Path) -> set[Path]:
    gathered = Gathered()
    with contextlib.suppress(Exception):  # Marking it will say what is wrong.
        target = resolve([program])[0]
        gathered.add_program("main", load_module(target.entry), target)
    return {Path(module.path) for name, module in gathered.modules.items() if name != "main"}


def _short(thing: _Thing) -> str:
    return "/".join(thing.parts[1:]) or (thing.path.name if thing.path.is_file() else "main.py")


def _listed(things: Sequence[_Thing], most: int = 3) -> str:
    def told(thing: _Thing) -> str:
        where = "/".join(thing.parts[1:] or thing.parts)
        return f"{where}: {thing.skipped.why}" if thing.skipped else f"{where}."

    more = [f"And {len(things) - most} more."] if things[most:] else []
    return " ".join([*map(told, things[:most]), *more])


def _named_apart(hand_ins: Sequence[tuple[Owner, HandIn]]) -> Iterable[HandIn]:
    times = Counter(one.name for _, one in hand_ins)
    seen = Counter[str]()
    for owner, one in hand_ins:
        name = one.name
        if times[name] > 1 and owner.number not in ("", name):
            name += f" ({owner.number})"
        seen[name] += 1
        name += f" ({seen[name]})" if seen[name] > 1 else ""
        yield replace(one, name=unicodedata.normalize("NFC", name))


def _in_order(name: str) -> tuple[str, str]:
    """Émile goes with Emma, and not after Zoe."""
    return unicodedata.normalize("NFKD", name).casefold(), name
