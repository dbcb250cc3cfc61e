"""Places where CPython's built-in types would do more than the board's."""

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from tests.conformance.harness import STUBS, same_answers, same_run


def test_rounding_text_ends_keys_and_comparisons(model):
    answers = same_answers(
        model,
        r"""
        round(250, 0)
        round(250, -1)
        round(2.5), round(2.567, 2), round(7)
        round(2.5, None)
        "abc".startswith(("a", "b"))
        "abc".endswith(("c", "b"))
        "abc".startswith("b", 1), "abc".endswith("bc"), b"abc".startswith(b"a")
        "abc".startswith("bc", 1, 2)
        "abc".endswith("c", 1)
        {Image.HEART: 1}
        {pin0: 1}
        {button_a}
        pin0 in [pin1, pin0], Image.HEART in (Image.HEART,)
        !class Card:  __lt__ = lambda self, other: True
        Card() < Card(), len(sorted([Card(), Card()]))
        Card() > Card()
        max(Card(), Card())
        [0] * 100000
        """,
    )
    assert answers["Card() > Card()"].startswith("TypeError")


def test_blit_past_the_left_edge_writes_to_the_row_above(model):
    cases = [(2, 0, 6, 2, -2, 3), (1, 1, 3, 3, -1, 2), (-1, -1, 4, 4, 1, 1), (0, 0, 5, 5, -2, 1)]
    code = (
        "!p = Image(5, 5); p.fill(1); p.blit(Image.SQUARE, %d, %d, %d, %d, %d, %d); print(repr(p))"
    )
    assert len(same_answers(model, "\n".join(code % case for case in cases))) > len(cases)


@pytest.mark.slow
def test_a_held_button_wakes_a_v2_once():
    code = """
        import power
        while True:
            power.deep_sleep(wake_on=button_a)
            print("awake")
    """
    stubs = same_run("v2", code, 1200, [(200, "press", "A", 300), (800, "press", "A", 200)])
    assert stubs.printed == "awake\n" * 2


@pytest.mark.parametrize(
    ("start", "step"),
    [
        ("a = []", "a.append([0] * 1000)"),
        ("a = []", "a.append(len(a)); sleep(1)"),
        ("a = {}", "a[len(a)] = str(len(a))"),
        ("a = [0]", "a.extend(a)"),
        ("n = 1", "n = n * 2"),
        ("n = 3", "n *= n"),
        ("n = 2", "n = n ** n"),
        ("n = 1", "n += n"),
        ("s = 'a'", "s = s + s"),
        ("s = 'a'", "s += s"),
        ("s = 'a'", "s = s.replace('a', 'aa')"),
        ("a, b = 'a', 'b'", "a, b = b, a + b"),
        ("class A: kept = []", "A.kept.append(Image(5, 5))"),
    ],
)
def test_what_grows_without_end_is_stopped_in_its_loop(model, start, step):
    code = f"from microbit import *\n{start}\nwhile True: {step}\n"
    with power_on(bundle_sources({"main.py": code}, shrink=False), STUBS[model]) as board:
        board.run(100_000)
        assert (board.error.type, board.error.line) == ("MemoryError", 3)


def test_a_program_that_makes_and_drops_much_is_not_stopped(model):
    code = """
        kept = [0] * 200
        for n in range(300):
            row = [n] * 100
        print(len(kept + row))
    """
    assert same_run(model, code, 1500).printed == "300\n"


def test_only_a_v2_takes_the_fields_of_a_namedtuple_as_one_text(model):
    cases = """
        !from ucollections import namedtuple
        namedtuple("P", "x y")(1, 2)
        namedtuple("P", ["x", "y"])(1, 2)
    """
    assert ("TypeError" in [*same_answers(model, cases).values()][1]) == (model == "v1")


def test_a_wide_letter_makes_another_name(model):
    code = """
        import math as \uff4d
        def \uff46(\uff58):
            global \uff59
            \uff59 = \uff4d.floor(\uff58)
        \uff46(2.5)
        print(\uff59, "\uff59")
        print(y)
    """
    stubs = same_run(model, code, 200)
    assert stubs.printed.startswith("2 \uff59\n") and stubs.error.type == "NameError"


@pytest.mark.slow
def test_the_press_that_wakes_a_v2_is_counted_and_no_other_is():
    code = """
        import power
        while True:
            power.deep_sleep(wake_on=button_a)
            print(button_a.is_pressed(), button_a.was_pressed(), button_b.was_pressed())
    """
    presses = [(200, "press", "A"), (500, "press", "B"), (800, "press", "A", 300)]
    assert same_run("v2", code, 1000, presses).printed == "True True False\n" * 2
