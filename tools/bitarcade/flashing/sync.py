"""Brings the files on a board up to date with a bundle, over serial."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from bitarcade.errors import BitarcadeError, Interrupted, printable
from bitarcade.flashing import appended, backup, remote, safeguard
from bitarcade.flashing.repl import BoardRefused, LineLost, Repl
from bitarcade.hexes.storage import MAIN, chunks, chunks_used
from bitarcade.models import FACTS, Model
from bitarcade.program import scores
from bitarcade.program.bundle import Bundle
from bitarcade.program.scores import SCORES

_WRITE_ATTEMPTS = 3
_FLASH_INSTEAD = "`bitarcade flash` saves the board's files to a folder, then erases them."
_HALF_WRITTEN = "Its game may be half written."
_ERASE_LOG = (
    f"This would erase anything that the board has logged with `log.add`: {safeguard.HIDDEN_LOG}. "
    "A board that has never logged has nothing to lose. Go on?"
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
    confirm: Callable[[str], bool] = lambda question: False,
) -> Synced:
    """Send the files that differ, check them, and restart the program.

    The board is first saved under `backups`, if it holds anything that is neither in `bundle`,
    in `ours` nor in its latest backup. `confirm` is asked before an unseen data log is erased.
    """
    wanted = bundle.stored()
    found, log_unsaved = back_up_first(repl, backups, wanted, ours or {}, say)
    if appended.comes_first(found) and appended.read(repl, found):
        raise BitarcadeError(
            "this board's old MicroPython would go on running the program that an older editor "
            "put on it. Nothing was changed.",
            "Use `bitarcade flash` once. It saves that program first.",
        )
    if warning := found.unusual_firmware:
        say(f"warning: {warning}. `bitarcade flash` replaces it.")
    if SCORES in wanted and SCORES in found.files and not isinstance(bundle, backup.Restored):
        best = scores.carried(found.files[SCORES], wanted)
        if best not in (None, wanted[SCORES]):
            say(f"Kept the board's best scores: {SCORES} can raise them, but never lowers them.")
        wanted[SCORES] = best or wanted[SCORES]
    changed = [name for name in wanted if found.files.get(name) != wanted[name]]
    _check_space(bundle.name, wanted, found)
    erases_log = MAIN in changed or safeguard.may_clear_log(found.files | wanted)
    if log_unsaved and erases_log and not confirm(_ERASE_LOG):
        raise BitarcadeError(
            f"this would erase anything that the board has logged, and {safeguard.HIDDEN_LOG}. "
            "Nothing was changed.",
            "Plug it in so that its drive shows. If it has no log that you need, add --no-backup.",
        )
    repl.may_restart = True

    def grows(name: str) -> bool:
        old = found.files.get(name)
        return old is None or chunks(name, len(wanted[name])) > chunks(name, len(old))

    # Files that shrink go first, so that the storage is never fuller than at the start or end.
    changed.sort(key=lambda name: (grows(name), name == MAIN))
    try:
        _send(repl, {name: wanted[name] for name in changed}, found)
    except LineLost as error:
        advice = f"{_HALF_WRITTEN} Plug it in and run this again to repair it."
        raise LineLost(repl.address, advice) from error
    except BitarcadeError as error:
        raise BitarcadeError(error.what, f"{_HALF_WRITTEN} {error.advice}") from error
    except KeyboardInterrupt:
        advice = f"{_HALF_WRITTEN} Run this again to repair it."
        raise Interrupted("stopped while files were going to the board.", advice) from None
    repl.restart()
    return Synced(bundle, changed, found.model)


def back_up_first(
    repl: Repl,
    backups: Path | None,
    wanted: Mapping[str, bytes],
    ours: Mapping[str, bytes],
    say: Callable[[str], None],
) -> tuple[remote.Inventory, bool]:
    """Make the board safe to restart. Gives what it holds, and whether a log may be unsaved."""
    if backups is None:
        repl.interrupt()
        repl.may_restart = True
        return remote.survey(repl, wanted), False
    saved = safeguard.save_if_changed(repl, backups, wanted, ours)
    if saved.folder:
        say(f"Backed up {saved.summary}")
    return saved.found, saved.log is None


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
    others = {name: chunks(name, size) for name, size in found.sizes.items() if name not in wanted}
    needed = chunks_used(wanted)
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
