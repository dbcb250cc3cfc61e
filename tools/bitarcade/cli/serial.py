"""`bitarcade serial`"""

from contextlib import closing, suppress

import click

from bitarcade.board import power_on
from bitarcade.board.serial_url import SerialServer
from bitarcade.cli import options


@click.command("serial")
@options.targets
@options.on_firmware
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The TCP port to listen on. By default, any free one.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the random numbers.")
def command(targets: tuple[str, ...], on: str, port: int, seed: int) -> None:
    """Give an emulated board's serial port a pyserial URL, until Ctrl-C.

    The URL works as the --port of `sync` and `backup`, and with pyserial's miniterm.
    """
    with (
        power_on(options.program(targets), on, seed=seed) as board,
        closing(SerialServer(board, port)) as server,
        suppress(KeyboardInterrupt),
    ):
        click.echo(server.url)
        click.echo(f"A micro:bit {on.upper()} is running. Press Ctrl-C to stop it.", err=True)
        warned = 0
        while True:
            server.step()
            board.drain()
            for notice in board.notices[warned:]:
                options.warn(notice)
            warned = len(board.notices)
