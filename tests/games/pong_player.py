"""A model of a person playing Pong, and a quick way to put it through the real game's matches."""

import math
import random
from collections import deque
from typing import NamedTuple
from unittest.mock import patch

import pong
from controls import A, B


class Skill(NamedTuple):
    reaction_ms: int
    press_gap_ms: int
    slips: float
    """The share of presses that are on the wrong button."""


BEGINNER = Skill(600, 400, 0.15)
AVERAGE = Skill(400, 300, 0.08)
PRACTISED = Skill(300, 200, 0.03)


class Person:
    """Sees whole LEDs only, sees them late, taps at a limited rate and sometimes slips."""

    def __init__(self, skill, seed):
        self.skill = skill
        self.random = random.Random(seed)
        self.seen = deque([2], maxlen=skill.reaction_ms // pong.TICK_MS + 1)
        self.rest_ms = 0
        self.ticks = 0

    def key(self, paddle, ball):
        self.seen.append(math.floor(ball.y + 0.5))
        self.rest_ms -= pong.TICK_MS
        row = self.seen[0]
        if self.rest_ms > 0 or paddle.y <= row < paddle.y + paddle.height:
            return 0
        self.rest_ms = self.skill.press_gap_ms
        up = row < paddle.y
        return A if up != (self.random.random() < self.skill.slips) else B

    def tick(self, sprites, ms, steer):
        """Stands in for loop.tick, without the waiting or the drawing."""
        self.ticks += 1
        steer(sprites[0], self.key(sprites[0], sprites[2]))
        for sprite in sprites:
            sprite.move()


class Record(NamedTuple):
    matches_won: float
    points_won: float
    seconds_a_match: float


def play_matches(level, skill, matches):
    """The share of matches and of points that this player takes, over seeds 0, 1, 2..."""
    wins = won = lost = ticks = 0
    skipped = dict.fromkeys(("beep", "draw", "say", "wait"), lambda *arguments: 0)
    for seed in range(matches):
        person = Person(skill, seed)
        with (
            patch.multiple(pong, tick=person.tick, **skipped),
            patch("rally.random", random.Random(f"ball {seed}")),
        ):
            left, right = pong.match(level, human=True)
        wins += left > right
        won, lost, ticks = won + left, lost + right, ticks + person.ticks
    return Record(wins / matches, won / (won + lost), ticks * pong.TICK_MS / 1000 / matches)
