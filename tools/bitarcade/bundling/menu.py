"""The `menu` file that tells the launcher which games a bundle holds.

One line a game: its module, its icon, and the word `script` if it runs when it is imported
and has no `play()` for the launcher to call. A game that builds on another is written
`apple,apple_ai`: the launcher imports each in turn, which keeps the imports shallow.
"""

import ast
import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace

from bitarcade.bundling.catalog import icon_of
from bitarcade.bundling.runtimes import MODULES
from bitarcade.bundling.shrink.names import is_main_guard
from bitarcade.bundling.source import Module, parse_module
from bitarcade.errors import BitarcadeError

MENU = "menu"


def module_for(name: str, taken: Collection[str]) -> str:
    """A name that the launcher can import, for a program called something like 'Zoë 2'."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = re.sub(r"\W", "_", plain)[:40] or "game"
    while plain in taken or plain in MODULES["v2"] or plain == "main":
        plain += "_"
    return plain


def menu_entry(name: str, module: Module, position: int) -> tuple[str, Module]:
    """A game's line in the menu, and the game made ready to be started from there."""
    # With no icon, a game shows its place in the menu as that many dots.
    dots = ("9" * (position + 1)).ljust(25, "0")
    icon = icon_of(module.tree) or ":".join(dots[row : row + 5] for row in range(0, 25, 5))
    if not re.fullmatch(r"\d{5}(:\d{5}){4}:?", icon, re.ASCII):
        raise BitarcadeError(
            f"ICON is {icon!r}, which is not a picture.",
            'Give five rows of five digits, like "09090:99999:99999:09990:00900".',
            file=module.path,
        )
    guards = [s for s in module.tree.body if isinstance(s, ast.If) and is_main_guard(s.test)]
    if [ast.unparse(statement) for guard in guards for statement in guard.body] == ["play()"]:
        return f"{name} {icon}\n", module
    lines = module.source.split("\n")
    for guard in guards:  # The launcher imports it, so it is not __main__; but it must run.
        row = guard.test.lineno - 1
        lines[row] = lines[row].replace("__name__", '"__main__"', 1)
    script = parse_module("\n".join(lines), module.path, own=module.own)
    return f"{name} {icon} script\n", replace(script, makecode=module.makecode)
