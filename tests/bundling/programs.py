"""Seeded random programs that lean on whatever shrinking could get wrong.

A few names are used for everything, as locals, globals, attributes and keywords at once.
"""

import builtins
import random
import sys
import types

NAMES = ["a", "b", "score", "size", "width", "count", "LIMIT", "STEP", "dir", "e", "zoë"]
ASIDES = ["", "", "", "  # it's a 'comment' \"too\"", "  #", " \t"]
LITERALS = [
    "'# not a comment'",
    '"a  b"',
    "'''x\n  # y\n'''",
    "'é\\\\'",
    "'a' \"b\"",
    "r'\\n'",
    "b'\\x00'",
    "0x1e + 1",
    "1. if 0 else .5",
    "-0.25",
    "2 ** 40",
    "(1).__add__ if 0 else - - 3",
    "[1,\n   2,  # two\n   3]",
    "None",
]


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.indent = self.chance.choice(["    ", "  ", "\t"])
        self.serial = 0

    def pick(self, *options):
        return self.chance.choice(options)

    def name(self):
        return self.pick(*NAMES)

    def number(self, depth=2):
        if not depth:
            return self.pick(self.name(), self.name(), str(self.chance.randrange(-3, 9)))
        x, y, name = self.number(depth - 1), self.number(depth - 1), self.name()
        return self.pick(
            x,
            f"({x} {self.pick('+', '-', '*', '|')} {y}) % 97",
            f"{x} // 3 - {y}",
            f"({x}) ** 2 % 11",
            f"({x} if {self.name()} {self.pick('==', '<', '!=')} 2 else {y})",
            f"({x} {self.pick('and', 'or')} {y})",
            f"(lambda {name}, k={y}: k + {x})({name}={self.name()})",
            f"sum([{x} for {name} in ({y}, 1)])",
            f"dict({name}={x})['{name}']",
            f"len(list(Bag({name}={x}))[0])",
            f"({x} +\n\n {y})",
            f"box.{name}",
            f"helper.{name}",
            f"wrap({x}, size=7)",
        )

    def block(self, depth, top=False):
        lines = [
            line for _ in range(self.chance.randint(1, 3)) for line in self.statement(depth, top)
        ]
        return [self.indent + line for line in lines]

    def statement(self, depth, top=False):
        # A function that assigned to a name it had read as a global would only ever crash.
        self.serial += 1
        own = f"v{self.serial}"
        name, other = self.chance.sample(NAMES, 2)
        simple = [
            [f"print({self.number()})" + self.pick(*ASIDES)],
            [f"print(repr({self.pick(*LITERALS)}))"],
            [f"box.{name} = {self.number()}"],
            [f"{own} = {self.number()}; print({own}, \\\n {own})"],
            ['"""Only\n  words."""'],
            ["# A comment.", "", "pass"],
            [f"helper.{name} = {self.number(0)}", "print(helper.total())"],
            [f"helper.given = {self.number(0)}", "print(helper.show())"],
            [f"{name if top and name.islower() else own} = {self.number()}"],
        ]
        if not depth or self.chance.random() < 0.4:
            return self.pick(*simple)
        body = self.block(depth - 1)
        tab = self.indent
        # MicroPython loses a member that is named like a local of a function around its class.
        member, method = (name, other) if top else (f"{own}_value", f"{own}_method")
        return self.pick(
            [f"if {self.number(1)}:", *body, f"elif {name}:", f"{tab}pass", "else: print(0)"],
            [f"if {self.pick('LIMIT', 'not STEP', 'LIMIT == 2')}:", *body],
            [f"for {own} in range(2):", *body, "else:", f"{tab}print({own})"],
            [
                "try:",
                *body,
                f"{tab}1 // 0",
                f"except ZeroDivisionError as {own}:",
                f"{tab}print(1)",
            ],
            [
                f"def {own}({name}: int, {other}: 'a:b' = {self.number(0)}) -> list[int]:",
                *body,
                f"{tab}return {self.number()}",
                f"print({own}({self.number(0)}), {own}(1, {other}=2))",
            ],
            [
                f"def {own}({name}):",
                f"{tab}def inner():",
                f"{tab * 2}nonlocal {name}",
                f"{tab * 2}global {other}",
                f"{tab * 2}{name} += 1",
                f"{tab * 2}{other} = {name}" if other.islower() else f"{tab * 2}print({other})",
                f"{tab}inner()",
                f"{tab}return {name}",
                f"print({own}(3), {other})",
            ],
            [
                f"def {own}():",
                f"{tab}{self.pick('if', 'while')} {self.pick('OFF', 'OFF and 1', 'OFF > 2')}:",
                f"{tab * 2}{self.pick(f'{name.lower()} = 1', f'{own}_spare = 1', 'yield')}",
                f"{tab}return {name.lower()}",
                f"try: print({own}() == {name})",
                "except NameError: print('local')",
            ],
            [
                f"class {own}:",
                f"{tab}'About it.'",
                f"{tab}{member} = {self.pick(name, '4') if top else 4}",
                f"{tab}@staticmethod",
                f"{tab}def {method}(): return {name}",
                f"print({own}.{member}, {own}().{method}())",
            ],
        )

    def program(self):
        start = [f"{name} = {self.chance.randrange(4)}" for name in NAMES]
        helper = [*start, "def total():", f" return {' + '.join(NAMES)}", "def spare(): pass"]
        helper.append("def show(): return given")
        main = [
            '"""A program."""',
            "from wrap import wrap",
            "import helper",
            *start,
            "OFF = 0",
            "class Bag(dict): pass",
            "class Box: pass",
            "box = Box()",
            *(f"box.{name} = {name}" for name in NAMES),
            *(line for _ in range(6) for line in self.statement(2, top=True)),
            "if __name__ == '__main__':",
            f"{self.indent}print(0,\n\n 1 // (score - score),\n 2)",
        ]
        return {"main.py": "\n".join(main), "helper.py": "\n".join(helper)}

    def board_program(self):
        """Only for the firmware: it has a star among its imports, and rewrites a module."""
        files = self.program()
        imports = ["from microbit import *", "from vector import scale", "from wrap import wrap"]
        self.chance.shuffle(imports)
        opening = [
            *imports,
            "from saved import BEST",
            "print('saved', BEST, type(scale))",
            "if BEST < 7:",
            " with open('saved.py', 'w') as file: file.write('BEST = 7')",
            " sleep(20); reset()",
        ]
        slip = self.pick(
            f"wrap(1, {self.name()}=2)", "from vector import a", "box.late; box.late = 1"
        )
        body = files["main.py"].split("\n")[2:]
        body[body.index("if __name__ == '__main__':") :] = [slip, "1 // 0"]
        return {**files, "main.py": "\n".join(opening + body), "saved.py": "BEST = 0"}


def behaviour(files):
    """What stored code prints on CPython, then the type and line of the error that ends it."""
    printed, modules = [], {}

    def load(name, *_):
        if name not in modules:
            module = modules[name] = types.ModuleType("__main__" if name == "main" else name)
            module.__builtins__ = space
            annotations_unread = __import__("__future__").annotations.compiler_flag
            exec(compile(files[f"{name}.py"], name, "exec", annotations_unread), vars(module))
        return modules[name]

    space = {**vars(builtins), "__import__": load, "print": lambda *a: printed.append(a)}
    try:
        load("main")
    except Exception as error:
        trace = sys.exc_info()[2]
        while trace.tb_frame.f_code.co_filename != "main":
            trace = trace.tb_next
        return printed, type(error).__name__, trace.tb_lineno
    return printed, None, None
