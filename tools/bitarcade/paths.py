"""Where the board code lives: inside the installed package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

LIB = ROOT / "lib"
MAKECODE = LIB / "makecode"
GAMES = ROOT / "games"
GAME_PAGES = ROOT / "docs" / "games"
FIRMWARE = ROOT / "firmware"
SIM_STUBS = ROOT / "sim_stubs"
BOARD_CODE = (FIRMWARE, GAMES, LIB, MAKECODE)
"""Every folder of our modules. A board has no folders, so there they lie side by side."""
