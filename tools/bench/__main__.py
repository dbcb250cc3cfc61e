"""`python -m bench [TOPIC...]`: print each figure beside its goal; exit 1 if one is missed."""

import importlib
import pkgutil
import sys

import click

import bench

TOPICS = [module.name for module in pkgutil.iter_modules(bench.__path__) if module.name[0] != "_"]


def describe(figure: bench.Figure) -> str:
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    goal = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = f"  [{goal}: {'met' if figure.met else 'MISSED'}]" if goal else ""
    return f"  {figure.name}: {round(figure.value, 2):g} {figure.unit}{verdict}"


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def main(topics: tuple[str, ...]) -> None:
    missed = False
    for topic in topics or TOPICS:
        click.echo(topic)
        for figure in importlib.import_module(f"bench.{topic}").measure():
            click.echo(describe(figure))
            missed |= not figure.met
    sys.exit(missed)


main()
