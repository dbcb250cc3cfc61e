"""Follows a program's imports, and collects its modules and data files."""

import ast
import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.hexes.storage import MAIN, ROOM, check_name, chunks
from bitarcade.models import BUILT_IN
from bitarcade.paths import BOARD_CODE
from bitarcade.program import scores
from bitarcade.program.opened_files import ComputedNames
from bitarcade.program.targets import Target, find_module
from bitarcade.source.import_graph import load_order, needs_among
from bitarcade.source.names import Names, imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module, load_module, module_name, parse_module

_NOT_DATA = re.compile(
    r"""(readme|licen[cs]e).*|makefile|thumbs\.db|desktop\.ini|requirements.*\.txt
    |mypy\.ini|pyrightconfig\.json
    |.*\.(hex|md|pyc|pyi|toml|lock|bak|swp|tmp|zip|pdf|docx?|pptx?|xlsx?|od[pst]|rtf|html?|sb3
    |png|jpe?g|gif|heic|svg|mp[34]|mov)""",
    re.IGNORECASE | re.VERBOSE,
)
_FILE_NAME = re.compile(r"[\w-]+\.[a-zA-Z]\w*")
_NAME_IT = "To take a file, write its whole name in quotes somewhere in the program."
_IMPORT_IT = "To take a module, write its name in quotes, without .py, in the file that imports it."
_NO_ROOM = "There is no room for it all. Make the files smaller, or move some away."

Taken = dict[Path, str]
"""The files beside a program that it needs, and their names on the board."""


@dataclass
class Gathered:
    """Modules by the name that the board imports them by, and data by file name."""

    modules: dict[str, Module] = field(default_factory=dict)
    data: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """The path that each came from, and its bytes."""
    warnings: list[Problem] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)
    """The data files that were taken only because they fit a name that is worked out."""
    taken: list[tuple[Target, Taken]] = field(default_factory=list)

    def add_program(self, start: str, entry: Module, target: Target | None = None) -> None:
        """Add `entry` as the module `start`, and all that it needs."""
        neighbours = target.neighbours if target and entry.own else ()
        pending, strings = [(start, entry)], set[str]()
        own: dict[str, Module] = {}
        while pending:
            name, module = pending.pop()
            # Another program may have brought the same module, but not the files beside this copy.
            if not self._add(name, module) and (name in own or not (target and module.own)):
                continue
            names = (
                names_in([module.tree]) if module.own else Names(imports=imports_in([module.tree]))
            )
            strings |= names.strings
            if module.own:
                own[name] = module
            wanted = [name for statement in names.imports for name in imported_modules(statement)]
            if "__import__" in names.read and target:
                meant = ComputedNames([module.tree]).surely
                for file in neighbours:
                    stem = module_name(file.name)
                    if stem and (
                        file.name in target.listed or stem in names.strings or meant(stem)
                    ):
                        wanted.append(stem)
            for name in dict.fromkeys(wanted):
                loaded = name in own and own[name] is not entry
                theirs = None if loaded else find_module(name, neighbours)
                if found := self._find(name, module, names, theirs, target):
                    pending.append(found)
        if not target:
            return
        paths = {module.path for module in own.values()}
        taken = {f: f"{module_name(f.name)}.py" for f in neighbours if str(f) in paths}
        if target.is_folder and (target.listed or self._keeps_scores(start)):
            strings.add(scores.SCORES)
        taken |= self._add_data(target, [f for f in neighbours if f not in taken], strings)
        computed = ComputedNames([module.tree for module in own.values()])
        rest = [file for file in neighbours if file not in taken]
        self.taken.append((target, taken | self._add_computed(target, rest, strings, computed)))

    def _keeps_scores(self, program: str) -> bool:
        """Whether this program imports our module that opens the score file, however indirectly."""
        used = (self.modules[name] for name in load_order([program], needs_among(self.modules)))
        return any(not module.own and Path(module.path).stem == "scores" for module in used)

    def _add(self, name: str, module: Module) -> bool:
        if known := self.modules.get(name):
            if known.source != module.source and (known.own or module.own):
                raise _clash(f"{name}.py", known.path, module.path)
            return False
        check_name(f"{name}.py", module.path)
        self.modules[name] = module
        if len(self.modules) > limits.FILES:
            raise BitarcadeError(
                f"this program has too many modules; the limit is {limits.FILES}.",
                "Join some of them.",
                file=module.path,
            )
        return True

    def _find(
        self, name: str, importer: Module, names: Names, theirs: Path | None, target: Target | None
    ) -> tuple[str, Module] | None:
        """The module that `importer` means by `name`. None if it needs no file, or has none."""
        if name in BUILT_IN:
            if theirs and target and importer.own:
                self._report_shadowed_built_in(theirs, name, refuse=target.is_folder)
            return None
        if name == "main":
            if theirs:
                raise BitarcadeError(
                    f"this imports {theirs}, but on the board the program itself is main.py.",
                    "Move what they share into a file with another name, and import that.",
                    file=importer.path,
                    code="imports-main",
                )
            return None
        module = target.load(theirs) if theirs and target else self.modules.get(name)
        ours = our_files().get(name)
        if (
            module
            and module.own
            and ours
            and not importer.own
            and lacks_imported_names(module, name, names)
        ):
            # The user's module only shares a name with ours, so ours goes beside it.
            _rename_import(importer, name, f"{name}_lib")
            return f"{name}_lib", load_module(ours)
        module = module or (load_module(ours) if ours else None)
        return (name, module) if module else None

    def _report_shadowed_built_in(self, file: Path, name: str, *, refuse: bool) -> None:
        problem = Problem(
            f"the micro:bit has its own module called {name}, so `import {name}` cannot mean "
            "this file.",
            f"Rename it, to my_{name}.py for example, and change the imports that mean it.",
            str(file),
            severity="warning",
            code="built-in-name",
        )
        if refuse:
            raise problem.as_error()
        if problem not in self.warnings:
            self.warnings.append(problem)

    def _add_data(self, target: Target, files: list[Path], strings: set[str]) -> Taken:
        """Take the files that the program names, and those that its folder's manifest lists."""
        if target.name in BUILT_IN and not target.is_folder:
            self._report_shadowed_built_in(target.entry, target.name, refuse=False)
        taken = {}
        for file in files:
            module = module_name(file.name)
            if module and target.is_folder and module in BUILT_IN:
                self._report_shadowed_built_in(file, module, refuse=False)
            # A backup, or `extract`, spells level:1.txt as level%3A1.txt.
            name = file.name if file.name in strings else disk.board_name(file.name)
            if file.name in target.listed or (name in strings and not module):
                taken[file] = target.listed.get(file.name, name)
                self.add_file(taken[file], str(file), target.read(file))
        return taken

    def _add_computed(
        self, target: Target, files: list[Path], strings: set[str], computed: ComputedNames
    ) -> Taken:
        """Take the files that a worked-out name surely means, and name those that it may."""
        program = str(target.entry)
        modules = [f.name for f in files if module_name(f.name) and not f.name.startswith("test_")]
        if modules and computed.are_imported and target.is_folder:
            self.warnings.append(_left_out_warning(program, modules, _IMPORT_IT))
        if not computed.are_read:
            return {}
        others = [file for file in files if not module_name(file.name)]
        sure = [file for file in others if computed.surely(file.name)]
        doubtful = [file for file in others if file not in sure and computed.perhaps(file.name)]
        # A lone file may lie among anything, so if it names some file the rest go unmentioned.
        explained = not target.is_folder and any(map(_FILE_NAME.fullmatch, strings))
        if not (sure or doubtful or explained):
            doubtful = [file for file in others if not _NOT_DATA.fullmatch(file.name)]
        if sum(chunks(file.name, target.size(file)) for file in sure) > ROOM:
            self.warnings.append(_left_out_warning(program, [file.name for file in sure], _NO_ROOM))
            sure = []
        for file in sure:
            self.add_file(file.name, str(file), target.read(file))
            self.guessed.append(file.name)
        if doubtful:
            self.warnings.append(
                _left_out_warning(program, [file.name for file in doubtful], _NAME_IT)
            )
        return {file: file.name for file in sure}

    def drop_guessed(self, program: str) -> None:
        self.warnings.append(_left_out_warning(program, self.guessed, _NO_ROOM))
        self.data = {name: file for name, file in self.data.items() if name not in self.guessed}
        self.guessed = []

    def add_file(self, name: str, path: str, data: bytes) -> None:
        check_name(name, path)
        if name == scores.SCORES:
            data = scores.readable(data)
        if name in self.data and self.data[name][1] != data:
            raise _clash(name, self.data[name][0], path)
        self.data[name] = path, data
        marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if marked and name.lower().endswith((".txt", ".csv")):
            what = "data goes on the board as it is, and this file starts with a byte order mark."
            advice = "Save it as UTF-8 without a BOM."
            self.warnings.append(Problem(what, advice, path, severity="warning"))


def takes_all(folder: Path, files: Mapping[Path, bytes]) -> bool:
    """Whether a build of `folder`, if it held just these files, would find a use for each."""
    entry = folder / MAIN
    others = tuple(path for path in files if path != entry)
    target = Target(folder.name, entry, is_folder=True, neighbours=others, unsaved=files)
    gathered = Gathered()
    with suppress(BitarcadeError):
        gathered.add_program("main", target.load(entry), target)
    return any(len(taken) == len(others) for _, taken in gathered.taken)


def _left_out_warning(program: str, names: list[str], advice: str) -> Problem:
    listing = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    what = f"{program} works out a file's name as it runs, and this was left out of the hex"
    return Problem(f"{what}: {listing}.", advice, severity="warning", code="left-out")


@cache
def our_files() -> dict[str, Path]:
    """Our modules by name. Listed, so that `import Sprite` fails where disks ignore case."""
    return {file.stem: file for folder in BOARD_CODE for file in folder.glob("*.py")}


def lacks_imported_names(module: Module, name: str, importer: Names) -> bool:
    """Whether `module` is missing something that one of ours imports from `name`."""
    ours = our_files()[name]
    needed = set()
    for statement in importer.imports:
        if isinstance(statement, ast.ImportFrom) and statement.module == name:
            needed |= {alias.name for alias in statement.names}
        elif name in imported_modules(statement):
            needed |= {getattr(node, "name", "") for node in load_module(ours).tree.body} - {""}
    return not needed <= set(names_in([module.tree]).bound)


def _rename_import(module: Module, old: str, new: str) -> None:
    source = re.sub(rf"(?m)^( *from ){old}( import)", rf"\1{new}\2", module.source)
    module.source = re.sub(rf"(?m)^( *import ){old}$", rf"\1{new} as {old}", source)
    module.tree = parse_module(module.source, module.path, own=False).tree


def _clash(name: str, first: str, second: str) -> BitarcadeError:
    return BitarcadeError(
        f"the board has no folders, so this and {first} would both be {name}.",
        "Rename one of them, or build the two programs separately.",
        file=second,
        code="name-clash",
    )
