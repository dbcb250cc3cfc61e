"""Diagnoses a crash: turns a ProgramError into a Problem, with its cause and advice."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bitarcade.board import Board, ProgramError
from bitarcade.board.start import program_on
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.checking import compiled, missing
from bitarcade.checking.causes import advice_for
from bitarcade.checking.depth import FLATTEN
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.hexes.library_mark import marked_modules
from bitarcade.models import FACTS, Model
from bitarcade.source import api
from bitarcade.source.decoding import decode
from bitarcade.source.import_graph import load_order
from bitarcade.source.names import imported_by, imported_modules, names_in
from bitarcade.source.parsing import parse_module, tree_of
from bitarcade.source.stripping import strip_source
from bitarcade.source.syntax import unsupported

_SHORTEN = "Shorten the program and its lists (tunes cost the most), or use a V2."
_PACK = (
    "It holds our library uncut, for the Python Editor. `bitarcade build NAME.hex` packs a "
    "pupil's saved hex for a V1."
)
_WRONG_KIND = "Check that each variable holds what you expect: a sprite, a list, text or a number."


def explain(error: ProgramError, board: Board) -> BitarcadeError:
    bundle = board.bundle or Bundle("main", program_on(board).files)
    file = None if board.bundle else bundle.get(error.file or "")
    if file and error.type in ("SyntaxError", "IndentationError"):
        try:  # Nothing has read a hex's files yet, and a laptop says more than "invalid syntax".
            parse_module(decode(file.stored, file.path), file.path, own=True)
        except BitarcadeError as slip:
            return slip
    return diagnose(error, board.model, bundle, board.ran_ms).as_error()


def diagnose(error: ProgramError, model: Model, bundle: Bundle | None, at_ms: float = 0) -> Problem:
    """`at_ms` is about when it crashed, if that is known."""
    if bundle and bundle.compiled:
        return replace(compiled.diagnose(error), boards=(model,))
    if bundle and not any(frame.own for frame in error.stack):
        # A board that was given a hex cannot tell the user's files from ours.
        for name, line, _ in error.stack:
            if (stored := bundle.get(name)) and stored.own:
                error = replace(error, file=stored.path, line=line)
    said = error.summary
    files = bundle.program.files if bundle else ()
    file = next((file for file in files if file.path == error.file), None)
    makecode = next((one for one in (file, *files) if one and one.makecode), None)
    if error.type == "MemoryError" and _is_radio_queue(error, file):
        what = f"the radio's queue is too large for a micro:bit {model.upper()}."
        advice = "It takes about `length` times `queue` bytes. Lower them in radio.config()."
        found = Problem(what, advice, code="radio-queue")
    elif error.type == "MemoryError":
        found = _out_of_memory(error, model, file, files, at_ms)
        if bundle and model == "v1" and marked_modules(bundle.stored()):
            found = replace(found, advice=_PACK)
        elif bundle:
            found = replace(found, advice=_code_loaded(error, model, bundle) + found.advice)
        if makecode:
            found = replace(found, advice=_SHORTEN)
    else:
        found = _cause(error, model, file, bundle)
    where = error.file, error.line
    if makecode and file and (file is makecode or not file.own):
        # The pupil has never seen the modules that MakeCode is translated onto.
        where = where if file.own else (makecode.path, None)
        named = re.findall(r"attribute '(\w+)|name '(\w+)|(\w+)\(\) takes|argument '(\w+)", said)
        parts = api.members("microbit", "v2") or ()  # Such as the microphone, which a V1 lacks.
        if not set(map("".join, named)) <= {*re.findall(r"\w+", makecode.makecode or ""), *parts}:
            said = error.type
            if "NoneType" not in error.message:
                found = Problem("a value here is not of the kind that is needed.", _WRONG_KIND)
    if cause := found.what:
        cause = cause if found.code == "not-in-file" else cause[0].upper() + cause[1:]
        said = f"{said.rstrip('.')}. {cause}"
    return replace(found.at(*where), what=said, boards=(model,), code=found.code or error.type)


def _cause(
    error: ProgramError, model: Model, file: BoardFile | None, bundle: Bundle | None
) -> Problem:
    said, board = error.summary, f"a micro:bit {model.upper()}"
    source = (file and file.source) or ""
    tree = tree_of(source)
    if "recursion depth" in said:
        if _imported_at(tree, error.line) and model == "v1":
            return Problem(
                f"on {board}, main.py can import a module that imports another, and no deeper.",
                "Import the deepest module first, at the top of main.py.",
            )
        return Problem(f"{board} can only nest about {FACTS[model].nested_calls} calls.", FLATTEN)
    if error.type == "SyntaxError":
        for problem in unsupported(tree, source, model):
            if problem.line == error.line:
                return problem
    if error.other_runtime and _pinned_runtime_has(error, tree, model):
        advice = "Run `bitarcade extract` on it, then `bitarcade build` what comes out."
        return Problem("this hex's MicroPython is too old to have that.", advice, code="too-old")
    if found := re.match(r"ImportError: no module named '(.+)'", said):
        return missing.module(found[1], model, error.file)
    if found := re.match(r"NameError: name '(\w+)'", said):
        if advice := _look_alike(found[1], source):
            return Problem("", advice, code="no-name")
        unknown = missing.variable(found[1], model, names_in([tree]).bound, tree)
        # NameError has already said that nothing has this name.
        return replace(unknown, what="") if unknown.code == "no-name" else unknown
    if said.startswith("AttributeError: 'NoneType'"):
        written = tree_of(file.makecode) if file and file.makecode else tree
        return Problem(
            f"{_still_none(error, written)} is still None.",
            "Give it its value (make the sprite, say) before this line runs.",
        )
    if re.match(r"AttributeError: '(function|bound_method)'", said):
        return Problem("", "A function comes before the dot without its brackets. Put () after it.")
    if found := re.match(r"(?:AttributeError: .*attribute '|ImportError: .* name '?)(\w+)", said):
        from bitarcade.checking.reading.reader import NameChecker  # Too slow for every `build`.

        read = NameChecker(bundle.program, file, model).findings() if bundle and file else ()
        for node, problem, *_ in read:
            if (
                getattr(node, "lineno", 0) == error.line
                and found[1] in names_in([node]).everything()
            ):
                return problem
        return _missing_member(found[1], error, tree, model)
    return Problem("", advice_for(said, _failing_line(error, file)))


def _failing_line(error: ProgramError, file: BoardFile | None) -> str:
    lines = ((file and file.source) or "").split("\n")
    return "".join(lines[error.line - 1 : error.line]) if error.line else ""


def _is_radio_queue(error: ProgramError, file: BoardFile | None) -> bool:
    """Whether the radio asked for a large block. A small one fails only in a heap that is full."""
    large = re.search(r"allocating \d{4,} ", error.message)
    return bool(large and re.search(r"\bradio\.(config|on)\(", _failing_line(error, file)))


def _pinned_runtime_has(error: ProgramError, tree: ast.Module, model: Model) -> bool:
    """Whether the module, name or member that the error misses is in our own MicroPython."""
    name = "".join(re.findall(r"\w+", error.message.split(" is")[0])[-1:])
    if error.message.startswith("no module named"):
        return name in FACTS[model].modules
    imports = [one for one in names_in([tree]).imports if one.lineno <= (error.line or 0)]
    froms = [one for one in imports if isinstance(one, ast.ImportFrom)]
    owners = [one.module or "" for one in froms if {"*", name} & {a.name for a in one.names}]
    if error.type == "AttributeError":
        here = (n for n in ast.walk(tree) if getattr(n, "lineno", 0) == error.line)
        dots = (n for n in here if isinstance(n, ast.Attribute) and n.attr == name)
        owners = [ast.unparse(n.value) for n in dots]
        owners += [f"microbit.{owner}" for owner in owners]
    lacks = error.type in ("NameError", "ImportError", "AttributeError")
    return lacks and any(name in (api.members(owner, model) or ()) for owner in owners)


def _look_alike(name: str, source: str) -> str:
    """Advice, if the program also spells this name with wide or styled letters, or without."""
    plain = partial(unicodedata.normalize, "NFKC")
    for word in re.findall(r"\w+", source):
        if word != name and plain(word) == plain(name):
            odd = next(letter for letter in word + name if plain(letter) != letter or letter > "~")
            called = unicodedata.name(odd, "").lower()
            return f"{word} only looks like {name}: {odd} is a {called}. Type both the same way."
    return ""


def _still_none(error: ProgramError, tree: ast.Module) -> str:
    """The variable that the failing line takes a member of, as near as can be told."""
    here = [n for n in ast.walk(tree) if getattr(n, "lineno", 0) == error.line]
    dots = [node for node in here if isinstance(node, ast.Attribute)]
    owners = {ast.unparse(n.value) for n in dots if error.message.endswith(f"'{n.attr}'")}
    mentioned = {ast.unparse(n) for n in here if isinstance(n, ast.Name | ast.Attribute)}
    suspects = owners or mentioned & _set_to_none(tree)
    return " or ".join(f"`{name}`" for name in sorted(suspects)) or "A value here"


def _set_to_none(tree: ast.Module) -> set[str]:
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], ast.Constant(None)):
                found.add(ast.unparse(target))
            case ast.AnnAssign(target, _, ast.Constant(None) | None):
                found.add(ast.unparse(target))
    return found


def _missing_member(name: str, error: ProgramError, tree: ast.Module, model: Model) -> Problem:
    """For a value whose kind only the error can tell."""
    kind = error.message.partition("' object")[0].strip("'")
    if advice := missing.laptop_only(kind, name):
        return Problem("", advice)
    path = "microbit.Image" if kind == "MicroBitImage" else kind
    if api.members(path, model):
        return replace(missing.member(path, name, model), what="")
    names, otherwise = names_in([tree]), "Check the spelling, and what is before the dot."
    return Problem("", api.suggest(name, {*names.attributes, *names.bound}, otherwise))


def _out_of_memory(
    error: ProgramError,
    model: Model,
    file: BoardFile | None,
    files: Sequence[BoardFile],
    at_ms: float,
) -> Problem:
    facts = FACTS[model]
    what = f"a micro:bit {model.upper()} ran out of memory."
    fits = facts.module_bytes // 2  # Other modules, lib/'s among them, take heap too.
    split = f"into modules of about {fits // 1000} KB (`bitarcade build --files` shows the sizes)."
    # A failed compile has no line, but nor has a crash that leaves no heap for its traceback.
    size = len(file.stored) if file else 0
    compiled_by_ms = max(2 * facts.ready_ms, size * facts.compile_ms_per_byte)
    compiling = at_ms < compiled_by_ms and (not file or size > fits)
    if error.line is None and compiling:
        remedy = _SHORTEN if model == "v1" and size > facts.heap_bytes else f"Split it {split}"
        advice = f"The file is probably too large to compile. {remedy}"
        return Problem(what, advice, code="file-too-large")
    if file and (imported := _imported_at(file.tree, error.line)):
        splittable = any(one.own and one.name[:-3] in imported for one in files)
        remedy = f"or split it {split}" if splittable else "since the library takes memory too."
        advice = f"What this line imports does not fit. Import less, {remedy}"
        return Problem(what, advice, code="module-too-large" if splittable else "library-too-large")
    return Problem(
        what,
        "It filled up as the program ran. Look for many sprites, or a list or text that keeps "
        "growing or is very long, and keep only what you need.",
        code="heap-filled",
    )


def _code_loaded(error: ProgramError, model: Model, bundle: Bundle) -> str:
    """What each module of the program that crashed takes, if its code is much of the heap."""
    files = {file.name[:-3]: file for file in bundle.files if file.is_code}
    texts = {name: file.stored.decode(errors="replace") for name, file in files.items()}
    running = {frame.file for frame in error.stack}
    start = [name for name, file in files.items() if file.path in running and not file.is_library]
    loaded = load_order(start, lambda name: imported_by([tree_of(texts[name])]) & files.keys())
    size = {name: len(strip_source(texts[name], tree_of(texts[name]))) for name in sorted(loaded)}
    if (total := sum(size.values())) < FACTS[model].heap_bytes // 3:
        return ""
    each = ", ".join(f"{files[n].path} {b / 1000:.1f}" for n, b in Counter(size).most_common())
    room = FACTS[model].heap_bytes // 2000
    return f"It has room for about {room} KB of code, and this is {total / 1000:.1f} KB: {each}. "


def _imported_at(tree: ast.Module, line: int | None) -> set[str]:
    statements = (one for one in names_in([tree]).imports if one.lineno == line)
    return {name for statement in statements for name in imported_modules(statement)}
