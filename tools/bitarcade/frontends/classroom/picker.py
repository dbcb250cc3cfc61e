"""What the page may ask for by name: the shipped games, and the user's own TARGET."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.bundling import catalog
from bitarcade.bundling.targets import is_hex, resolve
from bitarcade.errors import BitarcadeError
from bitarcade.paths import GAMES
from bitarcade.source.parsing import load_module

OWN = "*"
"""The id of the user's program, and of its group. No shipped name can be this."""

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


class Picker:
    """Turns the page's ids into targets, so that the page never names a path."""

    def __init__(self, target: str | None) -> None:
        self._target = target
        self._shipped = _shipped()
        names = [program.id for program in self._shipped]
        self.first = names[0]
        if target is None:
            return
        if is_hex(target):
            disk.read_bytes(Path(target), limits.HEX_BYTES)
        elif target in names and resolve([target])[0].entry.parent == GAMES:
            self.first, self._target = target, None
            return
        else:
            resolve([target])
        self.first = OWN

    def all(self) -> list[Choice]:
        return [_own(self._target), *self._shipped] if self._target else self._shipped

    def target(self, name: object) -> str:
        if name == OWN and self._target:
            return self._target
        for program in self._shipped:
            if program.id == name:
                # By its path, or a folder of the user's with the same name would win.
                return str(GAMES / f"{name}.py") if program.kind == "game" else program.id
        raise BitarcadeError("there is no such program here.", "Choose one from the list.")


def _shipped() -> list[Choice]:
    games = catalog.games()
    programs = [
        Choice(game.name, game.name, game.bundle, "game", game.summary, game.controls, game.icon)
        for game in games
    ]
    for name in dict.fromkeys(game.bundle for game in games):
        summary = f"The whole {name} bundle behind its menu, as it goes on a board."
        controls = "A browses, B starts. Hold A+B to come back to the menu."
        programs.append(Choice(name, f"{name} menu", name, "menu", summary, controls, _MENU_ICON))
    return programs


def _own(target: str) -> Choice:
    name = Path(target).resolve().name
    summary = controls = icon = ""
    with contextlib.suppress(BitarcadeError):  # The page shows the error once it is run.
        tree = load_module(resolve([target])[0].entry).tree
        summary, controls = catalog.describe(tree)
        icon = catalog.icon_of(tree) or ""
    kind = "hex" if is_hex(target) else "game"
    usual = "Your hex file." if is_hex(target) else "Your program. Save it, and it starts again."
    return Choice(OWN, name, OWN, kind, summary or usual, controls, icon or _OWN_ICON)
