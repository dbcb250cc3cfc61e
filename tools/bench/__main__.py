"""`python -m bench [TOPIC...]`: print each figure beside its goal; exit 1 if one is missed."""

import importlib
import pkgutil
import sys

import click

import bench

TOPICS = [module.name for module in pkgutil.iter_modules(bench.__path__) if module.name[0] != "_"]


def describe(result: bench.Result) -> str:
    bounds = (("at least", result.at_least), ("at most", result.at_most))
    goal = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = f"  [{goal}: {'met' if result.met else 'MISSED'}]" if goal else ""
    return f"  {result.name}: {round(result.value, 2):g} {result.unit}{verdict}"


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def main(topics: tuple[str, ...]) -> None:
    missed = False
    for topic in topics or TOPICS:
        click.echo(topic)
        for result in importlib.import_module(f"bench.{topic}").measure():
            click.echo(describe(result))
            missed |= not result.met
    sys.exit(missed)


main()
