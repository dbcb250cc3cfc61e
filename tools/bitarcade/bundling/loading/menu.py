"""The `menu` file that tells the launcher its games. firmware/chooser.py has the format."""

import ast
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from bitarcade.errors import BitarcadeError
from bitarcade.models import BUILT_IN
from bitarcade.program.catalog import icon_of
from bitarcade.source.names import is_main_guard
from bitarcade.source.parsing import Module, parse_module


def module_for(name: str, taken: Collection[str]) -> str:
    """A name that the launcher can import, for a program called something like 'Zoë 2'."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = re.sub(r"\W", "_", plain)[:40] or "game"
    while plain in taken or plain in BUILT_IN or plain == "main":
        plain += "_"
    return plain


def has_play(module: Module) -> bool:
    """Whether it ends as our games do, with `if __name__ == "__main__": play()`."""
    match [s for s in module.tree.body if isinstance(s, ast.If) and is_main_guard(s.test)]:
        case [ast.If(body=[call], orelse=[]) as guard] if guard is module.tree.body[-1]:
            return ast.unparse(call) == "play()"
    return False


def importable(module: Module) -> Module:
    """An imported script is not __main__, but all of it must run. A game has its play() called."""
    # Translated MakeCode reads __name__ to learn that it has a menu to go back to.
    if has_play(module) or module.makecode is not None:
        return module
    lines = module.source.encode().split(b"\n")  # Columns are counted in bytes.
    names = (node for node in ast.walk(module.tree) if isinstance(node, ast.Name))
    for name in sorted(names, key=lambda name: -name.col_offset):
        if name.id == "__name__" and isinstance(name.ctx, ast.Load):
            line = lines[name.lineno - 1]
            before, after = line[: name.col_offset], line[name.end_col_offset :]
            lines[name.lineno - 1] = before + b'"__main__"' + after
    return parse_module(b"\n".join(lines).decode(), module.path, own=module.own)


def menu_file(
    ahead: Sequence[str], runs: Sequence[Sequence[str]], modules: Mapping[str, Module]
) -> bytes:
    """`ahead` loads while the player chooses. Each of `runs` ends in a program."""
    lines = [" ".join(ahead)]
    for position, run in enumerate(runs):
        program = modules[run[-1]]
        kind = "" if has_play(program) else " script"
        lines.append(f"{','.join(run)} {_icon(program, position)}{kind}")
    return "".join(f"{line}\n" for line in lines).encode()


def _icon(module: Module, position: int) -> str:
    """With no ICON, a game shows its place in the menu as that many dots."""
    dots = ("9" * (position + 1)).ljust(25, "0")
    icon = icon_of(module.tree) or ":".join(dots[row : row + 5] for row in range(0, 25, 5))
    if not re.fullmatch(r"\d{5}(:\d{5}){4}:?", icon, re.ASCII):
        raise BitarcadeError(
            f"ICON is {icon!r}, which is not a picture.",
            'Give five rows of five digits, like "09090:99999:99999:09990:00900".',
            file=module.path,
        )
    return icon
