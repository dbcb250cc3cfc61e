"""`bitarcade backup`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from bitarcade.cli import complain
from bitarcade.cli.progress import backups_option, choose_on_serial, label
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import safeguard
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.repl import connect


@click.command("backup")
@click.option("--port", help="The board's serial port, or a pyserial URL.", metavar="PORT")
@click.option("--all", "every", is_flag=True, help="Save every attached board.")
@backups_option("-o", "--output", help="Where to make the dated folder.")
def command(port: str | None, every: bool, output: Path) -> None:
    """Save a board's files to a new, dated folder."""
    if port is not None and every:
        raise click.UsageError("Give --port or --all, not both.")
    boards = choose_on_serial(port, every=every, offer_all=True)
    if len(boards) == 1:
        click.echo(_save(boards[0], output))
        return
    failures = 0
    with ThreadPoolExecutor(len(boards)) as pool:
        for board, saving in [(board, pool.submit(_save, board, output)) for board in boards]:
            try:
                click.echo(f"{label(board)}: {saving.result()}")
            except BitarcadeError as error:
                complain(str(error), about=label(board))
                failures += 1
    if failures:
        raise BitarcadeError(f"{failures} of {len(boards)} boards could not be saved.")


def _save(board: Attached, root: Path) -> str:
    with connect(board) as repl:
        saved = safeguard.save_all(repl, root)
        said = f"Saved {saved.summary}" if saved.folder else "The board holds no files to save."
        if saved.log is None:
            said += f"\nAnything that it has logged is not saved: {safeguard.HIDDEN_LOG}."
        if repl.left_stopped:
            raise BitarcadeError("the backup may not be whole.", said)
    return said
