"""`bitarcade build` against the two packages' own commands, on the same files."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import Figure, seconds
from bitarcade.bundling import bundle_targets, catalog
from bitarcade.hexes import storage


def command(folder: Path, name: str, *arguments: str) -> None:
    program = Path(sys.executable).with_name(name)
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = bundle_targets().stored()
        for file, data in files.items():
            (folder / file).write_bytes(data)

        def by_hand() -> None:
            for model in ("v1", "v2"):
                flags = f"--{model}=latest", f"--output={model}.hex"
                command(folder, "microbit-fs", "add", *files, *flags)
            command(folder, "uhex", "join", "--v1", "v1.hex", "--v2", "v2.hex", "-o", "theirs.hex")

        theirs = seconds(by_hand, repeats=5)
        ours = seconds(lambda: command(folder, "bitarcade", "build", "-o", "ours.hex"), repeats=5)
    yield Figure("build the arcade, shrinking included", ours, "s")
    ratio = ours / theirs
    yield Figure("that, against microbit-fs add twice and uhex join", ratio, "times", at_most=0.5)
    for bundle in catalog.bundles():
        spare = storage.ROOM - storage.chunks_used(bundle_targets([bundle]).stored())
        yield Figure(f"{bundle}: left on a V2", spare, "chunks", at_least=storage.SPARE_CHUNKS)
