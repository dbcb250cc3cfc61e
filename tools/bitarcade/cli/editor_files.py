"""What a new game's folder needs so that pytest, mypy, pyright and editors understand it."""

import re
from importlib import metadata
from pathlib import Path

from bitarcade.paths import GAMES, LIB

# Not a pyproject.toml: pytest would take one for the top of the run, and then give a failure in
# another pupil's folder this folder's name.
_SETTINGS = GAMES / "starter" / "settings"
_TYPES = Path(".typings")
_OFFICIAL = "micropython-microbit-stubs-en"
# The firmware's other modules are enough like CPython's, which the checkers know.
_MODULES = r"audio|gc|log|machine|microbit|micropython|music|neopixel|power|radio|speech|time|u\w+"


def editor_files() -> dict[Path, bytes]:
    """Contents by relative path. They are copies, so the folder can move to another computer."""
    files = {Path(file.name): file.read_bytes() for file in _SETTINGS.iterdir()}
    for module in (*LIB.glob("*.py"), *GAMES.glob("*.py")):
        files[_TYPES / module.name] = module.read_bytes()
    for file in metadata.files(_OFFICIAL) or ():
        if file.name == "LICENSE.md":
            files[_TYPES / "microbit" / file.name] = file.read_binary()
        elif re.fullmatch(rf"stdlib/({_MODULES})(/\w+)?\.pyi", file.as_posix()):
            # They are written for an editor that takes them all for one package.
            text = re.sub(rb"(?m)^from \.+microbit", b"from microbit", file.read_binary())
            text = text.replace(b"from . import audio as", b"import audio as")
            files[_TYPES.joinpath(*file.parts[1:])] = text
    return files
