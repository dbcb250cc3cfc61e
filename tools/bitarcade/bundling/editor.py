"""Bundles a program for the micro:bit Python Editor: as written, beside an uncut library."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from bitarcade.bundling.assemble import with_editor_hexes_opened
from bitarcade.bundling.minify import minify_library
from bitarcade.bundling.minify.safety import SETTINGS
from bitarcade.bundling.minify.tails import trim_tails
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import storage
from bitarcade.hexes.library_mark import mark
from bitarcade.paths import FIRMWARE, GAMES, LIB
from bitarcade.program.bundle import BoardFile, Bundle
from bitarcade.program.from_target import data_files, entry_module
from bitarcade.program.gather import Gathered
from bitarcade.program.targets import Target, main_file, resolve
from bitarcade.source import printing
from bitarcade.source.names import imported_by, names_in
from bitarcade.source.parsing import Module, load_module, parse_module

CORE = (
    *("loop", "sprite", "controls", "collision", "edges", "scores", "sound", "text", "wrap"),
    *("vector", "tilt", "shuffle", "trail", "camera", "pins"),
    *("lives", "timers", "picture", "tiles", "combos", "lowest"),
)
"""The core library. If the storage is short, the later modules are left out first."""
CONSTANTS = {"A", "B", "AB", "A_WHILE_B", "B_WHILE_A", "PIN0", "PIN1", "PIN2", "SOUND"}
"""The core's documented constants. Any other is folded away, unless a module imports it."""
PARTS = {"walls": "tiles"}
"""Private halves of the core's modules. They are stored inside those, to save a file."""
MAIN_CHUNKS = 48
"""Kept for main.py to grow into."""


def bundle_for_editor(targets: Sequence[str | Path | Target] = ()) -> Bundle:
    """One program, by default the starter. An assignment may be given by its name."""
    target = _one_target(targets)
    gathered = Gathered()
    gathered.add_program("main", entry_module(target), target)
    if gathered.modules["main"].makecode is not None:
        advice = "Hand it out in MakeCode, or build it without the Python Editor's library."
        raise BitarcadeError("the Python Editor cannot run MakeCode.", advice, file=str(target))
    gathered.modules["main"].own = True  # Even a game of ours is now the pupil's to change.
    if "cases" in gathered.modules and not gathered.modules["cases"].own:
        gathered.modules["cases"] = _with_cases(target)
    own = [
        BoardFile(f"{name}.py", module.source.encode(), module.path, module.source, own=True)
        for name, module in gathered.modules.items()
        if module.own
    ] + data_files(gathered)
    sizes = {file.name: _chunks(file) for file in own}
    room = storage.ROOM - sum(sizes.values()) - max(0, MAIN_CHUNKS - sizes[storage.MAIN])
    library = _library(gathered, room)
    bundle = Bundle(f"{target.hex_name}-editor", (*own, *library), tuple(gathered.warnings))
    storage.check_fits(bundle.stored())
    free = storage.ROOM - storage.chunks_used(bundle.stored())
    note = f"For the Python Editor: main.py has room for {free + sizes[storage.MAIN]} chunks."
    if missing := [name for name in CORE if not bundle.get(f"{name}.py")]:
        note += f" It lacks {', '.join(missing)}: to hand one out, import it in the program."
    return replace(bundle, taken_out=note)


def _one_target(targets: Sequence[str | Path | Target]) -> Target:
    tasks = {task.name: task for task in (GAMES / "tasks").glob("*_task")}
    for name in list(tasks):
        if Path(name).is_dir() and main_file(Path(name)):
            del tasks[name]  # The user's own folder wins.
    named = [tasks.get(one, one) if isinstance(one, str) else one for one in targets]
    first, *others = resolve(with_editor_hexes_opened(named) or [GAMES / "starter"])
    if others:
        advice = f"Choose one, such as {first.name}."
        raise BitarcadeError("a hex for the Python Editor holds one program, not a menu.", advice)
    return first


def _library(gathered: Gathered, room: int) -> list[BoardFile]:
    """What the program imports; then the core, and then docstrings, for as long as they fit."""
    ours = {name: module for name, module in gathered.modules.items() if not module.own}
    theirs = gathered.modules.keys() - ours.keys()
    needs = [modules for modules in map(_with_imports, CORE) if theirs.isdisjoint(modules)]
    core = {name: module for modules in needs for name, module in modules.items()}
    callers = [module.tree for name, module in gathered.modules.items() if name not in core]
    short = _shortened(core, ours, callers)
    files = {name: _marked(name, module) for name, module in short.items()}
    chosen = [name for name in ours if name in files]
    for modules in needs:
        more = chosen + [name for name in modules if name in files and name not in chosen]
        if sum(_chunks(files[name]) for name in more) <= room:
            chosen = more
    room -= sum(_chunks(files[name]) for name in chosen)
    for name in chosen:
        summaries = _summaries((core | ours)[name].tree)
        for node in short[name].tree.body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in summaries:
                summary = ast.Constant(summaries[node.name])
                node.body.insert(0, ast.Expr(summary, lineno=node.lineno))
                longer = _marked(name, short[name])
                if (cost := _chunks(longer) - _chunks(files[name])) <= room:
                    files[name], room = longer, room - cost
                else:
                    del node.body[0]
    return [files[name] for name in chosen]


def _shortened(
    core: dict[str, Module], ours: dict[str, Module], callers: list[ast.Module]
) -> dict[str, Module]:
    """The core and the rest of ours, in the fewest chunks. `callers` may use any name in it."""
    names = names_in(module.tree for module in core.values())
    used = names_in(callers).everything() | CONSTANTS
    used |= {alias.name for statement in names.imports for alias in statement.names}
    # Annotations alone need the last two in many modules.
    private = set(filter(str.isupper, names.bound)) - used | {"TYPE_CHECKING", "Image"}
    hosts = {part: host for part, host in PARTS.items() if host in core}
    hosts = {part: host for part, host in hosts.items() if part not in imported_by(callers)}
    short = minify_library(core | ours, private, hosts)
    trim_tails(
        {name: module for name, module in short.items() if name in core},
        SETTINGS | names_in(callers).assigned_attributes,
        lambda name, tree: _chunks(_marked(name, replace(short[name], tree=tree))),
    )
    return short


def _with_imports(name: str) -> Mapping[str, Module]:
    gathered = Gathered()
    gathered.add_program(name, load_module(LIB / f"{name}.py"))
    return gathered.modules


def _summaries(tree: ast.Module) -> dict[str, str]:
    """The first line of each function's and class's docstring."""
    defined = (node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return {one.name: text.split("\n")[0] for one in defined if (text := ast.get_docstring(one))}


def _marked(name: str, module: Module) -> BoardFile:
    text = printing.compact(list(printing.lines_of(module.tree.body)), tight=True)
    stored, lines = f"{mark(name, text.code)}\n{text.code}".encode(), (1, *(text.lines or ()))
    return BoardFile(f"{name}.py", stored, module.path, module.source, lines, joined=module.joined)


def _chunks(file: BoardFile) -> int:
    return storage.chunks(file.name, len(file.stored))


def _with_cases(target: Target) -> Module:
    """The board's checker, with the assignments that make CASES copied from the tests, unrun."""
    tests = (target.load(file) for file in target.neighbours if file.name.startswith("test_"))
    wanted, copied = {"CASES", "WORDS", "NEAR_ENOUGH"}, list[ast.stmt]()
    for statement in reversed([statement for test in tests for statement in test.tree.body]):
        if isinstance(statement, ast.Assign) and wanted & names_in(statement.targets).bound.keys():
            wanted |= names_in([statement.value]).read.keys()
            if ast.unparse(statement.targets[0]) == "CASES" and type(statement.value) is ast.Dict:
                statement.value = ast.List(statement.value.values)  # A board's dict has no order.
            copied.insert(0, statement)
    if not names_in(copied).bound["CASES"]:
        advice = "Keep its test_task.py beside it, or take try_cases out."
        raise BitarcadeError("no test file beside this has CASES.", advice, file=str(target))
    checker = (FIRMWARE / "editor" / "case_checker.py").read_text("utf-8")
    return parse_module("\n".join([checker, *map(ast.unparse, copied)]), "lib/cases.py", own=False)
