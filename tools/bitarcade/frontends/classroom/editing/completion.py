"""Offers the names of `microbit`, the firmware's other modules and lib/, each with a line of help.

A program that is being typed seldom parses, so its imports and assignments are found by pattern.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from bitarcade.frontends.classroom.messages import Json
from bitarcade.paths import LIB
from bitarcade.source import api

_STUBS = "micropython-microbit-stubs-en"
_FIRMWARE = "microbit audio gc log machine math music neopixel os power radio random speech time"
_FROM = re.compile(r"(?m)^[ \t]*from (\w+) import +(\([^)]*|[^\n#]*)")
_IMPORT = re.compile(r"(?m)^[ \t]*import +([^\n#]*)")
_SET = re.compile(r"(?m)^[ \t]*(?:(?:def|class) +(\w+)|(\w+) *=)")


@dataclass(frozen=True)
class Name:
    name: str
    call: str = ""
    """Its parameters in brackets, if it can be called."""
    help: str = ""
    members: Mapping[str, "Name"] = field(default_factory=dict)


def complete(source: str, before: str) -> list[Json]:
    """What may come next in `source`, where `before` is the line as far as the cursor."""
    modules = _modules()
    if re.fullmatch(r"\s*(from +\w*|import +[\w, ]*)", before):
        return [_offer(module, "module") for module in modules.values()]
    if found := re.fullmatch(r"\s*from +(\w+) +import +[\w, (]*", before):
        module = modules.get(found[1], Name(""))
        return [_offer(one, module.name) for one in module.members.values()]
    known = _imported(source)
    if found := re.search(r"([\w.]*[\w)\]])\.\w*$", before):
        return list(_members(found[1], known, source))
    offers = [_offer(one, origin) for one, origin in known.values()]
    own = {defined or assigned for defined, assigned in _SET.findall(source)}
    for module in modules.values():
        if module.name == "microbit" or (LIB / f"{module.name}.py").is_file():
            offers += [
                _offer(one, module.name, f"from {module.name} import {one.name}")
                for one in module.members.values()
                if one.name not in known and one.name not in own
            ]
        elif module.name not in known:
            offers.append(_offer(module, "module", f"import {module.name}"))
    return offers


def _offer(name: Name, origin: str, needs: str = "") -> Json:
    return {"name": name.name, "call": name.call, "help": name.help, "from": origin, "needs": needs}


def _imported(source: str) -> dict[str, tuple[Name, str]]:
    """Each name that the program has imported, and the module that it is from."""
    lists = [
        (_modules()[m].members, m, text) for m, text in _FROM.findall(source) if m in _modules()
    ]
    lists += [(_modules(), "module", text) for text in _IMPORT.findall(source)]
    known: dict[str, tuple[Name, str]] = {}
    for names, origin, text in lists:
        if "*" in text:
            known |= {name: (one, origin) for name, one in names.items()}
        for name, alias in re.findall(r"(\w+)(?: +as +(\w+))?", text):
            if name in names:
                known[alias or name] = replace(names[name], name=alias or name), origin
    return known


def _members(dotted: str, known: Mapping[str, tuple[Name, str]], source: str) -> Iterator[Json]:
    first, *rest = dotted.split(".")
    if first.isdigit():
        return
    made = re.search(rf"\b{re.escape(first)}(?: *= *|: *\"?)([A-Z]\w*|\w+\.[A-Z]\w*)\b", source)
    if made and first not in known:
        first, *rest = [*str(made[1]).split("."), *rest]
    owner = known[first][0] if first in known else _modules()["microbit"].members.get(first)
    needs = f"from microbit import {first}" if owner and first not in known and not made else ""
    for name in rest:
        owner = owner and owner.members.get(name)
    # Failing that, it is likely to be one of the classes that the program has imported from lib/.
    classes = (one for one, origin in known.values() if origin not in ("microbit", "module"))
    for one in [owner] if owner else classes:
        yield from (_offer(member, one.name, needs) for member in one.members.values())


@cache
def _modules() -> dict[str, Name]:
    stubs = Path(str(distribution(_STUBS).locate_file("stdlib")))
    modules = {name: _on_boards(_module(name, stubs), name) for name in _FIRMWARE.split()}
    return modules | {file.stem: _module(file.stem, LIB) for file in sorted(LIB.glob("*.py"))}


def _module(name: str, folder: Path) -> Name:
    files = (folder / name / "__init__.pyi", folder / f"{name}.pyi", folder / f"{name}.py")
    file = next(file for file in files if file.is_file())
    tree = ast.parse(file.read_bytes())
    members = _defined(tree.body)
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.level and not statement.module:
            members |= {one.name: _module(one.name, file.parent) for one in statement.names}
    return Name(name, "", _first_line(ast.get_docstring(tree)), members)


def _defined(body: list[ast.stmt]) -> dict[str, Name]:
    names: dict[str, Name] = {}
    for statement, after in zip(body, [*body[1:], None], strict=False):
        said = after.value if isinstance(after, ast.Expr) else None
        words = _first_line(str(said.value)) if isinstance(said, ast.Constant) else ""
        match statement:
            case ast.FunctionDef(name=name):
                words = _first_line(ast.get_docstring(statement))
                if name not in names or not names[name].help:  # The first overload with help.
                    names[name] = Name(name, _parameters(statement), words)
            case ast.ClassDef(name=name):
                names[name] = _class(statement, names)
            case ast.AnnAssign(target=ast.Name(id=name), annotation=kind):
                members = names.get(ast.unparse(kind), Name("")).members
                names[name] = Name(name, "", words, members)
            case ast.Assign(targets=[ast.Name(id=name), *_], value=value):
                if name != "TYPE_CHECKING":
                    names[name] = Name(name, "", words or f"{name} = {ast.unparse(value)}"[:80])
    return {name: one for name, one in names.items() if name == "__init__" or name[0] != "_"}


def _class(node: ast.ClassDef, earlier: Mapping[str, Name]) -> Name:
    members: dict[str, Name] = {}
    for base in node.bases:
        members |= earlier.get(ast.unparse(base), Name("")).members
    sentences = re.split(r"(?<=\.) ", " ".join((ast.get_docstring(node) or "").split()))
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
            telling = (one for one in sentences if re.search(rf"\b{part.attr}\b", one, re.I))
            members[part.attr] = Name(
                part.attr, "", next(telling, f"The {node.name}'s {part.attr}.")
            )
    for name, one in _defined(node.body).items():
        if one.call or name not in members:
            members[name] = one if one.help else replace(one, help=f"Part of each {node.name}.")
    start = members.pop("__init__", Name(""))
    members = {name: one for name, one in members.items() if name[0] != "_"}
    return Name(node.name, start.call, _first_line(ast.get_docstring(node)), members)


def _on_boards(name: Name, path: str) -> Name:
    """The type stubs also have names that no firmware has, and say little about a V1."""
    v1, v2 = api.members(path, "v1"), api.members(path, "v2")
    if v2 is None:
        return name
    members = {}
    for key in sorted(name.members.keys() & v2):
        one = _on_boards(name.members[key], f"{path}.{key}")
        if key not in (v1 or ()) and "V2" not in one.help:
            one = replace(one, help=f"{one.help} V2 only.".strip())
        members[key] = one
    return replace(name, members=members)


def _parameters(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"({re.sub(r'^self(, )?', '', ast.unparse(function.args))})"


def _first_line(docstring: str | None) -> str:
    return re.sub(r"``|\*\*", "", " ".join((docstring or "").strip().split("\n\n")[0].split()))
