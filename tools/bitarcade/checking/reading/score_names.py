"""Finds a name that the file of best scores cannot hold."""

import ast
from collections.abc import Iterator

from bitarcade.checking.reading.mistakes import Finding
from bitarcade.errors import Problem
from bitarcade.source.names import bound_name, names_in


def spaced_score_names(tree: ast.Module) -> Iterator[Finding]:
    imports = (s for s in names_in([tree]).imports if getattr(s, "module", "") == "scores")
    keepers = {bound_name(alias) for statement in imports for alias in statement.names}
    texts: dict[str, object] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)):
                texts[name] = value
            case ast.Call(ast.Name(called), [first, *_]) if called in keepers:
                text = texts.get(getattr(first, "id", ""), getattr(first, "value", None))
                if isinstance(text, str) and len(text.split()) > 1:
                    what = "a best score is not kept under a name with a space in it."
                    problem = Problem(what, f'Write "{"_".join(text.split())}".')
                    yield Finding(node, problem, likely=True)
