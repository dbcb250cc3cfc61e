"""Looks names up in the tables, in any of the spellings that MakeCode has used for them."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass

from bitarcade.makecode import api, methods
from bitarcade.makecode.enums import ENUMS


@dataclass(frozen=True)
class Entry:
    """One line of api.py or methods.py."""

    name: str
    signature: str
    kind: str | None
    template: str

    @property
    def parameters(self) -> dict[str, str]:
        """Each with its default as Python text, which is empty if it has none."""
        parts = (part.partition("=") for part in self.signature.split(", ") if part)
        return {name: default for name, _, default in parts}


def plain(name: str) -> str:
    """The same for change_yby, change_y_by and changeYBy. What comes before a dot stays."""
    owner, dot, member = name.rpartition(".")
    return owner + dot + member.replace("_", "").lower()


def _entries(table: Mapping[str, str]) -> dict[str, Entry]:
    entries = {}
    for key, template in table.items():
        name, _, rest = key.partition("(")
        signature, _, kind = rest.partition(")")
        entries[plain(name)] = Entry(name, signature, kind.removeprefix(" -> ") or None, template)
    return entries


FUNCTIONS = _entries(api.FUNCTIONS)
METHODS = {kind: _entries(table) for kind, table in methods.METHODS.items()}
CONSTANTS = {
    plain(f"{enum}.{member}"): Entry(f"{enum}.{member}", "", None, value)
    for enum, members in ENUMS.items()
    for member, value in members.items()
}
NAMESPACES = frozenset(name.partition(".")[0] for name in (*FUNCTIONS, *CONSTANTS) if "." in name)

BUILTINS = frozenset(
    """Exception abs all any bool chr classmethod enumerate float int isinstance len list max min
    ord pow print range reversed sorted staticmethod sum super zip""".split()
)
"""Python's own names that a MakeCode program may use as they are."""


def dotted(node: ast.AST) -> str:
    """'music.PlaybackMode.UNTIL_DONE' for that expression; '' for one that is not just names."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def members(owner: str) -> list[str]:
    names = (entry.name.rpartition(".") for entry in (*FUNCTIONS.values(), *CONSTANTS.values()))
    return [member for before, _, member in names if before == owner]
