"""Turns a download into hand-ins: one for each program, and for each pupil who has none."""

import os
import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bitarcade import limits
from bitarcade.errors import BitarcadeError
from bitarcade.handins import owners
from bitarcade.handins.class_list import ClassList
from bitarcade.handins.listing import File, Lister, Parts, by_reason, past_limit, too_much
from bitarcade.handins.owners import WORKING, Claim, Owner
from bitarcade.handins.programs import Candidate, is_one_program, programs_among
from bitarcade.handins.unpacking import Unpacker, is_code, is_copied
from bitarcade.program.targets import is_hex

_VERSION = re.compile(r"Version (\d+)")
_UNCLAIMED = Claim(Owner(""), -1)


@dataclass(frozen=True)
class HandIn:
    name: str
    """Its row's name: the pupil's, or its path if it has no owner."""
    program: Path | None = None
    """A folder with a main.py, a .py file or a hex. None if there is nothing to mark."""
    file: str = ""
    """Where that is among the hand-ins, as the teacher would find it."""
    note: str = ""
    incomplete: str = ""
    """Why a failure may not be the pupil's fault."""
    pupil: str = ""
    """Empty if it has no owner."""
    uses: tuple[File, ...] = ()


def find(
    unpacker: Unpacker,
    pupils: ClassList | None = None,
    assignment: str | None = None,
    leave_out: Sequence[Path] = (),
    *,
    everything: bool = False,
) -> tuple[list[HandIn], list[File]]:
    """The hand-ins in order of name, and each file that is part of none.

    With `everything`, drafts and old versions count, and the download may be just one program.
    """
    download = _Download(unpacker, leave_out)
    top_name = Path(os.path.abspath(unpacker.top)).name.removesuffix(".zip")
    download.claims = owners.claims_by_layout(download.files, top_name)
    by_entry = not (pupils or download.claims)
    if pupils:
        download.claims = owners.claims_by_list(download.files, download.claims, pupils)
        download.no_owner = "it fits nobody on the class list."
    elif by_entry:
        download.claim_by_entry(may_be_one_program=everything)
    if not everything:
        download.choose_assignment(assignment)
        download.skip_old_versions()
    if by_entry:
        download.drop_folders_of_several_pupils()
    listed = [Owner(name, str(n)) for n, name in enumerate(pupils.names if pupils else (), 1)]
    groups: dict[Owner, list[File]] = {owner: [] for owner in listed} | download.groups()
    hand_ins = [(owner, one) for owner in groups for one in download.hand_ins(owner, groups[owner])]
    rows = sorted(_named_apart(hand_ins), key=lambda one: _in_order(one.name))
    if pupils and not all(one.pupil for one in rows):
        why = "a row with no owner may be theirs."
        rows = [r if r.program else replace(r, incomplete=r.incomplete or why) for r in rows]
    return rows, [file for file in download.files if file.skipped]


def unowned_summary(hand_ins: Sequence[HandIn], *, listed: bool) -> str:
    count = sum(not one.pupil for one in hand_ins)
    if not count:
        return ""
    rows = "1 row has" if count == 1 else f"{count} rows have"
    advice = "Put one pupil's name, as it is on the class list, in each file's or folder's name."
    if not listed:
        advice = (
            "If pupils' names are in these paths, give your class list with --class FILE.\n"
            "If not, have pupils put their names in their files' names, and hand in again."
        )
    return f"{rows} no owner. {advice}"


class _Download:
    def __init__(self, unpacker: Unpacker, leave_out: Sequence[Path]) -> None:
        self.unpacker = unpacker
        self.files = Lister(unpacker.top, unpacker.scratch, leave_out).files()
        self.claims: dict[File, Claim] = {}
        self.no_owner = "the layout does not say whose it is."
        self.shared: set[Parts] = {()}
        """Folders that hold several pupils' things."""
        self._folders = _by_folder(self.files)
        self._unpacked: dict[object, list[Candidate]] = {}

    def claim_by_entry(self, *, may_be_one_program: bool) -> None:
        """Look for a file or folder for each pupil, inside whatever a download put round them."""
        root = owners.class_folder(self.files)
        programs = [] if _limit_passed(self.files) else self._programs(self.files)
        if not is_one_program(programs):
            self.shared.add(root)
        elif len(root) == 1 and programs[0].path.is_dir():
            root = ()  # A class of one.
        elif root or may_be_one_program:
            self.shared = set()  # Its files stay together, under their path.
            return
        self.claims = owners.claims_by_entry(self.files, root)

    def drop_folders_of_several_pupils(self) -> None:
        """Unless most entries hold just one program, the folders may as well be sets or weeks."""
        counts = []
        for files in self.groups().values():
            programs = [] if _limit_passed(files) else self._programs(files)
            counts += [max(Counter(is_hex(one.path) for one in programs).values(), default=0)]
        if 0 < sum(count > 1 for count in counts) >= counts.count(1):
            self.claims = {file: claim for file, claim in self.claims.items() if claim.own_name}

    def choose_assignment(self, wanted: str | None) -> None:
        """Teams has PUPIL/ASSIGNMENT/Version 2/, for every assignment that the class was set."""
        drafts = (file for file, claim in self.claims.items() if claim.teams_folder == WORKING)
        _skip(drafts, "it is a draft, and was not handed in.")
        titles = {}
        for file, claim in self.claims.items():
            title, *below = file.parts[claim.depth + 1 :] or [""]
            if not below or claim.teams_folder == WORKING or _VERSION.fullmatch(title):
                continue
            if wanted is not None or claim.teams_folder or _VERSION.fullmatch(below[0]):
                titles[file] = title
        choices = sorted(set(titles.values()))
        if wanted is None and len(choices) < 2:
            return
        others = [f for f, title in titles.items() if title.casefold() != (wanted or "").casefold()]
        if len(others) == len(titles):
            raise BitarcadeError(
                "this holds several assignments."
                if wanted is None
                else f"no pupil has a folder called {wanted!r}.",
                "Choose one with --assignment:" + "".join(f'\n  "{title}"' for title in choices)
                if choices
                else "Leave out --assignment.",
                file=str(self.unpacker.top),
            )
        _skip(others, "it is for another assignment.")

    def skip_old_versions(self) -> None:
        """Only in what is known to be one pupil's, since elsewhere each may be somebody's last."""
        versions = defaultdict[Parts, dict[File, int]](dict)
        for file, claim in self.claims.items():
            for depth in range(claim.depth + 1, min(claim.depth + 3, len(file.parts) - 1)):
                if found := _VERSION.fullmatch(file.parts[depth]):
                    versions[file.parts[:depth]][file] = int(found[1])
        for numbers in versions.values():
            last = max(numbers.values())
            _skip((file for file in numbers if numbers[file] < last), "it has a later version.")

    def groups(self) -> dict[Owner, list[File]]:
        """Each owner's files. The rest go by the outermost folder that holds nobody else's."""
        for file, claim in self.claims.items():
            self.shared.update(file.parts[:end] for end in range(claim.depth + 1))
        groups = defaultdict[Owner, list[File]](list)
        for file in self.files:
            if file in self.claims:
                groups[self.claims[file].owner].append(file)
            else:
                ends = (n + 1 for n in range(len(file.parts)) if file.parts[:n] in self.shared)
                groups[Owner("", "/".join(file.parts[: max(ends, default=0)]))].append(file)
        with_code = sum(any(is_code(file.name) for file in files) for files in groups.values())
        if with_code > limits.HAND_INS:
            raise too_much(self.unpacker.top, f"{limits.HAND_INS} hand-ins")
        return groups

    def hand_ins(self, owner: Owner, files: list[File]) -> Iterator[HandIn]:
        if limit := _limit_passed(files):
            files = [past_limit(file, limit) for file in files if not file.skipped]
        programs = self._programs(files, known=bool(owner.name or owner.doubt))
        pupil = "" if owner.doubt else owner.name
        doubt = "" if pupil else f"No owner: {owner.doubt or self.no_owner} "
        lost = [file for file in files if file.skipped and file.may_be_work]
        unread = "some of the files could not be read." if any(f.unread for f in lost) else ""
        common = posixpath.commonpath([str(one.file) for one in programs] or [""])
        for path, file, uses, lacks in programs:
            name = pupil or str(file)
            if pupil and len(programs) > 1:
                name += f" ({str(file).removeprefix(f'{common}/')})"
            near = ((f, self.claims.get(f, _UNCLAIMED)) for f in self._folders[file.parts[:-1]])
            names = {f.name: c.own_name if c.owner.doubt else "" for f, c in near}
            beside = [saved for saved, own in names.items() if (own or saved) in lacks]
            borrowed = f"it needs {beside[0]}, which may be another pupil's." if beside else ""
            note = doubt + (f"Not marked: {self._listed(lost)}" if lost else "")
            where = "/".join(file.parts[:-1]) if path.is_dir() else str(file)
            yield HandIn(name, path, where, note.strip(), unread or borrowed, pupil, tuple(uses))
        if not programs and (pupil or lost or owner.doubt):
            reasons = lost or [file for file in files if file.name and not file.superseded]
            note = doubt + (self._listed(reasons) or "Nothing was handed in under this name.")
            unrun = unread or ("nothing that was handed in can be run." if reasons else "")
            yield HandIn(pupil or str((lost or files)[0]), None, "", note, unrun, pupil)

    def _programs(self, files: list[File], *, known: bool = True) -> list[Candidate]:
        """Files not `known` to belong together are kept apart, unless they make one program."""
        programs = []
        for folder, together in _by_folder(files).items():
            own_folder = folder not in self.shared
            found = self._unpack(together, own_folder)
            if not known and not is_one_program(found):
                apart = (file for file in together if not file.skipped)
                found = [one for file in apart for one in self._unpack([file], own_folder=False)]
            programs += found
        return programs

    def _unpack(self, files: list[File], own_folder: bool) -> list[Candidate]:
        names = {file: self.claims.get(file, _UNCLAIMED).own_name or file.name for file in files}
        key = own_folder, tuple(names.items())
        if key not in self._unpacked:
            wanted = {file: name for file, name in names.items() if not file.skipped}
            copies = self.unpacker.copy(wanted) if wanted else {}
            self._unpacked[key] = programs_among(copies, own_folder=own_folder)
        return [one for one in self._unpacked[key] if not one.file.skipped]

    def _listed(self, files: Sequence[File]) -> str:
        def short(file: File) -> str:
            below = file.parts[self.claims.get(file, _UNCLAIMED).depth + 1 :]
            return "/".join(filter(None, below)) or str(file)

        return " ".join(by_reason(files, short))


def _by_folder(files: Iterable[File]) -> dict[Parts, list[File]]:
    folders = defaultdict[Parts, list[File]](list)
    for file in files:
        folders[file.parts[:-1]].append(file)
    return folders


def _skip(files: Iterable[File], why: str) -> None:
    for file in files:
        file.supersede(why)


def _limit_passed(files: list[File]) -> str:
    copied = list(filter(is_copied, files))
    if len(copied) > limits.PUPIL_ENTRIES:
        return f"{limits.PUPIL_ENTRIES:,} files"
    if sum(is_code(file.name) for file in copied) > limits.FILES:
        return f"{limits.FILES} Python files and hexes"
    if sum(file.size for file in copied) > limits.PUPIL_BYTES:
        return f"{limits.PUPIL_BYTES:,} bytes"
    return ""


def _named_apart(hand_ins: Sequence[tuple[Owner, HandIn]]) -> Iterator[HandIn]:
    times = Counter(one.name for _, one in hand_ins)
    seen = Counter[str]()
    for owner, one in hand_ins:
        name = one.name
        if times[name] > 1 and owner.number.isdigit():
            name += f" ({owner.number})"
        seen[name] += 1
        name += f" ({seen[name]})" if seen[name] > 1 else ""
        yield replace(one, name=unicodedata.normalize("NFC", name))


def _in_order(name: str) -> tuple[str, str]:
    """Émile goes with Emma, and not after Zoe."""
    return unicodedata.normalize("NFKD", name).casefold(), name
