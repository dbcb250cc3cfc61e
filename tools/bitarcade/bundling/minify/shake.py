"""Tree shaking: drops the functions, classes, methods, values and imports that nothing uses."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from bitarcade.source.names import bound_name, imported_modules, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import SymbolTable

_Key = tuple[str, str]
"""(module, global name), or (ANYWHERE, attribute name)."""
ANYWHERE = "."


class _Shaker:
    """Marks what is reached from the roots. Attributes are matched by name alone."""

    def __init__(self, modules: Mapping[str, Module]) -> None:
        self.modules = modules
        self.loaded: set[str] = set()
        self.kept: set[ast.AST] = set()
        self._whole: set[str] = set()
        self._wanted: set[_Key] = set()
        self._waiting: dict[_Key, list[tuple[str, ast.AST]]] = defaultdict(list)
        self._homes: dict[ast.alias, ast.Import | ast.ImportFrom] = {}
        self._exports = cache(lambda name: SymbolTable(modules[name].tree).top.bound)
        self._work: list[tuple[str, ast.AST]] = []

    def finish(self) -> None:
        while self._work:
            module, node = self._work.pop()
            if node not in self.kept:
                self.kept.add(node)
                self._keep(module, node)

    def want(self, key: _Key) -> None:
        if key not in self._wanted:
            self._wanted.add(key)
            self._work += self._waiting.pop(key, [])
            if key[0] == ANYWHERE:
                for module in self._whole:
                    self.want((module, key[1]))

    def load(self, module: str, *, whole: bool = False) -> None:
        """Import a module. With `whole`, any attribute may be one of its globals."""
        if module not in self.modules:
            return
        if whole and module not in self._whole:
            self._whole.add(module)
            for name in [name for where, name in self._wanted if where == ANYWHERE]:
                self.want((module, name))
        if module not in self.loaded:
            self.loaded.add(module)
            for statement in self.modules[module].tree.body:
                self._register(module, statement)

    def _register(self, module: str, statement: ast.stmt) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                self._homes[alias] = statement
                if self._is_pure_import(module, statement) and self._name_exists(
                    module, statement, alias
                ):
                    self._keep_if((module, bound_name(alias)), module, alias)
                else:
                    self._work.append((module, alias))
        elif name := _defined_name(statement):
            self._keep_if((module, name), module, statement)
        else:
            self._work.append((module, statement))

    def _is_pure_import(self, module: str, statement: ast.Import | ast.ImportFrom) -> bool:
        """Our modules do nothing at import. A user's import may print, or fail."""
        if module == "main" and isinstance(statement, ast.Import):
            return False  # It may be there to load a module early.
        sources = [self.modules.get(name) for name in imported_modules(statement)]
        return not any(source.own if source else self.modules[module].own for source in sources)

    def _name_exists(
        self, module: str, statement: ast.Import | ast.ImportFrom, alias: ast.alias
    ) -> bool:
        """An import of a name that the module lacks must stay, and fail."""
        source = getattr(statement, "module", "")
        if source not in self.modules or not self.modules[module].own:
            return alias.name != "*"
        return alias.name in self._exports(source)

    def _keep_if(self, key: _Key, module: str, node: ast.AST) -> None:
        (self._work if key in self._wanted else self._waiting[key]).append((module, node))

    def _keep(self, module: str, node: ast.AST) -> None:
        parts = [node]
        if isinstance(node, ast.alias):
            self._import(self._homes[node], [node])
            return
        if isinstance(node, ast.ClassDef) and not self.modules[module].own:
            parts = [*node.bases, *node.keywords, *node.decorator_list]
            for member in node.body:
                name = _defined_name(member)
                if name and not name.startswith("__"):
                    self._keep_if((ANYWHERE, name), module, member)
                    self._keep_if((module, name), module, member)
                else:
                    self._work.append((module, member))
        names = names_in(parts)
        for name in names.read:
            self.want((module, name))
        for name in names.attributes:
            self.want((ANYWHERE, name))
        for statement in names.imports:
            self._import(statement, statement.names)

    def _import(self, statement: ast.Import | ast.ImportFrom, aliases: list[ast.alias]) -> None:
        for alias in aliases:
            if isinstance(statement, ast.Import):
                self.load(alias.name, whole=True)
            elif statement.module and statement.module in self.modules:
                self.load(statement.module)
                self.want((statement.module, alias.name))


def shake(
    modules: Mapping[str, Module],
    roots: Iterable[str],
    pinned: set[str],
    preloaded: Iterable[str] = (),
) -> set[str]:
    """Cut the trees down to what `roots` and the `pinned` names need; return the modules left.

    The launcher imports the `preloaded` modules, but looks up none of their names.
    """
    shaker = _Shaker(modules)
    for name in pinned:
        shaker.want((ANYWHERE, name))
    for root in roots:
        shaker.load(root, whole=True)
    for name in preloaded:
        shaker.load(name)
    shaker.finish()
    for name in shaker.loaded:
        tree = modules[name].tree
        tree.body = [node for node in tree.body if _trim(node, shaker.kept, modules[name].own)]
    return shaker.loaded


def _trim(statement: ast.stmt, kept: set[ast.AST], own: bool) -> bool:
    """Cut the unused parts out of a statement, and say whether any of it is left."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        statement.names = [alias for alias in statement.names if alias in kept]
        return bool(statement.names)
    if isinstance(statement, ast.ClassDef) and not own:
        members = [member for member in statement.body if member in kept]
        statement.body = members or [ast.copy_location(ast.Pass(), statement.body[0])]
    return statement in kept


def _defined_name(statement: ast.stmt) -> str | None:
    """The one name that a statement binds, if it surely does nothing else."""
    match statement:
        case ast.FunctionDef(name=name, args=args, decorator_list=[]):
            return name if all(map(_is_pure, args.defaults + args.kw_defaults)) else None
        case ast.ClassDef(name=name, bases=[], keywords=[], decorator_list=[], body=body):
            plain = all(isinstance(member, ast.Pass) or _defined_name(member) for member in body)
            return name if plain else None
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if _is_pure(value):
            return name
    return None


def _is_pure(value: ast.expr | None) -> bool:
    match value:
        case None | ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return True
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return all(map(_is_pure, items))
        case ast.Dict(keys=keys, values=values):
            return all(isinstance(k, ast.Constant) for k in keys) and all(map(_is_pure, values))
    return False
