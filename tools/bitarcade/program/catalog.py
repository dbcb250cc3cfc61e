"""The shipped games and lessons, read as text."""

import ast
import json
from dataclasses import dataclass
from pathlib import Path

from bitarcade.paths import FIRMWARE, GAMES
from bitarcade.source.parsing import load_module

DEFAULT_BUNDLE = "arcade"


@dataclass(frozen=True)
class Game:
    name: str
    bundle: str
    """The first bundle that lists it."""
    summary: str
    controls: str
    icon: str
    path: Path


def bundles() -> dict[str, list[str]]:
    """Each bundle's games, in menu order."""
    listed: dict[str, list[str]] = json.loads((FIRMWARE / "bundles.json").read_bytes())
    return listed


def games() -> list[Game]:
    """Each game once, however many bundles it is in."""
    first_bundle: dict[str, str] = {}
    for bundle, names in bundles().items():
        for name in names:
            first_bundle.setdefault(name, bundle)
    return [_game(name, bundle) for name, bundle in first_bundle.items()]


def describe(tree: ast.Module) -> tuple[str, str]:
    """A program's goal and controls: its docstring's first paragraph, and the 'Controls:' one."""
    paragraphs = [" ".join(text.split()) for text in (ast.get_docstring(tree) or "").split("\n\n")]
    controls = next((text for text in paragraphs if text.startswith("Controls:")), "")
    return paragraphs[0], controls.removeprefix("Controls:").strip()


def icon_of(tree: ast.Module) -> str | None:
    """The text that a module assigns to ICON."""
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="ICON")], value=ast.Constant(value=str(icon))):
                return icon
    return None


def _game(name: str, bundle: str) -> Game:
    path = GAMES / f"{name}.py"
    tree = load_module(path).tree
    return Game(name, bundle, *describe(tree), icon_of(tree) or "", path)
