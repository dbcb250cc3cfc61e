"""`python -m bench [TOPIC...]`: print each figure beside its goal; exit 1 if one is missed."""

import importlib
import os
import pkgutil
import sys

import click

import bench
from bitarcade.cli import collect_garbage_seldom

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(bench.__path__)
    if module.name not in ("__main__", "processes") and not module.ispkg
]


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def main(topics: tuple[str, ...]) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled only once.
    collect_garbage_seldom()  # As the commands do.
    missed = False
    for topic in topics or TOPICS:
        click.echo(topic)
        for figure in importlib.import_module(f"bench.{topic}").measure():
            click.echo(bench.describe(figure))
            missed |= not figure.met
    sys.exit(missed)


main()
