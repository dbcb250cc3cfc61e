"""Says whose a file is, from the layout of the download or from the class list."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bitarcade.handins.class_list import ClassList, Match
from bitarcade.handins.listing import File, Parts
from bitarcade.handins.unpacking import is_code
from bitarcade.program.targets import split_ending

# As in Moodle's mod/assign/classes/downloader.php, and Canvas's lib/content_zipper.rb.
_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?")
_CANVAS = re.compile(
    r"(?:(\w+?)_)??(?:LATE_)?(\d+|anon_[^\W_]+)_(?:(\d+)_(.+)|(?:text|link)\.html)"
)
SUBMITTED, WORKING = "Submitted files", "Working files"  # Teams: then PUPIL/ASSIGNMENT/Version 2/.
_TEACHERS = re.compile(
    r"\..*|build|conftest\.py|test_.*\.py|.*\.(csv|xlsx|toml|ini|json|md)|", re.IGNORECASE
)
"""Directly in the class's folder, these name no pupil."""
_NAMED_BY_A_TOOL = re.compile(r"^Main\.|(?<![a-zA-Z])main(?![a-z])| - |\(\d+\)")
"""What editors, Google Classroom and Drive put in a file's name. It only ever withholds a name."""


class Owner(NamedTuple):
    name: str
    number: str = ""
    """Tells two pupils of one name apart."""
    doubt: str = ""
    """Why these files, though they belong together, are given to nobody."""


class Claim(NamedTuple):
    owner: Owner
    depth: int
    """Which part of the file's path says so."""
    own_name: str = ""
    """What the pupil called the file, if that part is the file's name."""
    teams_folder: str = ""


def claims_by_layout(files: Sequence[File], top_name: str) -> dict[File, Claim]:
    """The files that Moodle, Canvas or Teams has put a pupil's name to."""
    canvas = _canvas_folders(files)
    teams = top_name == SUBMITTED or any(SUBMITTED in file.parts for file in files)
    claims = {}
    for file in files:
        above = (top_name, *file.parts)
        for depth, part in enumerate(file.parts):
            parent = above[depth].removesuffix(".zip")
            is_file = depth == len(file.parts) - 1
            if teams and parent in (SUBMITTED, WORKING) and not is_file:
                if part.removesuffix(".zip") in (SUBMITTED, WORKING):
                    continue  # Windows unpacks a zip into a folder of the same name.
                claims[file] = Claim(Owner(part), depth, teams_folder=parent)
            elif found := _MOODLE.fullmatch(part):
                own_name = found[3] if is_file and found[3] else ""
                claims[file] = Claim(Owner(found[1], found[2] or ""), depth, own_name)
            elif file.parts[:depth] in canvas and (found := _CANVAS.fullmatch(part)):
                # Canvas renames a second helper.py to helper-1.py.
                own_name = re.sub(r"-\d+(?=\.py$)", "", found[4] or "") if is_file else ""
                claims[file] = Claim(Owner(found[1] or found[2], found[2]), depth, own_name)
            if file in claims:
                break
    return claims


def _canvas_folders(files: Sequence[File]) -> set[Parts]:
    """In one, most of the work is named in Canvas's way, each file with a number of its own."""
    folders = defaultdict[Parts, set[str]](set)
    for file in files:
        for depth, part in enumerate(file.parts):
            if part.lower().endswith(".zip") or (is_code(part) and not part.startswith("test_")):
                folders[file.parts[:depth]].add(part)
    return {
        folder
        for folder, names in folders.items()
        if 2 * len({found[3] for found in map(_CANVAS.fullmatch, names) if found}) > len(names)
    }


def class_folder(files: Sequence[File]) -> Parts:
    """The first folder that holds more than one folder or zip, the teacher's own files aside."""
    root: Parts = ()
    while True:
        below = _below(files, root).values()
        if len({parts[0] for parts in below}) != 1 or any(len(parts) == 1 for parts in below):
            return root
        root += next(iter(below))[:1]


def claims_by_entry(files: Sequence[File], root: Parts) -> dict[File, Claim]:
    """A file, zip or folder for each pupil. Its whole name is theirs: no part is picked out."""
    below = _below(files, root)
    loose = {p[0] for p in below.values() if len(p) == 1 or p[0].lower().endswith(".zip")}
    work = [name for name in loose if is_code(name) or name.lower().endswith(".zip")]
    folders = {parts[0] for parts in below.values()} - loose
    # What is inside may as well be the name, as in 8A/ada.py, unless it cannot tell pupils apart.
    code = (p for file, p in below.items() if p[1:] and is_code(p[-1]) and not file.superseded)
    inner = {(p[0], _stem(p[1])) for p in code}
    times = Counter(name for entry, name in inner if name != _stem(entry))
    unnamed = {entry for entry, name in inner if times[name] == 1}
    unnamed |= folders if len(work) > len(folders) else set()
    unnamed -= {entry for entry, name in inner if name in ("main", _stem(entry))}
    unnamed |= loose if any(map(_NAMED_BY_A_TOOL.search, work)) else set()
    claims = {}
    for file, (entry, *inside) in below.items():
        if entry not in unnamed:
            name = split_ending(entry)[0] if entry in loose else entry
            claims[file] = Claim(Owner(name), len(root), "" if inside else entry)
    return claims


def _stem(name: str) -> str:
    return name.partition(".")[0].casefold()


def _below(files: Sequence[File], root: Parts) -> dict[File, Parts]:
    inside = {file: file.parts[len(root) :] for file in files if file.parts[: len(root)] == root}
    return {file: parts for file, parts in inside.items() if not _TEACHERS.fullmatch(parts[0])}


def claims_by_list(
    files: Sequence[File], layout: dict[File, Claim], pupils: ClassList
) -> dict[File, Claim]:
    """Where the layout gives a name only that is matched. Elsewhere the whole path is."""
    fits = {c.owner: pupils.called(c.owner.name) for c in layout.values()}
    listed = {}
    for owner, found in fits.items():
        listed[owner] = _listed_owner(found, pupils)
        if len(found) == 1 and sum(found == other for other in fits.values()) > 1:
            listed[owner] = Owner("", doubt=f"two pupils here fit {listed[owner].name}.")
        if listed[owner].doubt:
            listed[owner] = owner._replace(doubt=listed[owner].doubt)
    claims = {file: claim._replace(owner=listed[claim.owner]) for file, claim in layout.items()}
    named = {file: _names_in(file, pupils) for file in files if file not in layout}
    # Words beside two pupils' names are a title. Beside only one, they may make another name.
    titles = Counter(b for b, _ in {(m.beside, m.pupil) for ms in named.values() for _, m in ms})
    for file, matches in named.items():
        if matches:
            depth, first = matches[0]
            owner = _listed_owner({match.pupil for _, match in matches}, pupils)
            if owner.name and all(m.beside and titles[m.beside] == 1 for _, m in matches):
                owner = Owner("", doubt=f'put " - " beside the name, if it is {owner.name}.')
            if owner.doubt:
                owner = owner._replace(number="/".join(file.parts[: depth + 1]))
            stem, ending = split_ending(unicodedata.normalize("NFC", file.name))
            # A form or a copy's number may follow the name: Cai Wu (8A) - helper.py.
            rest = stem[: first.start] + re.sub(r"^ ?\(.*?\)", "", stem[first.end :])
            rest = rest.strip(" -_,.()") if depth == len(file.parts) - 1 else ""
            claims[file] = Claim(owner, depth, rest and rest + ending)
    return claims


def _names_in(file: File, pupils: ClassList) -> list[tuple[int, Match]]:
    parts = enumerate([*file.parts[:-1], split_ending(file.name)[0]])
    return [(n, m) for n, part in parts for m in pupils.matches(unicodedata.normalize("NFC", part))]


def _listed_owner(found: set[int], pupils: ClassList) -> Owner:
    names = [pupils.names[pupil] for pupil in sorted(found)]
    if len(names) == 1:
        return Owner(names[0], str(min(found) + 1))
    return Owner("", doubt=f"it fits {' and '.join(names) or 'nobody on the class list'}.")
