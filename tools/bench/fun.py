"""Is each game fun? Skill must count for far more than luck, and a first try must last.

Three players take the same seeds on the stubs: one idle, one mashing the game's controls, and one
like a person. To measure only some games, name them: `python -m bench.fun ghost runner`.
"""

import importlib
import pkgutil
import sys
from collections.abc import Iterator
from statistics import mean, median
from typing import get_args

from bench import Figure, describe, players

GAMES = [module.name for module in pkgutil.iter_modules(players.__path__)]
SEEDS = 30
SKILL_OVER_LUCK = 3
FIRST_TRY_SECONDS = 10


def measure_game(game: str) -> Iterator[Figure]:
    played = {who: list(players.tries(game, who, SEEDS)) for who in get_args(players.Who)}
    scores = {who: mean(one.score for one in tries) for who, tries in played.items()}
    for who, tries in played.items():
        yield Figure(f"{game}: {who}, mean score", scores[who], "points")
        lasted = median(one.seconds for one in tries)
        goal = FIRST_TRY_SECONDS if who == "person" else None
        yield Figure(f"{game}: {who}, median try", lasted, "s", at_least=goal)
    short = sum(one.seconds < FIRST_TRY_SECONDS for one in played["person"])
    yield Figure(f"{game}: person, tries under {FIRST_TRY_SECONDS} s", short, f"of {SEEDS}")
    # Luck counts as a point at least, so that scoring next to nothing cannot meet the goal.
    lead = scores["person"] / max(scores["idle"], scores["mashing"], 1)
    yield Figure(f"{game}: person against the others", lead, "times", at_least=SKILL_OVER_LUCK)
    if goals := getattr(importlib.import_module(f"bench.players.{game}"), "goals", None):
        yield from goals(**played)


def measure() -> Iterator[Figure]:
    for game in GAMES:
        yield from measure_game(game)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for figure in measure_game(name):
            print(describe(figure), flush=True)
