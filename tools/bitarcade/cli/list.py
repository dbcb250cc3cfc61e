"""`bitarcade list`"""

import json
import shutil
import textwrap

import click

from bitarcade.program import catalog

_FIELDS = ("name", "bundle", "summary", "controls", "icon")


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, for scripts.")
def command(as_json: bool) -> None:
    """Show the games and lessons, with their controls."""
    games = catalog.games()
    if as_json:
        click.echo(json.dumps([{key: getattr(game, key) for key in _FIELDS} for game in games]))
        return
    margin = max(len(game.name) for game in games) + 4
    width = max(50, min(shutil.get_terminal_size().columns, 100))
    by_name = {game.name: game for game in games}
    for place, (bundle, names) in enumerate(catalog.bundles().items()):
        click.secho(f"\n{bundle}" if place else bundle, bold=True)
        for game in (by_name[name] for name in names):
            for label, text in ((game.name, game.summary), ("", f"Controls: {game.controls}")):
                first, rest = f"  {label}".ljust(margin), " " * margin
                click.echo(textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest))
