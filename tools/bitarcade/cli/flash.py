"""`bitarcade flash`."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from bitarcade import disk, flashing
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.checking.starting import caution
from bitarcade.cli import options, path_option
from bitarcade.cli.progress import ask, backups_option, choose, label, show_progress, show_results
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import backup
from bitarcade.flashing.discovery import hidden_drives, no_board
from bitarcade.flashing.drives import check_not_on_a_board
from bitarcade.flashing.payload import Payload
from bitarcade.flashing.ports import Port

_Run = Callable[..., list[flashing.Result]]
_LONGEST_WAIT = 3600
_NOTHING_TO_LOSE = (
    "A brand-new board cannot be read, and has nothing to lose. Nor can one with a MakeCode "
    "program, or whose port is in use: what is on it would be gone for good."
)


@click.command("flash")
@options.targets
@path_option(
    "--drive", "drives", multiple=True, help="Flash the board with this drive. May be repeated."
)
@click.option("--all", "every", is_flag=True, help="Flash every attached board at once.")
@click.option("--watch", is_flag=True, help="Flash each board as it is plugged in, until Ctrl-C.")
@click.option(
    "--timeout",
    type=float,
    metavar="S",
    help="Seconds to wait for a copy to end, and then for the drive to come back.  "
    f"[default: {flashing.Timing.copy:g}, then {flashing.Timing.remount:g}]",
)
@click.option("--port", metavar="PORT", help="One board's serial port, if it is not found.")
@backups_option("--backups", help="Where to save each board's files first.")
@click.option("--no-backup", is_flag=True, help="Erase files and high scores without saving them.")
def command(
    targets: tuple[str, ...],
    drives: tuple[Path, ...],
    every: bool,
    watch: bool,
    timeout: float | None,
    port: str | None,
    backups: Path,
    no_backup: bool,
) -> None:
    """Build, and flash to real boards.

    A TARGET may also be a .hex file. Flashing erases a board, so its files are saved first. One
    that cannot be read is erased only if you agree. Exits 0 only if every flash is confirmed.
    """
    if timeout is not None and not 0 < timeout <= _LONGEST_WAIT:
        raise click.BadParameter(f"use more than 0, up to {_LONGEST_WAIT}.", param_hint="--timeout")
    if every and drives:
        raise click.UsageError("Give --drive or --all, not both.")
    if port is not None and (every or watch or len(drives) > 1):
        raise click.UsageError("--port names one board, so it goes with one --drive at most.")
    timing = flashing.Timing(copy=timeout, remount=timeout) if timeout else flashing.Timing()

    program = backup.load(targets) or options.program(targets, bundle_targets)
    payload, hex_path = _prepare(program)
    verdicts = options.judge(program)
    root = None if no_backup else backups
    how: _Run = flashing.flash_as_plugged if watch else flashing.flash
    run = partial(
        how, payload, backups=root, old_backups=backups, timing=timing, on_progress=show_progress
    )
    if watch:
        results = _flash_as_plugged(partial(run, drives=drives), not no_backup)
    else:
        results = _flash_attached(run, _choose(drives, every, port, hex_path), timing)
    if not results:
        raise BitarcadeError("no micro:bit was flashed.", f"The hex is at {hex_path}")
    show_results(results, partial(caution, verdicts))
    if missed := sum(result.outcome != "flashed" for result in results):
        what = "the flash" if len(results) == 1 else f"{missed} of {len(results)} flashes"
        raise BitarcadeError(f"{what} failed or could not be confirmed.")


def _flash_attached(
    run: _Run, boards: list[flashing.Attached], timing: flashing.Timing
) -> list[flashing.Result]:
    """Flash the boards that can be read, then ask one question about all the rest."""
    with _ctrl_c_sets_event() as stop:
        results = run(boards, stop=stop)
    unread = [result.board for result in results if result.unread]
    if not unread or stop.is_set():
        return results
    listing = "".join(f"  {label(board)}\n" for board in unread)
    them = "it" if len(unread) == 1 else f"these {len(unread)}"
    if not ask(f"\nNo backup could be made of:\n{listing}{_NOTHING_TO_LOSE}\nErase {them} anyway?"):
        return results
    timing = replace(timing, port=0)  # Their ports have had their wait.
    with _ctrl_c_sets_event() as stop:
        again = iter(run(unread, erase_unread=True, timing=timing, stop=stop))
    return [next(again) if result.unread else result for result in results]


def _flash_as_plugged(run: _Run, backs_up: bool) -> list[flashing.Result]:
    erase_unread = backs_up and ask(
        f"Each board's files are saved first, if it can be read. {_NOTHING_TO_LOSE}\n"
        "Erase boards that cannot be read too?"
    )
    with _ctrl_c_sets_event() as stop:
        click.echo("Plug in each board in turn. Press Ctrl-C when you have finished.")
        if hidden := hidden_drives():
            options.warn(hidden)
        return run(stop, erase_unread=erase_unread)


def _prepare(program: Bundle | Path) -> tuple[Payload, Path]:
    if isinstance(program, Path):
        return Payload(program), program
    payload = _restoring(program) if isinstance(program, backup.Restored) else Payload(program)
    path = Path("build", f"{program.name}.hex")
    check_not_on_a_board(path)
    disk.write_bytes(path, payload.data)
    click.echo(f"Built {path}")
    return payload, path


def _restoring(saved: Bundle) -> Payload:
    try:
        return Payload(saved)
    except BitarcadeError as error:  # No main.py, too much for a V2, or a name that no hex holds.
        raise BitarcadeError(
            f"this backup cannot go into a hex: {error.what}",
            "`bitarcade sync` puts it on a board that has MicroPython.",
        ) from error


def _choose(
    drives: tuple[Path, ...], every: bool, port: str | None, hex_path: Path
) -> list[flashing.Attached]:
    boards = flashing.find_boards(drives)
    if port is not None:  # The user has said whose port it is.
        boards = [board for board in boards if board.drive] or boards
    if not boards:
        problem = no_board()
        raise BitarcadeError(
            problem.what,
            f"{problem.advice}\nOr copy the hex to its MICROBIT drive yourself. "
            f"It is at {hex_path.resolve()}",
        )
    if not (drives or every):
        advice = "Choose one with --drive PATH, or flash them all with --all."
        boards = choose(boards, advice, offer_all=port is None)
    if port is not None and not (boards[0].port and boards[0].port.address == port):
        return [replace(boards[0], port=Port(port), possible_ports=())]
    return boards


@contextlib.contextmanager
def _ctrl_c_sets_event() -> Iterator[threading.Event]:
    """Half a copy leaves a board with no program, so only a second Ctrl-C stops at once."""
    stop = threading.Event()

    def on_ctrl_c(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()
        with contextlib.suppress(OSError):  # The same Ctrl-C has ended a `| tee`, perhaps.
            click.echo("Stopping once any copy under way has ended. Ctrl-C again stops now.")

    before = signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield stop
    except KeyboardInterrupt:
        raise BitarcadeError(
            "stopped at once, so a board that was being flashed may be left with no program.",
            "Flash it again. Any files that were saved from it are still in their backup.",
        ) from None
    finally:
        signal.signal(signal.SIGINT, before)
