import ast

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.bundling.loading.inlining import inline

INLINED = {
    "an expression": ("return a * b", "return [rule(x, 3) for x in range(y)]"),
    "a variable of the same name": ("x = a + b\nreturn x * 2", "z = rule(x, y)\nreturn x, z"),
    "a changed parameter": ("a += b\nreturn a", "z = rule(x, y)\nreturn x, z"),
    "swapped names": ("return a - b", "a, b = x, y\nreturn rule(b, a)"),
    "no result": ("log.append(a)\nlog.append(b)", "rule(x, y)\nreturn x"),
    "two results": ("c = b\nreturn c, a", "x, y = rule(x, y)\nreturn x, y"),
    "early returns": (
        "if a > b:\n return 1\nlog.append(a)\nif a:\n return 2\nelse:\n log.append(b)\nreturn 3",
        "x = rule(x, y)\nreturn x",
    ),
    "the test of an elif": (
        "log.append(a)\nif a:\n return a > b\nreturn True",
        "if x == 2:\n return 0\nelif rule(x, y):\n return 1\nreturn 2",
    ),
}
KEPT = {
    "called twice": ("return a + b", "return rule(x, y), rule(y, x)"),
    "passed on": ("return a + b", "return list(map(rule, [x], [y]))"),
    "an argument that does something": ("return a, a, b", "return rule(log.append(x), y)"),
    "a keyword": ("return a - b", "return rule(b=x, a=y)"),
    "a hidden global": ("return len(log) + a", "log = [1]\nreturn rule(x, y)"),
    "a return in a loop": ("for n in range(a):\n return n\nreturn b", "x = rule(x, y)\nreturn x"),
    "a missing return": ("if a:\n return b", "x = rule(x, y)\nreturn x"),
    "a return that skips the rest": ("if a:\n return\nlog.append(b)", "rule(x, y)\nreturn x"),
    "steps inside an expression": ("log.append(a)\nreturn b", "return x and rule(x, y)"),
    "a scope of its own": ("return [x + a for x in range(b)]", "return rule(x, y)"),
}


def program(rule, caller):
    rule, caller = (text.replace("\n", "\n ") for text in (rule, caller))
    return ast.parse(f"log = []\ndef rule(a, b):\n {rule}\ndef play(x, y):\n {caller}")


def outcome(tree):
    names = {}
    exec(ast.unparse(tree), names)
    results = [names["play"](x, y) for x in range(3) for y in range(3)]
    return (results, names["log"]), "rule" in names


@pytest.mark.parametrize("case", [*INLINED, *KEPT])
def test_a_rule_moves_only_where_it_does_the_same(case):
    tree = program(*(INLINED | KEPT)[case])
    before, _ = outcome(tree)
    inline(tree, {"play"})
    assert outcome(tree) == (before, case in KEPT)


@pytest.mark.parametrize(
    ("default", "call", "kept"),
    [("2", "rule(x, y)", False), ("2", "rule(x)", True), ("log.append(1)", "rule(x, y)", True)],
)
def test_a_rule_with_a_default_moves_only_if_that_plays_no_part(default, call, kept):
    rule = f"def rule(a, b={default}):\n return a - b"
    tree = ast.parse(f"log = []\n{rule}\ndef play(x, y):\n return {call}")
    before, _ = outcome(tree)
    inline(tree, {"play"})
    assert outcome(tree) == (before, kept)


def test_a_rule_that_the_users_program_asks_for_is_still_there(board):
    board.start({"main.py": "import football\nprint(football.rival_speed(1, 0))"})
    assert board.printed == "0.125\n"


def test_football_keeps_only_its_two_loops_and_the_two_functions_that_it_borrows():
    assert dict(bundle_targets(["arcade"]).stored())["football.py"].count(b"def ") == 4
