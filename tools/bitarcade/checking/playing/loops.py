"""Reads the loop that a silent program is in, and says whether it is stuck or rightly waiting."""

import ast
import re
from collections.abc import Iterator, Sequence

_PAUSES = {"sleep", "sleep_ms", "sleep_us"}
_SHOWS = {"show", "scroll"}
_OUTPUTS = _SHOWS | {"set_pixel", "print", "play", "pitch", "stop", "say", "clear"}
_CHANGES = set("append extend insert pop remove sort reverse add update".split())
_CHANCE = set("randint randrange choice random uniform getrandbits".split())
_SUMS = set(
    """abs all any bool chr dict divmod enumerate float int isinstance len list max min ord pow
    range reversed round set sorted str sum tuple zip sqrt floor ceil sin cos count index get items
    keys values join split strip lower upper format Image get_pixel""".split()
)
# Any other call may be looking at the world: a button, the radio, the clock or a pin.
_INWARD = _PAUSES | _OUTPUTS | _CHANGES | _CHANCE | _SUMS
_GAME_OVER = re.compile(
    r"\w*(over|dead|lost|won|finished|ended)( == True)?|not (alive|playing|running|lives)"
    r"|lives (== 0|<= 0|< 1)|\w+ == '.*(over|dead|end)'",
    re.IGNORECASE,
)


def around(tree: ast.Module, line: int) -> list[ast.While]:
    """The `while` loops that hold a line, innermost first."""
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
    return [loop for loop in reversed(loops) if loop.lineno <= line <= (loop.end_lineno or 0)]


def why_stuck(loop: ast.While, program: Sequence[ast.Module], *, busy: bool) -> str | None:
    """What to look at, or None if it may be waiting. `busy` says that it has not slept for long."""
    nodes = _reached([loop], program)
    calls = _calls(nodes) - _functions(program).keys()
    if calls - _INWARD:
        return None
    tests = [loop.test, *_ways_out(loop.body)]
    tested = _reached(tests, program)
    watched = _variables(tested)
    changed = _changed(nodes)
    if any("run_every" in _calls(list(ast.walk(tree))) for tree in program):
        return None  # That runs the program's functions meanwhile.
    if not watched and not _calls(tested):
        # `while True` round a picture, a sleep or nothing at all is how a program stops.
        if busy and changed and not calls & (_OUTPUTS | _PAUSES):
            return "It has no way out, and looks at no button."
        return None
    if watched & changed or _calls(tested) & (_CHANCE | _CHANGES | {"get_pixel"}):
        if busy and not calls & _OUTPUTS and not _counts_to_a_limit(loop):
            return "What it tests keeps changing, but never to a value that ends it."
        return None
    if _GAME_OVER.fullmatch(ast.unparse(loop.test)):
        return None  # It is meant to last.
    if isinstance(loop.test, ast.Name) and len(tests) == 1 and calls & _OUTPUTS:
        return None  # `while running` is another way to write `while True`.
    shown = [node for node in nodes if isinstance(node, ast.Call) and _calls([node]) & _SHOWS]
    if shown and not changed and not watched & _variables(_reached(shown, program)):
        return None  # Such as `while lives == 0: display.show(Image.SAD)`.
    return f"Nothing in it changes {' or '.join(sorted(watched)) or 'its test'}, so it cannot end."


def _functions(program: Sequence[ast.Module]) -> dict[str, list[ast.AST]]:
    found: dict[str, list[ast.AST]] = {}
    for node in (node for tree in program for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.setdefault(node.name, []).append(node)
    return found


def _reached(start: Sequence[ast.AST], program: Sequence[ast.Module]) -> list[ast.AST]:
    """These nodes, all inside them, and all inside any function of a name that they call."""
    functions, pending = _functions(program), list(start)
    nodes: list[ast.AST] = []
    while pending:
        inside = list(ast.walk(pending.pop()))
        nodes += inside
        pending += [function for name in _calls(inside) for function in functions.pop(name, [])]
    return nodes


def _calls(nodes: Sequence[ast.AST]) -> set[str]:
    names = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call))
    return {name if name == "uart.any" else name.rpartition(".")[2] for name in names}


def _ways_out(body: Sequence[ast.AST]) -> Iterator[ast.expr]:
    """The tests that lead to a break, a return or a raise."""
    for node in (node for statement in body for node in ast.walk(statement)):
        leaves = any(isinstance(n, ast.Break | ast.Return | ast.Raise) for n in ast.walk(node))
        if isinstance(node, ast.If) and leaves:
            yield node.test


def _name(node: ast.AST) -> str:
    """'x' for x, ship.x and x[0]."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(whole):
            return _name(whole)
    return ""


def _variables(nodes: Sequence[ast.AST]) -> set[str]:
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {_name(node) for node in nodes if node not in called} - {"", "self"}


def _changed(nodes: Sequence[ast.AST]) -> set[str]:
    found = set()
    for node in nodes:
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            found.add(_name(node))
        elif isinstance(node, ast.Attribute) and node.attr in {*_CHANGES, "clear"}:
            found.add(_name(node.value))
    return found - {"display"}


def _counts_to_a_limit(loop: ast.While) -> bool:
    """Like `while n < 1000: n += 1`, which ends however long it takes."""
    steps = {}
    for statement in loop.body:
        match statement:
            case ast.AugAssign(target, op) | ast.Assign([target], ast.BinOp(op=op)):
                steps[_name(target)] = isinstance(op, ast.Add | ast.Mult)
    # To leave when a test holds is to go on while its opposite does.
    tests = [(loop.test, True), *((test, False) for test in _ways_out(loop.body))]
    for node, up in ((node, up) for test, up in tests for node in ast.walk(test)):
        match node:
            case ast.Compare(low, [ast.Lt() | ast.LtE()], [high]) | ast.Compare(
                high, [ast.Gt() | ast.GtE()], [low]
            ):
                rising = any(steps.get(_name(part)) == up for part in ast.walk(low))
                if rising or any(steps.get(_name(part)) == (not up) for part in ast.walk(high)):
                    return True
    return False
