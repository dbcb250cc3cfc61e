"""What the page may ask for by name: the shipped games, the user's TARGET, and what it saved."""

import contextlib
import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.drafts import draft_from
from bitarcade.frontends.classroom.editing.saving import NEW_NAME
from bitarcade.hexes.storage import MAIN
from bitarcade.paths import GAMES
from bitarcade.program import catalog
from bitarcade.program.targets import Target, is_hex, resolve
from bitarcade.source.parsing import load_module, module_name

OWN = "*"
"""The id of the user's TARGET, its group, and the start of the id of a program that was saved."""
NO_FILE = "+"
"""The start of the id of a program that only the browser has."""

_MENU_ICON = "99099:99099:00000:99099:99099"
_OWN_ICON = "00000:09090:90009:09090:00000"


@dataclass(frozen=True)
class Choice:
    """One entry in the picker."""

    id: str
    name: str
    group: str
    kind: str
    """'game', 'menu' for a whole bundle, or 'hex'."""
    summary: str
    controls: str
    icon: str
    entry: str = ""
    """The name of the file that starts it, if it can be edited."""
    home: str = ""
    """Where the user's program is, so that its edits are never taken for another's."""
    file: str = ""
    """The same for a bookmark, which a room may see: its name, ~, and a hash of `home`."""
    members: tuple[str, ...] = ()
    """The ids of a menu's games, in its order. A game's `group` is only its first bundle."""


class Picker:
    """Turns the page's ids into targets, so that the page never names a path."""

    def __init__(self, target: str | None, on: str | None = None) -> None:
        self._on = on
        self._own: dict[str, str] = {}
        self._shipped = _shipped()
        names = [program.id for program in self._shipped]
        self.first = names[0]
        if target is None:
            return
        if is_hex(target):
            disk.read_bytes(Path(target), limits.HEX_BYTES)
        elif target in names and not resolve([target])[0].own:
            self.first = target
            return
        else:
            resolve([target])
        self.first, self._own[OWN] = OWN, target

    def all(self) -> list[Choice]:
        own = [_own(name, target) for name, target in self._own.items()]
        names = [one.name for one in (*own, *self._shipped)]
        for place, one in enumerate(own):
            if names.count(one.name) > 1:
                own[place] = replace(one, name=f"{Path(one.home).parent.name}/{one.name}")
        return [*own, *self._shipped]

    def add(self, file: Path) -> str:
        """List a file that the page has just saved, and give its id."""
        for name, target in self._own.items():
            if Path(target).resolve() == file.resolve():
                return name
        self._own[f"{OWN}{file}"] = str(file)
        return f"{OWN}{file}"

    def add_again(self, file: str) -> None:
        """List a program that was saved here before. An older bookmark's `file` has no hash."""
        name = file.partition("~")[0]
        path = Path(name)
        exists = os.path.isfile(path if module_name(name) else path / MAIN)
        if NEW_NAME.fullmatch(name.removesuffix(".py")) and exists and file in (name, _file(path)):
            self.add(path)

    def home(self, name: object) -> str | None:
        """The target that a draft of this program lies over."""
        if isinstance(name, str) and name.startswith(NO_FILE):
            return None
        target = self.target(name)
        if is_hex(target) or any(one.id == name and not one.entry for one in self._shipped):
            raise BitarcadeError("a menu or a hex cannot be edited.", "Choose one program.")
        return target

    def back_end(self, name: object, typed_edits: bool) -> str | None:
        """What a program starts on if the page names nothing. None leaves it to its Bundle.

        `--on` is for the first program alone. A shipped game keeps the stubs while every edit to
        it was typed in this tab, since changing a rule and watching World is a lesson.
        """
        if self._on and name == self.first:
            return self._on
        return "stubs" if typed_edits and any(one.id == name for one in self._shipped) else None

    def program(self, name: object, draft: object) -> str | Target:
        return self.target(name) if draft is None else draft_from(draft).over(self.home(name))

    def target(self, name: object) -> str:
        if isinstance(name, str) and name in self._own:
            return self._own[name]
        for program in self._shipped:
            if program.id == name:
                # By its path, or a folder of the user's with the same name would win.
                return str(GAMES / f"{name}.py") if program.kind == "game" else program.id
        raise BitarcadeError("there is no such program here.", "Choose one from the list.")


def _shipped() -> list[Choice]:
    programs = [
        Choice(g.name, g.name, g.bundle, "game", g.summary, g.controls, g.icon, g.path.name)
        for g in catalog.games()
    ]
    for name, members in catalog.bundles().items():
        summary = f"The whole {name} bundle behind its menu, as it goes on a board."
        controls = "A browses, B starts. Hold A+B to come back to the menu."
        menu = Choice(name, f"{name} menu", name, "menu", summary, controls, _MENU_ICON)
        programs.append(replace(menu, members=tuple(members)))
    return programs


def _own(id: str, target: str) -> Choice:
    home = Path(target).resolve()
    summary = controls = icon = ""
    entry = "" if is_hex(target) else home.name if module_name(home.name) else MAIN
    with contextlib.suppress(BitarcadeError):  # The page shows the error once it is run.
        file = resolve([target])[0].entry
        entry = file.name
        tree = load_module(file).tree
        summary, controls = catalog.describe(tree)
        icon = catalog.icon_of(tree) or ""
    kind = "hex" if is_hex(target) else "game"
    usual = "Your hex file." if is_hex(target) else "Your program. Save it, and it starts again."
    icon = icon or _OWN_ICON
    words = summary or usual
    return Choice(id, home.name, OWN, kind, words, controls, icon, entry, str(home), _file(home))


def _file(path: Path) -> str:
    home = path.resolve()
    return f"{home.name}~{hashlib.sha256(os.fsencode(home)).hexdigest()[:6]}"
