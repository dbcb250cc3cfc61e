"""`bitarcade doctor`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from bitarcade.cli import path_option
from bitarcade.flashing import appended
from bitarcade.flashing.discovery import board_on, find_boards, hidden_drives
from bitarcade.flashing.doctor import Checkup, examine
from bitarcade.flashing.repl import LEFT_STOPPED
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS

_NOTHING_FOUND = """\
No micro:bit was found: no drive and no serial port.
  Is a light on beside its USB socket? If not, try another socket.
  Does the cable carry data? Some only charge.
  Is its drive somewhere unusual? Name it with --drive PATH.
You need no board to play: try `bitarcade play`."""


@click.command("doctor")
@path_option(
    "--drive",
    "drives",
    multiple=True,
    help="Check only the board with this drive. May be repeated.",
)
@click.option("--port", help="Check only the board on this port or pyserial URL.", metavar="PORT")
def command(drives: tuple[Path, ...], port: str | None) -> None:
    """Show what is plugged in, and what is wrong with it.

    It changes no files. A board's program is restarted, or left stopped if that might wipe data.
    """
    if drives and port is not None:
        raise click.UsageError("Give --drive or --port, not both.")
    boards = find_boards(drives) if port is None else [board_on(port)]
    if not boards:
        hidden = hidden_drives()
        click.echo(f"problem: {hidden.what}\n  {hidden.advice}" if hidden else _NOTHING_FOUND)
        return
    with ThreadPoolExecutor(len(boards)) as pool:
        click.echo("\n\n".join(map(_report, pool.map(examine, boards))))


def _report(checkup: Checkup) -> str:
    board, found = checkup.board, checkup.found
    facts = {
        "Unique ID": board.unique_id or "unknown",
        "drive": board.drive.path if board.drive else "none",
        "port": board.port.address if board.port else "none",
        "DAPLink": (board.drive and board.drive.firmware) or "unknown",
        "MicroPython": found.release if found else "unknown",
    }
    if found:
        used = f"{found.chunks_used} of {FACTS[found.model].storage_chunks} chunks"
        facts["files"] = f"{len(found.sizes)}, in {used}"
        if checkup.appended:
            runs = appended.would_run(found)
            facts["program"] = (
                f"{len(checkup.appended)} bytes from an older editor, kept outside its files; "
                + ("the board runs this" if runs else f"the board runs {MAIN} instead")
            )
    version = found.model.upper() if found and not board.model else board.version
    lines = [f"micro:bit {board.id} ({version})"]
    lines += [f"  {name:12} {value}" for name, value in facts.items()]
    for problem in checkup.problems:
        lines += [f"  problem: {problem.what}", f"    {problem.advice}"]
    if not checkup.problems:
        lines.append("  Nothing is wrong.")
    if checkup.left_stopped:
        lines.append(f"  {LEFT_STOPPED}")
    return "\n".join(lines)
