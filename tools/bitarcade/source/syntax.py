"""Python that a laptop accepts and a board's compiler does not."""

import ast
from collections.abc import Iterator

from bitarcade.errors import Problem
from bitarcade.models import Model


def unsupported(tree: ast.Module, source: str, model: Model) -> list[Problem]:
    """Each piece of syntax that this model refuses, in line order."""
    lines = source.encode().split(b"\n")
    found = set()
    for node in _compiled_nodes(tree):
        if isinstance(node, ast.expr | ast.stmt | ast.arg):
            problem = _on_both(node) or (_on_v1(node, lines) if model == "v1" else None)
            if problem:
                what = f"a micro:bit {model.upper()} has no {problem[0]}."
                found.add((node.lineno, what, problem[1]))
    code = "unsupported-syntax"
    return [Problem(what, advice, line=line, code=code) for line, what, advice in sorted(found)]


def is_assembler(node: ast.AST) -> bool:
    """Whether this is a function of inline assembler. Its body only looks like Python."""
    decorators = node.decorator_list if isinstance(node, ast.FunctionDef) else ()
    return "micropython.asm_thumb" in map(ast.unparse, decorators)


def _compiled_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    nodes = [tree]
    for node in nodes:
        yield node
        if not isinstance(node, ast.JoinedStr):
            nodes += ast.iter_child_nodes(node)


def _on_both(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.JoinedStr():
            return "f-strings", 'Write "Score: {}".format(score) or "Score: " + str(score).'
        case ast.Match():
            return "`match` statement", "Use if and elif."
        case ast.FunctionDef(args=args) | ast.Lambda(args=args) if args.posonlyargs:
            return "`/` in a list of parameters", "Take the `/` out."
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Set(items):
            if any(isinstance(item, ast.Starred) for item in items):
                return "`*` inside a list, tuple or set", "Join them with +, as in first + [last]."
        case ast.Dict(keys=keys) if None in keys:
            return "`**` inside a dictionary", "Copy one dictionary, then call its update()."
        case ast.Call(args=args, keywords=keywords):
            early_star = any(isinstance(argument, ast.Starred) for argument in args[:-1])
            if early_star or sum(keyword.arg is None for keyword in keywords) > 1:
                return "arguments after a `*`, or second `**`", "Put them all in one list first."
    if type(node).__name__ in ("TryStar", "TypeAlias") or getattr(node, "type_params", None):
        return "syntax as new as this", "Write it as you would for Python 3.4."
    return None


def _on_v1(node: ast.AST, lines: list[bytes]) -> tuple[str, str] | None:
    match node:
        case ast.AnnAssign():
            return "annotations on variables", "Write `x = 1` in place of `x: int = 1`."
        case ast.NamedExpr():
            return "`:=`", "Assign on a line of its own first."
        case ast.AsyncFunctionDef():
            return "`async`", "Use an ordinary function, or a generator."
        case ast.BinOp(op=ast.MatMult()):
            return "`@` operator", "Call a function instead."
        case ast.Constant(value=complex()):
            return "complex numbers", "Keep the two parts in two variables."
        case ast.Constant(value=int() | float()):
            if b"_" in lines[node.lineno - 1][node.col_offset : node.end_col_offset]:
                return "`_` inside numbers", "Write 1000 in place of 1_000."
    return None
