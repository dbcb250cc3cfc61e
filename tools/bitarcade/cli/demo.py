"""`bitarcade demo`"""

import signal
import threading
import webbrowser

import click

from bitarcade.cli import options
from bitarcade.frontends.classroom.web.server import PORT, serve


@click.command("demo")
@click.argument("target", required=False)
@click.option(
    "--on",
    type=click.Choice(["stubs", "v1", "v2"], case_sensitive=False),
    help=f"What TARGET starts on: the stubs, or the real V1 or V2 firmware. {options.ON_HELP}",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on, or 0 for any free one.",
)
@click.option("--no-open", is_flag=True, help="Print the URL, but do not open a browser.")
def command(target: str | None, on: str | None, port: int, no_open: bool) -> None:
    """Open the classroom page: a micro:bit for the projector.

    TARGET adds a program of your own, which starts again whenever you save it.
    """

    def ready(url: str) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Ends the workers too.
        click.echo(f"The classroom page is at {url}")
        click.echo("The secret in that address lets the page edit code, so keep it to yourself.")
        click.echo("Press Ctrl-C to stop.")
        if not no_open:  # Opening may not return until the browser has loaded the page.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    serve(target, on, port, ready)
