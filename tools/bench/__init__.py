"""Speed and memory goals. Each module here has a `measure()` that yields Figures."""

import time
from collections.abc import Callable
from typing import NamedTuple

POLLING = """from microbit import *
while True:
    if button_a.is_pressed():
        display.show(Image.HAPPY)
"""
"""A program that never sleeps."""


class Figure(NamedTuple):
    """One figure, and the bound that it should keep, if it has one."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.value >= self.at_least
        return high_enough and (self.at_most is None or self.value <= self.at_most)


def describe(figure: Figure) -> str:
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    goal = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = f"  [{goal}: {'met' if figure.met else 'MISSED'}]" if goal else ""
    return f"  {figure.name}: {round(figure.value, 2):g} {figure.unit}{verdict}"


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The shortest wall-clock time that `job` took."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def quiz(questions: int, brightness: int = 9) -> str:
    """It lights the top left LED, and A shows the next answer."""
    cases = "".join(f"    if n == {n}:\n        return {n * 7 % 10}\n" for n in range(questions))
    return f"""from microbit import *
def answer(n):
{cases}    return 0
if __name__ == "__main__":
    display.set_pixel(0, 0, {brightness})
    asked = 0
    while True:
        if button_a.was_pressed():
            asked += 1
            display.show(answer(asked))
        sleep(50)
"""
