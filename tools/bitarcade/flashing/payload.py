"""The hex that gets flashed, and the same hex with one board's high scores added."""

import contextlib
import tempfile
import threading
from pathlib import Path

from bitarcade import disk
from bitarcade.checking.starting import judge_hex
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.flashing.backup import Restored
from bitarcade.hexes import hexfile, originals, storage
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_image
from bitarcade.hexes.storage import MAIN
from bitarcade.models import Model
from bitarcade.program.bundle import Bundle
from bitarcade.program.scores import SCORES, carried

_HAS_ITS_OWN = Problem(f"the program has a {SCORES} of its own.")


class Payload:
    """A bundle, built; or a hex file, checked. Either is done before any board is touched."""

    def __init__(self, program: Bundle | Path) -> None:
        self._program = program
        self._images: dict[Model, hexfile.Image] = {}
        self._lock = threading.Lock()
        self._originals: originals.Originals | None = None
        if isinstance(program, Bundle):
            if MAIN not in program.stored():
                raise BitarcadeError(
                    f"{program.name} has no {MAIN}, so a board would be left with no program.",
                    "`bitarcade sync` adds its files to the program that is on a board.",
                )
            self._originals = program.originals
            self.data = universal_hex(program.stored(), program.originals)
            return
        self.data = hexfile.read_hex(program)
        self._images = hexfile.parse_images(self.data, str(program))
        with contextlib.suppress(originals.Unreadable):  # A board has no use for them.
            self._originals = originals.decode(hexfile.other_data(self.data))
        for model, image in self._images.items():
            if 0 not in image:
                raise BitarcadeError(
                    f"this hex is no micro:bit program: its {model.upper()} part has nothing at "
                    "address 0, where a board starts.",
                    "Check that it is the right file. A firmware update is not flashed this way.",
                    file=str(program),
                )

    def check_suits(self, model: Model | None) -> None:
        """The board would find out for itself, but perhaps only after erasing."""
        if model and self._images and model not in self._images:
            raise BitarcadeError(
                f"the hex is only for a micro:bit {next(iter(self._images)).upper()}.",
                f"Use that board, or {hexfile.how_to_suit_both(self._images)}.",
            )

    def with_scores(self, scores: bytes, model: Model) -> bytes:
        """Raises BitarcadeError, with the reason, if they cannot be added or stop the program."""
        self.check_suits(model)
        program, image = self._program, self._images.get(model, {})
        if image and not hexfile.is_micropython(image):
            raise BitarcadeError("the hex does not hold MicroPython.")
        with self._lock:
            files = program.stored() if isinstance(program, Bundle) else storage.read_files(image)
            kept = carried(scores, files)
            if kept is None or (isinstance(program, Restored) and SCORES in files):
                raise _HAS_ITS_OWN.as_error()
            fits_both = storage.chunks_used(files | {SCORES: kept}) <= storage.ROOM
            if fits_both and (not image or (MAIN in files and _is_pinned(image, model))):
                data = universal_hex(files | {SCORES: kept}, self._originals)
            elif not image:
                raise BitarcadeError("there is no room for them.")
            elif SCORES in files:
                raise _HAS_ITS_OWN.as_error()
            else:
                data = storage.add_file(image, SCORES, kept)
            if self._fails(data, kept, model) and not _fails_to_start(program, model):
                raise BitarcadeError(f"the program does not start with the board's {SCORES}.")
        return data

    def _fails(self, data: bytes, scores: bytes, model: Model) -> bool:
        """The verdict on `data`, which is the program with `scores`."""
        program = self._program
        if isinstance(program, Bundle):
            return _fails_to_start(program.with_data(SCORES, scores), model)
        with tempfile.TemporaryDirectory() as folder:
            disk.write_bytes(path := Path(folder, program.name), data)
            return _fails_to_start(path, model)


def _fails_to_start(program: Bundle | Path, model: Model) -> bool:
    return not judge_hex(program, [model])[0].passed


def _is_pinned(image: hexfile.Image, model: Model) -> bool:
    return all(
        any(at >= start and run.startswith(data, at - start) for start, run in image.items())
        for at, data in runtime_image(model).items()
    )
