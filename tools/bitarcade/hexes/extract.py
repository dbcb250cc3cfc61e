"""Takes the files out of a MicroPython hex, whichever editor saved it."""

from pathlib import Path

from bitarcade import disk
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.storage import MAIN

_OLD_SCRIPT = 0x3E000
"""Early editors put one script here: 'MP', its length in two bytes, then its text."""


def files_in_hex(path: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for model, image in hexfile.parse_images(hexfile.read_hex(path), str(path)).items():
        hexfile.require_micropython(image, str(path))
        try:
            found = _old_script(image) or storage.read_files(image)
        except BitarcadeError as error:
            raise BitarcadeError(error.what, error.advice, file=str(path)) from error
        for name, data in found.items():
            # Both boards nearly always get the same files. If not, keep both versions.
            files[name if files.get(name, data) == data else f"{model}_{name}"] = data
    if not files:
        raise BitarcadeError(
            "this hex holds MicroPython, but no files.",
            "Check that it is the right one.",
            file=str(path),
        )
    return files


def save_files(files: dict[str, bytes], folder: Path) -> list[Path]:
    """Write a board's files into a folder, and never outside it."""
    paths = {folder / safe: files[name] for name, safe in disk.local_names(files).items()}
    disk.write_new(paths, "Choose another folder with -o.")
    return list(paths)


def _old_script(image: hexfile.Image) -> dict[str, bytes]:
    data = image.get(_OLD_SCRIPT, b"")
    if not data.startswith(b"MP"):
        return {}
    return {MAIN: data[4 : 4 + int.from_bytes(data[2:4], "little")]}
