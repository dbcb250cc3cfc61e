"""Brings the files on a board up to date with a bundle, over serial."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bitarcade.bundling import scores
from bitarcade.bundling.bundle import Bundle
from bitarcade.bundling.scores import SCORES
from bitarcade.errors import BitarcadeError, printable
from bitarcade.flashing import appended, backup, remote
from bitarcade.flashing.repl import BoardRefused, LineLost, Repl
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS, Model

_WRITE_ATTEMPTS = 3
_FLASH_INSTEAD = "`bitarcade flash` saves the board's files to a folder, then erases them."
_HALF_WRITTEN = "Its game may be half written."


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came while files were being written."""

    def as_error(self) -> BitarcadeError:
        return BitarcadeError(
            "stopped while files were going to the board.",
            f"{_HALF_WRITTEN} Run this again to repair it.",
        )


class Synced(NamedTuple):
    bundle: Bundle
    sent: list[str]
    model: Model

    @property
    def summary(self) -> str:
        if not self.sent:
            return f"The board already has {self.bundle.name}. Restarted it."
        same = len(self.bundle.files) - len(self.sent)
        unchanged = f" ({same} unchanged)" if same else ""
        names = printable(", ".join(self.sent).encode(errors="backslashreplace").decode())
        return f"Sent and checked {names}{unchanged}. Restarted {self.bundle.name}."


def sync(
    repl: Repl,
    bundle: Bundle,
    *,
    backups: Path | None = backup.BACKUPS,
    ours: Mapping[str, bytes] | None = None,
    say: Callable[[str], None] = lambda text: None,
) -> Synced:
    """Send the files that differ, check them, and restart the program.

    A file that is about to be replaced is first saved under `backups`, unless it is as in `ours`.
    """
    wanted = bundle.stored()
    found = remote.survey(repl, wanted)
    if appended.comes_first(found) and appended.read(repl, found):
        raise BitarcadeError(
            "this board's old MicroPython would go on running the program that an older editor "
            "put on it. Nothing was changed.",
            "Use `bitarcade flash` once. It saves that program first.",
        )
    if warning := found.unusual_firmware:
        say(f"warning: {warning}. `bitarcade flash` replaces it.")
    if SCORES in found.files and not isinstance(bundle, backup.Restored):
        wanted[SCORES] = _best_of(found.files[SCORES], wanted[SCORES], say)
    changed = [name for name in wanted if found.files.get(name) != wanted[name]]
    _check_space(bundle.name, wanted, found)
    if backups is not None:
        _save_replaced(repl, found, changed, ours or {}, backups, say)

    def growth(name: str) -> int:
        old = found.files.get(name)
        before = 0 if old is None else remote.chunks_of(name, len(old))
        return remote.chunks_of(name, len(wanted[name])) - before

    # Files that shrink go first, so that the storage is never fuller than at the start or end.
    changed.sort(key=lambda name: (growth(name) > 0, name == MAIN))
    try:
        _send(repl, {name: wanted[name] for name in changed}, found)
    except LineLost as error:
        advice = f"{_HALF_WRITTEN} Plug it in and run this again to repair it."
        raise LineLost(repl.address, advice) from error
    except BitarcadeError as error:
        raise BitarcadeError(error.what, f"{_HALF_WRITTEN} {error.advice}") from error
    except KeyboardInterrupt:
        raise Interrupted from None
    repl.restart()
    return Synced(bundle, changed, found.model)


def _best_of(on_board: bytes, offered: bytes, say: Callable[[str], None]) -> bytes:
    if not scores.has_scores(on_board):
        return offered
    best = scores.merged(on_board, offered)
    if best != offered:
        say(f"Kept the board's best scores: {SCORES} can raise them, but never lowers them.")
    return best


def _send(repl: Repl, files: dict[str, bytes], found: remote.Inventory) -> None:
    on_board, memory = found.files, remote.STAGED_BYTES[found.model]
    problem: BitarcadeError = remote.Garbled()
    for _ in range(_WRITE_ATTEMPTS):
        if not files:
            return
        try:
            on_board = remote.write(repl, files, on_board, memory)
        except (remote.Garbled, BoardRefused) as error:  # A byte lost either way, perhaps.
            problem, on_board = error, remote.survey(repl, files).files
            if isinstance(error, BoardRefused) and error.out_of_memory:
                memory = 0
        else:
            problem = BitarcadeError(
                "the files read back from the board differ from those sent.",
                "Try another cable, or use `bitarcade flash`.",
            )
        files = {name: new for name, new in files.items() if on_board.get(name) != new}
    if files:
        if isinstance(problem, BoardRefused) and problem.out_of_space:
            raise BitarcadeError("the board ran out of storage.", _FLASH_INSTEAD) from problem
        raise problem


def _check_space(game: str, wanted: Mapping[str, bytes], found: remote.Inventory) -> None:
    others = {
        name: remote.chunks_of(name, size)
        for name, size in found.sizes.items()
        if name not in wanted
    }
    needed = sum(remote.chunks_of(name, len(data)) for name, data in wanted.items())
    room = FACTS[found.model].storage_chunks - sum(others.values())
    if needed > room:
        largest = sorted(others, key=others.__getitem__, reverse=True)[:3]
        raise BitarcadeError(
            f"{game} needs {needed} chunks of storage, and the board has room for "
            f"{max(room, 0)}. Nothing was changed.",
            f"Its largest other files: {', '.join(map(ascii, largest))}. {_FLASH_INSTEAD}"
            if others
            else "Make the game smaller.",
        )


def _save_replaced(
    repl: Repl,
    found: remote.Inventory,
    changed: list[str],
    ours: Mapping[str, bytes],
    root: Path,
    say: Callable[[str], None],
) -> None:
    doomed = {n: old for n, old in found.files.items() if n in changed and old != ours.get(n)}
    log = backup.data_log(repl.board) if MAIN in changed else None
    if doomed or log:
        found = replace(found, files=doomed)
        folder = backup.save(root, repl.board, found, log)
        say(f"Saved {backup.describe(found, log)} from the board to {folder}")
