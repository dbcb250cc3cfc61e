"""Where the board code lives: inside the installed package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

LIB = ROOT / "lib"
GAMES = ROOT / "games"
FIRMWARE = ROOT / "firmware"
SIM_STUBS = ROOT / "sim_stubs"
