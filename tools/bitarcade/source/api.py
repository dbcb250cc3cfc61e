"""The names that each firmware has, as the firmware itself lists them to tests/list_api.py."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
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
    """Advice that offers the name that was probably meant. A slip of case counts for little."""
    folded = {choice.lower(): choice for choice in sorted(choices) if choice != name}
    near = get_close_matches(name.lower(), folded, n=1, cutoff=0.7) if len(name) < 60 else []
    return f"Did you mean {prefix}{folded[near[0]]}?" if near else otherwise
