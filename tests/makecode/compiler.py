"""Builds hexes with MakeCode's real compiler, which `make test-slow` installs in pxt/."""

import hashlib
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from tests import outside
from tests.makecode.support import source

PXT = Path(__file__).with_name("pxt")
CACHE = PXT / "node_modules/.cache"
NO_BLOCKS = '<xml xmlns="https://developers.google.com/blockly/xml"></xml>'


class CompileError(Exception):
    """MakeCode refused the program."""


def makecode_hex(code, *, python=False, bluetooth=False, name="test", files=None):
    """The text of the Universal Hex that MakeCode downloads for this TypeScript, or Python.

    `files` adds to the project that is embedded in it, or replaces its empty main.blocks.
    """
    main = {"main.ts": "", "main.py": source(code)} if python else {"main.ts": source(code)}
    project = {"main.blocks": NO_BLOCKS, **main, **(files or {})}
    packages = ["core", "bluetooth" if bluetooth else "radio", "microphone"]
    config = {
        "name": name,
        "dependencies": dict.fromkeys(packages, "*"),
        "files": list(project),
        "preferredEditor": "pyprj" if python else "tsprj",
    }
    return _compile_once(json.dumps({**project, "pxt.json": json.dumps(config)}))


def target():
    """The editor's description of itself, with its packages and their API."""
    _require_compiler()
    return json.loads((PXT / "node_modules/pxt-microbit/built/target.json").read_bytes())


def _require_compiler():
    if not (PXT / "node_modules/pxt-microbit").is_dir():
        outside.missing("MakeCode's compiler is not installed (make test-slow)")


def _compile_once(project):
    node = outside.require("node")
    _require_compiler()
    compiler = (PXT / "compile.cjs").read_bytes() + (PXT / "package-lock.json").read_bytes()
    cached = CACHE / f"{hashlib.sha256(compiler + project.encode()).hexdigest()}.hex"
    CACHE.mkdir(exist_ok=True)
    # An empty database is a lock between pytest's workers, on any system.
    with closing(sqlite3.connect(cached.with_suffix(".lock"), timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not cached.exists():
            partial = cached.with_suffix(".part")
            command = [node, PXT / "compile.cjs", partial]
            done = subprocess.run(command, input=project, capture_output=True, encoding="utf-8")
            if done.returncode:
                raise CompileError(done.stderr)
            partial.replace(cached)
    return cached.read_text(encoding="ascii")
