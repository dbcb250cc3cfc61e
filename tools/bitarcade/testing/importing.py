"""Lets the tests in a game's folder import its board code, as in `from main import ticks_per_row`.

Test files and board code each get an `__import__` of their own. So `sys.path` is left alone, every
folder has its own `main`, and board code sees the stubs' files, clock and random numbers.
A project that mocks `microbit` for itself is left to pytest's own imports: see own_mocks.py.
"""

import __future__

import builtins
import contextlib
import importlib.util
import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from bitarcade.board.stubs import sim
from bitarcade.errors import BitarcadeError
from bitarcade.makecode import adapt
from bitarcade.program.from_target import code_file
from bitarcade.program.gather import lacks_imported_names, our_files
from bitarcade.program.targets import files_in, find_module
from bitarcade.source.names import names_in
from bitarcade.source.parsing import load_module
from bitarcade.testing.own_mocks import FIRMWARE_MODULES, ONLY_ON_A_BOARD, mocks_in_force
from bitarcade.testing.patches import ORIGINALS, with_patches
from bitarcade.testing.playing import without_playing
from bitarcade.testing.program import Loadable, read_program

__tracebackhide__ = True

_IMPORT_MS = 60_000
_MOCKED = """{} has been replaced with a mock, but the program would get bitarcade's stubs.
To use the mock, set it up in conftest.py or delete bitarcade.toml. For the stubs, remove it."""
_numbers = itertools.count()


class _Builtins(dict[str, Any]):
    """CPython's builtins, with some replaced. A patch of `builtins.print` still shows through."""

    def __init__(self, **replaced: object) -> None:
        super().__init__(ORIGINALS["builtins"], **replaced)
        self._find = with_patches("builtins", super().__getitem__)

    def __getitem__(self, name: str) -> Any:
        return self._find(name)


class GameFolder:
    """The modules of one game. Its own are looked for in each of `folders`."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._modules: dict[str, ModuleType] = {}
        self._data: dict[str, bytes] | None = None
        self._mocks_of_others: dict[str, object] = {}
        self._own_mocks: set[str] = set()
        self._for_tests = _Builtins(__import__=self._import_in_test)
        self._for_board = _Builtins(__import__=self._import_on_board, open=sim.board.open)

    def import_test(self, path: Path) -> ModuleType:
        """A test file, under a name that no other folder's has."""
        name = f"folder{next(_numbers)}.{path.stem}"
        # pytest's finder comes first, and rewrites the asserts.
        specs = (finder.find_spec(name, [str(path.parent)]) for finder in sys.meta_path)
        spec = next(filter(None, specs), None) or importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        vars(module)["__builtins__"] = self._for_tests
        with self._in_sys_modules():
            spec.loader.exec_module(module)
        return module

    @contextlib.contextmanager
    def one_test(self) -> Iterator[None]:
        """A fresh board, and this game's modules where `mock.patch("main.beep")` looks."""
        if self._data is not None:
            sim.board.power_on(files=self._data)
        with self._in_sys_modules():
            yield

    @contextlib.contextmanager
    def _in_sys_modules(self) -> Iterator[None]:
        """Lend this game's modules, and hide any mocks that another folder's tests left behind."""
        lent = self._modules.keys() - sys.stdlib_module_names
        hidden = {name: sys.modules.pop(name) for name in (lent | ONLY_ON_A_BOARD) & {*sys.modules}}
        self._mocks_of_others = mocks_in_force()
        sys.modules.update({name: self._modules[name] for name in lent})
        try:
            yield
        finally:
            self._note_mocks()
            for name in lent:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

    def _note_mocks(self) -> None:
        for name, mock in mocks_in_force().items():
            if mock not in (self._mocks_of_others.get(name), self._modules.get(name)):
                self._own_mocks.add(name)

    def refuse_mocks(self) -> None:
        """A test that looks at a mock while the program uses the stubs could pass wrongly."""
        self._note_mocks()
        if self._own_mocks and self._data is not None:
            pytest.fail(_MOCKED.format(min(self._own_mocks)), pytrace=False)

    def _import_in_test(self, name: str, *args: Any, **named: Any) -> ModuleType:
        level = args[3] if len(args) > 3 else named.get("level", 0)
        if level or name in sys.stdlib_module_names:
            return builtins.__import__(name, *args, **named)
        file = self._own_file(name)
        if file and (name.startswith("test_") or name == "conftest"):
            if name not in self._modules:
                self._modules[name] = self.import_test(file)
            return self._modules[name]
        if not (file or name in ONLY_ON_A_BOARD or name in our_files() or name == "microbit_sim"):
            return builtins.__import__(name, *args, **named)
        if self._data is None:
            self._data = self._data_files()
            sim.board.power_on(files=self._data)
        self.refuse_mocks()
        if name == "microbit_sim":
            return sim
        with sim.board.time_limit(_IMPORT_MS):
            return self._board_module(name)
        raise ImportError(
            f"{name}.py was still playing after a minute, or reset the board.\n"
            'Put the lines that play the game under `if __name__ == "__main__":`.'
        )

    def _import_on_board(
        self,
        name: str,
        scope: Mapping[str, object] | None = None,
        local: Mapping[str, object] | None = None,
        wanted: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        # Only CPython itself passes a list, as when `breakpoint()` needs pdb.
        if isinstance(wanted, list) or name in ("sys", "usys"):
            return builtins.__import__("sys" if name == "usys" else name, scope, local, wanted)
        importer = Path(str((scope or {}).get("__file__")))
        theirs = self._own_file(name) if name in our_files() else None
        if theirs and importer in our_files().values():
            names = names_in([load_module(importer).tree])
            if lacks_imported_names(load_module(theirs), name, names):
                # The user's module only shares a name with ours. A build keeps both too.
                return self._board_module(f"{name}_lib", our_files()[name])
        return self._board_module(name)

    def _board_module(self, name: str, file: Path | None = None) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        module = ModuleType(name)
        if name == "builtins":
            vars(module).update(self._for_board)
        elif name in FIRMWARE_MODULES:
            find = sim.forward(name)
            vars(module)["__getattr__"] = with_patches(name, find) if name in ORIGINALS else find
        elif found := file or self._own_file(name) or (name != "main" and our_files().get(name)):
            self._run(found, module)
        else:
            raise ModuleNotFoundError(f"a micro:bit has no module named {name!r}", name=name)
        self._modules[name] = module
        return module

    def _run(self, file: Path, module: ModuleType) -> None:
        try:
            code = load_module(file)
            source = code.source
            if code.own:
                program = Loadable("program", (code_file("program", adapt(code)),))
                with contextlib.suppress(BitarcadeError):  # The import that fails will say why.
                    program = read_program(file)
                source = without_playing(program, "stubs").entry.source or ""
        except BitarcadeError as error:
            raise ImportError(str(error)) from None
        vars(module).update(__builtins__=self._for_board, __file__=str(file))
        self._modules[module.__name__] = module  # For imports that go round in a circle.
        # A board never works out an annotation.
        flags = __future__.annotations.compiler_flag
        try:
            exec(compile(source, file, "exec", flags, dont_inherit=True), vars(module))
        except BaseException:
            del self._modules[module.__name__]
            raise

    def _own_file(self, name: str) -> Path | None:
        return next(filter(None, (find_module(name, files_in(f)) for f in self._folders)), None)

    def _data_files(self) -> dict[str, bytes]:
        for folder in self._folders:
            with contextlib.suppress(BitarcadeError):  # The import that needs it will say why.
                files = read_program(folder).files
                return {file.name: file.stored for file in files if not file.is_code}
        return {}
