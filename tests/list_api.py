"""Asks each firmware which names it has, and writes tools/bitarcade/source/api.json.

Run `python -m tests.list_api` after changing a pinned runtime.
"""

import json

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from bitarcade.models import FACTS, MODELS, Model
from bitarcade.source import api

_PLAYS_WHEN_IMPORTED = {"__main__", "antigravity", "love", "this"}
_TYPES = ("str", "list", "dict", "bytes", "int", "set", "tuple")

_LISTER = """
def show(path, thing):
    print(path, *[name for name in dir(thing) if name[0] != "_"])
for path in %r.split():
    show(path, __import__(path))
for path in %r.split():
    show(path, eval(path))
import microbit
for name in dir(microbit):
    thing = getattr(microbit, name)
    if name[0] != "_" and (not callable(thing) or name[0].isupper()):
        show("microbit." + name, thing)
"""


def ask_firmware(model: Model) -> dict[str, str]:
    modules = " ".join(sorted(FACTS[model].modules - _PLAYS_WHEN_IMPORTED))
    program = bundle_sources({"main.py": _LISTER % (modules, " ".join(_TYPES))})
    with power_on(program, model) as board:
        while not board.finished and not board.error:
            board.run(200)
        assert board.error is None, board.error
        rows = [line.split() for line in board.printed.splitlines()]
    return {path: " ".join(sorted(set(names))) for path, *names in sorted(rows)}


if __name__ == "__main__":
    listed = {model: ask_firmware(model) for model in MODELS}
    api.FILE.write_text(json.dumps(listed, indent=1) + "\n", encoding="utf-8", newline="\n")
