"""`bitarcade sync`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.bundling.watch import Watcher
from bitarcade.checking.starting import with_verdict
from bitarcade.cli import complain, options
from bitarcade.cli.progress import ask, backups_option, choose_on_serial
from bitarcade.errors import BitarcadeError, Interrupted, printable
from bitarcade.flashing import backup
from bitarcade.flashing.live import LiveSync
from bitarcade.flashing.repl import connect
from bitarcade.flashing.sync import sync


@click.command("sync")
@options.targets
@click.option("--port", help="The board's serial port, or a pyserial URL.", metavar="PORT")
@click.option("--watch", is_flag=True, help="Send again on each save, and show the board's output.")
@backups_option("--backups", help="Where to save the board's files first.")
@click.option("--no-backup", is_flag=True, help="Save nothing first, not even a V2's data log.")
def command(
    targets: tuple[str, ...], port: str | None, watch: bool, backups: Path, no_backup: bool
) -> None:
    """Send changed files to a board over serial.

    The board must have MicroPython already. Its other files are left alone.
    """
    root = None if no_backup else backups
    watcher = Watcher(targets, _build)
    try:
        bundle = watcher.build()
    except BitarcadeError as error:
        if not (watch and error.line):  # The next save may mend a mistake in the code.
            raise
        complain(str(error))
    [board] = choose_on_serial(port)
    if watch:
        click.echo("Watching for saves. Press Ctrl-C to stop.")
        try:
            show = partial(click.echo, nl=False)
            LiveSync(board, watcher, root, click.echo, complain, show, confirm=ask).run()
        except Interrupted:
            raise
        except KeyboardInterrupt:
            pass
        return
    with connect(board) as repl:
        click.echo(sync(repl, bundle, backups=root, say=click.echo, confirm=ask).summary)


def _build(targets: Sequence[str | Path]) -> Bundle:
    bundle = with_verdict(backup.load(targets) or bundle_targets(targets))
    for note in bundle.notes:
        click.echo(printable(note))
    for warning in bundle.warnings:
        options.warn(warning)
    return bundle
