"""Gives names one or two letters, and reuses those letters wherever they cannot clash.

That saves storage, and V1 heap too: MicroPython keeps each distinct name for good.
"""

import ast
import builtins
import itertools
import keyword
import re
import string
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field

from bitarcade.bundling.minify.safety import printable_names
from bitarcade.source.names import names_in
from bitarcade.source.parsing import Module, Renaming
from bitarcade.source.scopes import NameUse, Scope, SymbolTable

_ATTRIBUTES = "the space that all attributes share"


@dataclass
class _Symbol:
    """Spellings that must change together, and the spaces in which they must be unique."""

    name: str
    uses: list[NameUse] = field(default_factory=list)
    spaces: set[Hashable] = field(default_factory=set)
    defined: bool = False
    keep: bool = False
    is_parameter: bool = False


class _Renamer:
    def __init__(
        self,
        modules: Mapping[str, Module],
        pinned: set[str],
        firmware: frozenset[str],
        for_user: bool,
    ) -> None:
        self._for_user = for_user
        self._pinned = pinned
        self._shown = printable_names(modules.values())
        self._firmware = firmware
        self.tables = {name: SymbolTable(module.tree) for name, module in modules.items()}
        self._symbols: dict[tuple[Scope | None, str], _Symbol] = {}
        self._taken: dict[Hashable, set[str]] = defaultdict(set)
        self._gaps: dict[Hashable, int] = defaultdict(int)
        self._shorts: list[str] = []
        self._unused_shorts = _short_names(firmware)
        tables = self.tables.values()
        self._keywords = {k.arg for s in tables for call in s.calls for k in call.keywords}
        # With ** about, any parameter may be named by a string.
        self._starred = None in self._keywords or any(s.takes_keywords for s in tables)
        self._exported = {use.name for s in tables for use in s.attributes} | {
            alias.name for s in tables for statement, _ in s.imports for alias in statement.names
        }
        # The user's keywords may become a dict's keys or an error's text, so they stay.
        own = [table for name, table in self.tables.items() if modules[name].own]
        own_keywords = {k.arg for s in own for call in s.calls for k in call.keywords if k.arg}
        for name in own_keywords:
            self._symbol(None, name).keep = True
        # A parameter that came to be called by one of these would take a value not meant for it.
        self._reserved_keywords = pinned | own_keywords
        for name, table in self.tables.items():
            self._variables(table, modules[name].own)
            self._members(table)
            self._imports(table)

    def _symbol(self, scope: Scope | None, name: str) -> _Symbol:
        """The symbol of one scope; or, for None, the one that the whole program shares."""
        if (scope, name) not in self._symbols:
            keep = name.startswith("__") or (scope is None and name in self._pinned)
            self._symbols[scope, name] = _Symbol(name, keep=keep)
        return self._symbols[scope, name]

    def _variables(self, table: SymbolTable, own: bool) -> None:
        parameters = {(s.scope, s.name) for s in table.variables if isinstance(s.node, ast.arg)}
        open_ended = any(statement.names[0].name == "*" for statement, _ in table.imports)
        if open_ended:
            self._taken[table.top] |= self._firmware
        for use in table.variables:
            name, path = use.name, use.scope.path_to(use.name)
            home = path[-1]
            if home.kind == "function":
                by_name = name in self._keywords or name in self._pinned or self._starred
                shared = by_name and (home, name) in parameters
            else:
                shared = home.kind == "class" or name in self._exported or name in self._pinned
            symbol = self._symbol(None if shared and name in home.bound else home, name)
            symbol.uses.append(use)
            symbol.spaces.update(path)
            symbol.defined |= name in home.bound
            if home.kind == "class":
                # MicroPython takes a member for the local of that name in a function around it.
                symbol.spaces.update([_ATTRIBUTES, *home.functions_around()])
                # `size = size` in a class reads the global, so that one must stay as well.
                symbol.keep |= name in self._firmware or (name in table.top.bound and own)
                if own:
                    self._symbol(table.top, name).keep = True
            elif home.kind == "module":
                symbol.keep |= hasattr(builtins, name) or (open_ended and name in self._firmware)
                if name not in home.bound and name in self._exported:
                    self._symbol(None, name).keep = True  # Another module may set it.
            else:
                symbol.keep |= shared and self._starred
                symbol.is_parameter |= isinstance(use.node, ast.arg)
            if isinstance(use.node, ast.ClassDef):  # Errors and repr show a class's name.
                symbol.keep |= bool(use.node.bases) or self._for_user
            symbol.keep |= use.node in self._shown

    def _members(self, table: SymbolTable) -> None:
        for use in table.attributes:
            assert isinstance(use.node, ast.Attribute)
            self._member(use).defined |= isinstance(use.node.ctx, ast.Store)
        for call in table.calls:
            called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            match call.args:
                case [_, ast.Constant(str(name)), *_] if called in ("getattr", "hasattr"):
                    self._symbol(None, name).keep = True
            for argument in call.keywords:
                if argument.arg:
                    symbol = self._member(NameUse(argument.arg, table.top, argument, "arg"))
                    # The firmware may keep a keyword as text, as dict() and log.add() do.
                    symbol.keep |= self._starred or called in self._firmware

    def _member(self, use: NameUse) -> _Symbol:
        symbol = self._symbol(None, use.name)
        symbol.uses.append(use)
        symbol.spaces.add(_ATTRIBUTES)
        symbol.keep |= use.name in self._firmware
        return symbol

    def _imports(self, table: SymbolTable) -> None:
        for statement, scope in table.imports:
            origin = self.tables.get(getattr(statement, "module", None) or "")
            for alias in statement.names:
                if origin and alias.name != "*":
                    exported = self._symbol(None, alias.name)
                    exported.spaces.add(origin.top)
                    exported.keep |= alias.name not in origin.top.bound
                    exported.uses.append(NameUse(alias.name, scope, alias, "name"))
                if alias.asname or alias.name == "*":
                    continue
                home = scope.path_to(alias.name)[-1]
                local = self._symbols.get((home, alias.name)) or self._symbol(None, alias.name)
                if not origin:
                    local.keep = True
                    if "." in alias.name:
                        self._symbol(home, alias.name.partition(".")[0]).keep = True
                elif local is not exported:
                    local.uses = [
                        use._replace(field="asname") if use.node is alias else use
                        for use in local.uses
                    ]
                    alias.asname = alias.name

    def apply(self) -> None:
        changing = []
        for symbol in self._symbols.values():
            if symbol.defined and not symbol.keep:
                changing.append(symbol)
            else:
                for space in symbol.spaces:
                    self._taken[space].add(symbol.name)
        # Code that we do not rewrite can subclass ours, or import * from it.
        for space in (_ATTRIBUTES, *(table.top for table in self.tables.values())):
            self._taken[space] |= self._pinned
        if self._for_user:
            self._taken[_ATTRIBUTES].add("e")  # A slip such as `math.score` must not be `math.e`.
        for symbol in sorted(changing, key=lambda symbol: -len(symbol.uses)):
            spaces = [self._taken[space] for space in symbol.spaces]
            # A space's names fill up from the front, so no search need start before its first gap.
            start = max(self._first_gap(space) for space in symbol.spaces)
            options = map(self._short_name, itertools.count(start))
            barred = [*spaces, self._reserved_keywords] if symbol.is_parameter else spaces
            short = next(name for name in options if not any(name in names for names in barred))
            for names in spaces:
                names.add(short)
            for use in symbol.uses:
                use.respell(short)

    def _first_gap(self, space: Hashable) -> int:
        while self._short_name(self._gaps[space]) in self._taken[space]:
            self._gaps[space] += 1
        return self._gaps[space]

    def _short_name(self, index: int) -> str:
        while index >= len(self._shorts):
            self._shorts.append(next(self._unused_shorts))
        return self._shorts[index]


def _short_names(firmware: frozenset[str]) -> Iterator[str]:
    yield from string.ascii_letters
    for length in itertools.count(2):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            name = "".join(letters)
            if not keyword.iskeyword(name) and name not in firmware:
                yield name


def rename(
    modules: Mapping[str, Module], pinned: set[str], firmware: frozenset[str], *, for_user: bool
) -> None:
    """Shorten every name that is not `pinned` and that the firmware cannot mean.

    `for_user` says that the user's code is in the bundle, and may print or misuse anything.
    """
    renamer = _Renamer(modules, pinned, firmware, for_user)
    # These are what an error can name: globals, attributes, and what is imported.
    named = {
        name: [
            *(s for s in table.variables if s.field == "id" and _is_global(s)),
            *table.attributes,
            *(NameUse(a.name, scope, a, "name") for s, scope in table.imports for a in s.names),
        ]
        for name, table in renamer.tables.items()
    }
    renamer.apply()
    for name, uses in named.items():
        modules[name].renamings = tuple(
            Renaming(getattr(use.node, "lineno", 0), short, use.name, use.field != "id")
            for use in uses
            if (short := getattr(use.node, use.field)) != use.name
        )


def alias_parameters(tree: ast.Module) -> None:
    """Let `rename` shorten a private function's parameters, and a copy of any much-used other."""
    variables, keywords = SymbolTable(tree).variables, names_in([tree]).keywords
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for name, scope, *_ in (use for use in variables if use.node in function.args.args):
            uses = [u for u in variables if u.name == name and u.scope.path_to(name)[-1] is scope]
            if re.match("_[^_]", function.name) and name not in keywords:
                for use in uses:
                    use.respell(f"_{name}_")
            elif name != "self" and (len(uses) - 1) * (len(name) - 1) > len(f" a={name};"):
                copy = ast.Assign([ast.Name(f"_{name}_", ast.Store())], ast.Name(name, ast.Load()))
                function.body.insert(0, ast.copy_location(copy, function.body[0]))
                for use in uses[1:]:
                    use.respell(f"_{name}_")


def _is_global(use: NameUse) -> bool:
    return use.scope.path_to(use.name)[-1].kind != "function"
