"""Reads a file, a folder or text in memory, with all that it needs."""

from collections.abc import Mapping

from bitarcade.makecode import adapt
from bitarcade.program.files import BoardFile
from bitarcade.program.gather import Gathered
from bitarcade.program.record import Program
from bitarcade.program.targets import Target
from bitarcade.source.parsing import Module, SourceError, parse_module


def program_of(target: Target, *, may_be_empty: bool = False) -> Program:
    """The target and all that it needs, as written: it is neither minified nor sure to fit."""
    gathered = Gathered()
    gathered.add_program("main", entry_module(target, may_be_empty=may_be_empty), target)
    return Program(target.name, files_of(gathered))


def files_of(gathered: Gathered) -> tuple[BoardFile, ...]:
    code = (code_file(name, module) for name, module in gathered.modules.items())
    return (*code, *data_files(gathered))


def code_file(name: str, module: Module) -> BoardFile:
    """A module as written, with nothing to store yet."""
    path, source = module.path, module.source
    return BoardFile(f"{name}.py", b"", path, source, own=module.own, makecode=module.makecode)


def gather_sources(files: Mapping[str, str | bytes]) -> Gathered:
    """Text under a .py name is a module, imported or not, and the rest is data."""
    gathered = Gathered()
    for name, content in files.items():
        if name.endswith(".py") and isinstance(content, str):
            module = parse_module(content + "\n", name, own=True)
            gathered.modules[name[:-3]] = adapt(module) if name == "main.py" else module
        else:
            gathered.add_file(name, name, content.encode() if isinstance(content, str) else content)
    for name in list(gathered.modules):  # All are in place first, so that they win over ours.
        gathered.add_program(name, gathered.modules.pop(name))
    return gathered


def entry_module(target: Target, *, may_be_empty: bool = False) -> Module:
    """The module that starts it, translated if it is MakeCode Python."""
    module = target.load(target.entry)
    if not (may_be_empty or module.source.strip()):
        raise SourceError(
            "this file is empty.", "Write the program in it, and save it.", file=module.path
        )
    return adapt(module)


def data_files(gathered: Gathered) -> list[BoardFile]:
    """A manifest may list a .py file that nothing imports. A module of that name wins over it."""
    modules = {f"{name}.py" for name in gathered.modules}
    data = ((name, *file) for name, file in gathered.data.items() if name not in modules)
    return [BoardFile(name, content, path, own=True) for name, path, content in data]
