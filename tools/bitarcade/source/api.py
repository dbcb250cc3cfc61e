"""The names that each firmware has, as the firmware itself lists them.

After changing a pinned runtime, run `python -m bitarcade.source.api` to list them again.
"""

import json
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from bitarcade.models import FACTS, MODELS, Model

_FILE = Path(__file__).with_name("api.json")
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


@cache
def _api() -> dict[Model, dict[str, frozenset[str]]]:
    stored = json.loads(_FILE.read_bytes())
    return {
        m: {path: frozenset(names.split()) for path, names in stored[m].items()} for m in MODELS
    }


def members(path: str, model: Model) -> frozenset[str] | None:
    """The names in a module, or in something like 'microbit.display'. None if we have no list."""
    return _api()[model].get(path)


def nearest(name: str, choices: frozenset[str] | set[str]) -> str | None:
    """The name that was probably meant. A slip of case counts for little."""
    folded = {choice.lower(): choice for choice in sorted(choices) if choice != name}
    near = get_close_matches(name.lower(), folded, n=1, cutoff=0.7) if len(name) < 60 else []
    return folded[near[0]] if near else None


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
    _FILE.write_text(json.dumps(listed, indent=1) + "\n", encoding="utf-8", newline="\n")
