"""The `bitarcade` command. Each verb is the `command` in this folder's module of that name."""

import ast
import atexit
import errno
import gc
import importlib
import os
import sys
from functools import partial
from pathlib import Path

import click

from bitarcade.errors import BitarcadeError, Interrupted, printable

COMMANDS = tuple(
    "list play run demo new check mark build flash sync backup doctor extract serial".split()
)
path_option = partial(click.option, type=click.Path(path_type=Path))


def complain(text: str, about: str = "") -> None:
    """Print an error. It may quote a user's file or a board, so it is made safe for a terminal."""
    click.echo(printable(f"{about}: error: {text}" if about else f"error: {text}"), err=True)


def _summary(name: str, width: int) -> str:
    """Read from the verb's source, since importing them all takes most of a second."""
    body = ast.parse(Path(__file__).with_name(f"{name}.py").read_bytes()).body
    function = next(
        one for one in body if isinstance(one, ast.FunctionDef) and one.name == "command"
    )
    return click.Command(name, help=ast.get_docstring(function)).get_short_help_str(width)


class _Commands(click.Group):
    """Imports a verb only when it is used, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = formatter.width - 6 - max(map(len, COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(name, width)) for name in COMMANDS])

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except (BitarcadeError, Interrupted) as error:
            complain(str(error))
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bitarcade")
def cli() -> None:
    """Games for the BBC micro:bit, and tools that run them without a board.

    A TARGET is a shipped game or bundle (see `bitarcade list`), a .py file, or a folder with
    a main.py. With none, it is the arcade bundle.
    """


def collect_garbage_seldom() -> None:
    """Searching modules and syntax trees, which are not garbage, takes a tenth of a command."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A Windows pipe may have no code for an emoji.
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="bitarcade")
    except OSError as error:  # Files and boards explain their own, which leaves standard output.
        if error.filename or not error.errno:
            raise
        if error.errno != errno.EINVAL:  # Windows' word for the closed pipe after `| head`.
            advice = "If the output goes to a file, make room there, or send it somewhere else."
            complain(f"input or output failed: {error.strerror}.\n{advice}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python would flush it again as it exits.
        sys.exit(1)
