"""Every name in the official API's type stubs is there, unless the firmware lacks it too."""

import ast
from importlib.metadata import files

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

FOR_TYPE_CHECKERS = {"_typeshed", "abc", "builtins", "types", "typing", "typing_extensions"}
# The official stubs give these classes a name, but a program meets only their instances.
INSTANCES = {
    "microbit.Button": "microbit.button_a",
    "microbit.MicroBitDigitalPin": "microbit.pin8",
    "microbit.MicroBitAnalogDigitalPin": "microbit.pin3",
    "microbit.MicroBitTouchPin": "microbit.pin0",
    "microbit.audio.SoundEffect": "microbit.audio.SoundEffect()",
    "os.uname_result": "os.uname()",
    "machine.mem": "machine.mem8",
}
CHECKER = """
with open("names") as names:
    while True:
        name = names.readline().strip()
        if not name:
            break
        module = name.split(".")[0]
        try:
            eval(name, {module: __import__(module)})
        except (AttributeError, ImportError):
            print(name)
"""


def defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node.body if isinstance(node, ast.ClassDef) else []
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            yield (node.target if isinstance(node, ast.AnnAssign) else node.targets[0]).id, []


def official_names():
    for file in files("micropython-microbit-stubs-en"):
        parts = [part for part in file.with_suffix("").parts[1:] if part != "__init__"]
        if file.suffix != ".pyi" or parts[0] in FOR_TYPE_CHECKERS:
            continue
        module = ".".join(parts)
        yield module
        for name, members in defined(ast.parse(file.read_text(encoding="utf-8")).body):
            owner = INSTANCES.get(f"{module}.{name}", f"{module}.{name}")
            if name[0] != "_":
                yield owner
                if module not in ("array", "collections"):  # These are CPython's own classes.
                    yield from (f"{owner}.{n}" for n, _ in defined(members) if n[0] != "_")


def missing_on(on, names):
    bundle = bundle_sources({"main.py": CHECKER, "names": "\n".join(names)}, shrink=False)
    with power_on(bundle, on) as board:
        while not (board.finished or board.error):
            board.run(200)
        assert board.error is None
        return board.printed.split()


@pytest.mark.parametrize(("stubs", "firmware"), [("stubs-v1", "v1"), ("stubs", "v2")])
def test_the_stubs_lack_only_the_official_names_that_the_firmware_lacks(stubs, firmware):
    names = sorted(set(official_names()))
    assert len(names) > 350
    missing = missing_on(stubs, names)
    assert missing_on(firmware, missing) == missing
    assert ("microbit.speaker.on" in missing) == (firmware == "v1")
