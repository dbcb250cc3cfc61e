"""Asks the type checker `ty` about a program, and ties its answers to the program's own nodes.

ty sees only copies, in a temporary folder and an empty environment. The user's files are printed
afresh from their trees, so no comment, annotation or setting of theirs has a say.
"""

import ast
import json
import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from ty import find_ty_bin

from bitarcade.checking.reading.counters import WIDEN, counting_steps, crowded_uses, settled_tests
from bitarcade.faults import temporary_folder_error
from bitarcade.source.names import children, names_in
from bitarcade.workers import temporary_folder

_SECONDS = 20
_STUBS = "micropython-microbit-stubs-en"
_BOARD_MODULES = "audio log machine music neopixel power radio random speech".split()
_SETTINGS = """[environment]
python = "empty"
python-version = "3.10"
python-platform = "all"
root = ["program"]
extra-paths = ["board"]
[rules]
possibly-unresolved-reference = "warn"
"""
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NOT_ASKED_INSIDE = (*_COMPREHENSIONS, ast.Lambda, ast.ExceptHandler, ast.JoinedStr)


class CheckerError(Exception):
    """ty could not be run, or gave no answer. That says nothing about the program."""

    def __init__(self, what: str) -> None:
        super().__init__(f"the type checker, ty, {what}. Close other programs, and try again.")


class Diagnostic(NamedTuple):
    rule: str
    message: str
    node: ast.AST


@dataclass
class Answers:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    types: dict[ast.AST, str] = field(default_factory=dict)
    """The type of each expression that was asked about, as ty writes it."""
    reachable: set[ast.AST] = field(default_factory=set)
    """The statements that the program can get to."""


def ask(
    user_trees: Mapping[str, ast.Module],
    library_sources: Mapping[str, str],
    asked: set[ast.AST],
    hints: Mapping[ast.AST, str],
) -> Answers:
    """`hints` gives the types of some expressions. With any, only diagnostics come back."""
    mutable = _externally_mutable(list(user_trees.values()))
    copies = {name: _Instrumented(tree, asked, hints, mutable) for name, tree in user_trees.items()}
    answers = Answers()
    if not copies:
        return answers
    sources = {**library_sources, **{name: one.text for name, one in copies.items()}}
    for said in _run(sources, copies):
        place = said["location"]
        if (one := copies.get(Path(place["path"]).stem)) and "positions" in place:
            begin, end = place["positions"]["begin"], place["positions"]["end"]
            span = begin["line"], begin["column"], end["line"], end["column"]
            rule, message = said["check_name"], said["description"].partition(": ")[2]
            if rule != "revealed-type":
                if node := one.nodes.get(span):
                    answers.diagnostics.append(Diagnostic(rule, message, node))
            elif isinstance(node := one.questions.get(span), ast.expr):
                answers.types[node] = message.partition("`")[2].removesuffix("`")
            elif node and "Never" not in message:
                answers.reachable.add(node)
    return answers


def _run(sources: Mapping[str, str], checked: Iterable[str]) -> list[Any]:
    try:
        with temporary_folder() as folder:
            try:
                _write_project(folder, sources)
            except OSError as error:
                raise temporary_folder_error(error) from error
            options = "--config-file ty.toml --project . --output-format gitlab --exit-zero"
            done = subprocess.run(
                [find_ty_bin(), "check", *options.split(), *(f"program/{m}.py" for m in checked)],
                cwd=folder,
                env={key: os.environ[key] for key in ("SYSTEMROOT",) if key in os.environ},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS,
                check=True,
            )
        return list(json.loads(done.stdout))
    except subprocess.TimeoutExpired as error:
        raise CheckerError(f"took more than {_SECONDS} s") from error
    except OSError as error:
        raise CheckerError(f"could not be started ({error.strerror or error})") from error
    except (ValueError, subprocess.CalledProcessError) as error:
        raise CheckerError("stopped without an answer") from error


def _write_project(folder: Path, sources: Mapping[str, str]) -> None:
    stubs = Path(str(distribution(_STUBS).locate_file("stdlib")))
    shutil.copytree(stubs / "microbit", folder / "board/microbit")
    for module in _BOARD_MODULES:
        shutil.copyfile(stubs / f"{module}.pyi", folder / f"board/{module}.pyi")
    shutil.copyfile(stubs / "time.pyi", folder / "board/utime.pyi")
    # A Python with nothing installed, as POSIX and as Windows lay one out.
    for made in ("program", "empty/lib/python3.10/site-packages", "empty/Lib/site-packages"):
        (folder / made).mkdir(parents=True, exist_ok=True)
    (folder / "ty.toml").write_text(_SETTINGS, "utf-8")
    for module, text in sources.items():
        (folder / f"program/{module}.py").write_bytes(text.encode())


class _Instrumented(ast.NodeTransformer):
    """One module as ty is to see it, with a `reveal_type` before a statement for each question."""

    def __init__(
        self,
        tree: ast.Module,
        asked: set[ast.AST],
        hints: Mapping[ast.AST, str],
        mutable: set[str],
    ) -> None:
        self._asked, self._hints, self._mutable = asked, hints, mutable
        copy = ast.parse(ast.unparse(tree))  # deepcopy would overflow the stack on a long `elif`.
        self._origins = dict(zip(ast.walk(copy), ast.walk(tree), strict=False))
        self._subjects: dict[ast.AST, ast.AST] = {}
        branches = (node.orelse for node in ast.walk(tree) if isinstance(node, ast.If))
        self._steps = counting_steps(tree)
        self._crowded = crowded_uses(tree)
        self._settled = settled_tests(tree, self._crowded)
        self._stand_ins = {id(use): _unknown() for use in self._crowded}  # For deepcopy.
        self._alone_in_else = {branch[0] for branch in branches if len(branch) == 1}
        edited = ast.fix_missing_locations(self.visit(copy))
        for kind in sorted(set(hints.values())):
            edited.body[:0] = ast.parse(f"def __as_{kind}__(_) -> '{kind}': raise").body
        edited.body[:0] = ast.parse(WIDEN).body
        self.text = ast.unparse(edited)
        self.nodes: dict[tuple[int, ...], ast.AST] = {}
        self.questions: dict[tuple[int, ...], ast.AST] = {}
        lines = self.text.encode().split(b"\n")
        for before, after in zip(ast.walk(edited), ast.walk(ast.parse(self.text)), strict=False):
            if isinstance(after, ast.expr | ast.stmt | ast.keyword):
                if before in self._subjects:
                    self.questions[_span(after, lines)] = self._subjects[before]
                elif before in self._origins:
                    self.nodes[_span(after, lines)] = self._origins[before]

    def visit(self, node: ast.AST) -> Any:
        origin = self._origins[node]
        self.generic_visit(node)
        if origin in self._crowded and isinstance(origin.ctx, ast.Load):
            node = _unknown()
        match node:
            case ast.expr() if origin in self._hints or origin in self._steps:
                name = f"__as_{self._hints[origin]}__" if origin in self._hints else "__widen__"
                node = ast.Call(ast.Name(name, ast.Load()), [node], [])
                self._origins[node] = origin
            case ast.Compare() if origin in self._settled:
                node = ast.Constant(self._settled[origin])
            case ast.AugAssign(target, sign, value) if self._origins.get(target) in self._crowded:
                node = ast.Assign([target], ast.BinOp(_unknown(), sign, value))
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                node.returns = None
            case ast.AnnAssign(target, _, value):
                node = ast.Assign([target], value) if value else ast.Pass()
            case ast.JoinedStr():
                node = _unknown()
            case ast.alias("time", alias):  # ty will not let a stub replace its own `time`.
                node = ast.alias("utime", alias or "time")
            case ast.ImportFrom("time"):
                node.module = "utime"
            case ast.If() | ast.While() if _may_change_unseen(node.test, self._mutable):
                node.test = ast.IfExp(_unknown(), node.test, _unknown())
        if self._hints or not isinstance(origin, ast.stmt):
            return node
        questions = [self._question(ast.Name("__name__", ast.Load()), origin)]
        parts = [part for part in children(origin) if not isinstance(part, ast.stmt)]
        for part in parts:
            if part in self._asked and isinstance(part, ast.expr):
                shown = deepcopy(part, self._stand_ins) if self._crowded else part
                questions.append(self._question(shown, part))
            if not isinstance(part, _NOT_ASKED_INSIDE):
                parts += children(part)
        if isinstance(node, ast.If) and origin in self._alone_in_else:
            # A statement before an `elif` would indent the rest of the chain, and Python allows
            # only 100 levels. A tuple is always true, so this leaves the test's meaning alone.
            node.test = ast.BoolOp(ast.And(), [ast.Tuple(questions, ast.Load()), node.test])
            return node
        return [*(ast.Assign([ast.Name("__answer__", ast.Store())], q) for q in questions), node]

    def _question(self, expression: ast.expr, subject: ast.AST) -> ast.expr:
        self._subjects[expression] = subject
        return ast.Call(ast.Name("reveal_type", ast.Load()), [expression], [])


def _unknown() -> ast.expr:
    return ast.Name("__unknown__", ast.Load())


def _externally_mutable(trees: list[ast.Module]) -> set[str]:
    """Names that are given an attribute or an item, or that another module may set."""
    names = set(names_in(trees).assigned_attributes)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Assign) and _may_change_unseen(node.value, set()):
            names.update(names_in(node.targets).bound)
    return names


def _may_change_unseen(test: ast.expr, mutable: set[str]) -> bool:
    """After `game.over = False`, ty would take `while not game.over` never to end."""
    called = {node.func for node in ast.walk(test) if isinstance(node, ast.Call)}
    return any(
        isinstance(node, ast.Attribute | ast.Subscript) or getattr(node, "id", "") in mutable
        for node in ast.walk(test)
        if node not in called
    )


def _span(node: ast.expr | ast.stmt | ast.keyword, lines: list[bytes]) -> tuple[int, ...]:
    """ty counts characters from 1, and Python counts bytes from 0."""
    ends = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset)
    return tuple(n for line, at in ends for n in (line, len(lines[line - 1][:at].decode()) + 1))
