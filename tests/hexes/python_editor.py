"""Calls the official Python Editor's own file library."""

import json
import shutil
import subprocess
from pathlib import Path

from bitarcade.hexes.runtimes import runtime_hex
from tests import outside
from tests.commands import save
from tests.pages import CHECKOUT


def open_edit_and_save(folder, ours, edits):
    """Gives the files that it opened, and saves theirs.hex in the folder."""
    node = shutil.which("node")
    if not node or not (CHECKOUT / "node_modules/@microbit/microbit-fs").is_dir():
        outside.missing("the Python Editor's library is not installed (npm ci)")
    runtimes = {"v1.hex": runtime_hex("v1"), "v2.hex": runtime_hex("v2")}
    save(folder, {"ours.hex": ours, "edits.json": json.dumps(edits), **runtimes})
    command = [node, Path(__file__).with_name("python_editor.cjs"), folder]
    opened = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return {name: bytes(data) for name, data in json.loads(opened).items()}
