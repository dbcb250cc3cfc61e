"""The names that each firmware has, as the firmware itself lists them to tests/list_api.py."""

import json
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from pathlib import Path

from bitarcade.models import Model

FILE = Path(__file__).with_name("api.json")


@cache
def _api(model: Model) -> dict[str, frozenset[str]]:
    stored = json.loads(FILE.read_bytes())[model]
    return {path: frozenset(names.split()) for path, names in stored.items()}


def members(path: str, model: Model) -> frozenset[str] | None:
    """The names in a module, or in something like 'microbit.display'. None if we have no list."""
    return _api(model).get(path)


def suggest(name: str, choices: Iterable[str], otherwise: str, prefix: str = "") -> str:
    """Advice that offers the name that was meant, if one stands out. Case counts for little."""
    folded = {choice.lower(): choice for choice in sorted(choices) if choice != name}
    typed = name.lower()
    near = get_close_matches(typed, folded, n=9, cutoff=0.7) if len(name) < 60 else []
    scores = {one: SequenceMatcher(None, one, typed).ratio() for one in near}
    # A slip is seldom in the first letter, and an underscore there makes another name.
    near = [n for n in near if n[0] == typed[0] or (scores[n] > 0.82 and "_" not in n[0] + name[0])]
    if not near or (near[1:] and scores[near[0]] == scores[near[1]]):
        return otherwise
    return f"Did you mean {prefix}{folded[near[0]]}?"
