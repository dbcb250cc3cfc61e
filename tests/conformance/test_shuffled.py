"""Seeded random sequences of calls, which reach the corners that chosen examples miss."""

import random

import pytest

from tests.conformance.harness import same_answers, same_run

pytestmark = pytest.mark.slow
seeds = pytest.mark.parametrize("seed", range(3))


def shuffled(seed, templates, count, **choices):
    """Lines made from the templates, with each {name} filled from its choices."""
    chance = random.Random(seed)

    class Pick(dict):
        def __missing__(self, name):
            return chance.choice(choices[name])

    return "\n".join(chance.choice(templates).format_map(Pick()) for _ in range(count))


@seeds
def test_images(model, seed):
    templates = [
        "!a = a.shift_left({n}) + b * {f}",
        "!b = (a - b.shift_down({n})).invert() / {f}",
        "a.crop({n}, {n}, {n}, {n})",
        "a.blit(b, {n}, {n}, {n}, {n}, {up}, {up}), a",
        "b.set_pixel({n}, {n}, {n}), b",
        "a.get_pixel({n}, {n})",
    ]
    start = '!a = Image("01234:56789:98765:43210:19191"); b = a.shift_up(1)\n'
    choices = {"n": range(-2, 7), "up": range(6), "f": (0.25, 0.5, 1, 1.5, 2)}
    same_answers(model, start + shuffled(seed, templates, 120, **choices))


@seeds
def test_pins(model, seed):
    templates = [
        "{pin}.read_digital()",
        "{pin}.write_digital(0)",
        "{pin}.write_analog({level})",
        "{pin}.read_analog()",
        "{pin}.set_pull(pin0.{pull})",
        "{pin}.get_pull()",
        "{pin}.get_mode()",
        "{pin}.is_touched()",
        "music.pitch(440, 1, {pin})",
        "music.stop({pin})",
    ]
    choices = {
        "pin": ("pin0", "pin0", "pin1", "pin1", "pin3", "pin5", "pin8"),
        "level": (0, 500),
        "pull": ("PULL_UP", "PULL_DOWN"),
    }
    same_answers(model, "!import music\n" + shuffled(seed, templates, 120, **choices))


@seeds
def test_files(model, seed):
    templates = [
        '!f = open("{name}", "w")',
        'f.write("0123456789\\n" * {n})',
        "f.close()",
        '!g = open("{name}")',
        "g.read({n})",
        "g.readline()",
        'os.remove("{name}")',
        "os.listdir()",
    ]
    start = '!import os; f = open("a", "w"); g = open("cases")\n'
    same_answers(model, start + shuffled(seed, templates, 120, name="ab", n=(1, 5, 11, 23)))


@seeds
def test_scrolled_text(model, seed):
    text = "".join(random.Random(seed).sample([chr(code) for code in range(32, 127)], 25))
    assert same_run(model, f"display.scroll({text!r}, 54)", 8500).finished
