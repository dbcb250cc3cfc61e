"""Finds out whether a project mocks `microbit`, or another of the board's modules, for itself."""

import ast
import contextlib
import site
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from bitarcade.errors import BitarcadeError
from bitarcade.models import BUILT_IN
from bitarcade.source.parsing import load_module

FIRMWARE_MODULES = BUILT_IN - {"__main__", "builtins", "sys", "usys"}
ONLY_ON_A_BOARD = FIRMWARE_MODULES - sys.stdlib_module_names


def mocks_in_files(folders: Sequence[Path]) -> bool:
    """Whether there is a microbit.py, or code that puts a board's module in `sys.modules`.

    This has to be known before a test's first import, so it is read from the source. A mock that
    it misses is found by `mocks_in_force` when the program is imported.
    """
    conftests = [above / "conftest.py" for above in folders[0].parents]
    files = [file for folder in folders for file in folder.glob("*.py")]
    files += [file for file in conftests if folders[-1] in file.parents]
    return bool(_microbit_in(map(str, folders))) or any(map(_sets_sys_modules, files))


def mocks_in_force() -> dict[str, object]:
    """Each of the board's modules that a plain import would find, with the module or its file."""
    # An installed `microbit` is there for an editor's completion, and is not the project's own.
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    file = _microbit_in(entry for entry in sys.path if entry not in installed)
    found: dict[str, object] = {"microbit": file} if file else {}
    for name in ONLY_ON_A_BOARD & sys.modules.keys():
        if not _is_our_stub(getattr(sys.modules[name], "__dict__", {}).get("__file__")):
            found[name] = sys.modules[name]
    return found


def _microbit_in(folders: Iterable[str]) -> str | None:
    spec = PathFinder.find_spec("microbit", list(folders))
    return spec.origin if spec and not _is_our_stub(spec.origin) else None


def _is_our_stub(file: object) -> bool:
    return isinstance(file, str) and (Path(file).parent / "microbit_sim").is_dir()


def _sets_sys_modules(file: Path) -> bool:
    """Board code may read `sys.modules`, or delete from it to free memory. Neither counts."""
    words: set[object] = set()
    changed = []
    with contextlib.suppress(BitarcadeError):  # Importing it will say what is wrong.
        for node in ast.walk(load_module(file).tree):
            match node:
                case (
                    ast.Subscript(table, ctx=ast.Store())
                    | ast.Attribute(table, "setdefault" | "update")
                    | ast.Call(ast.Attribute(attr="dict" | "setitem"), [table, *_])
                ):
                    changed.append(ast.unparse(table))
                case ast.Constant(str(word)) | ast.keyword(str(word)):
                    words.add(word)
    return any("modules" in one for one in changed) and not words.isdisjoint(ONLY_ON_A_BOARD)
