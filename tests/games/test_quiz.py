import re

import pytest
import quiz

IN_PYTHON = {"MOD": "%", "DIV": "//", "^": "**", "(power)": "", "AND": "and", "OR": "or"}


def answer(board, deck, correctly):
    """Wait for a question, look it up, press a button, and return the question."""
    board.run_until(lambda: re.search(r" B:.*\n\Z", board.printed))
    question, on_a = re.match(r"(.*) A:(.*) B:", board.printed.splitlines()[-1]).groups()
    [right] = [str(right) for text, right, _ in deck if text == question]
    board.press("A" if (on_a == right) == correctly else "B")
    board.run(200)
    return question


@pytest.mark.parametrize(("number", "mistakes"), [(0, 0), (1, 3)])
def test_each_question_is_asked_once_and_each_deck_keeps_its_score(board, number, mistakes):
    deck = quiz.DECKS[number][1]
    board.start("quiz")
    board.press("A", number)
    board.press("B")
    asked = [answer(board, deck, turn >= mistakes) for turn in range(len(deck))]
    board.run(2500)
    in_order = [question for question, _, _ in deck]
    assert asked != in_order
    assert sorted(asked) == sorted(in_order)
    score = len(deck) - mistakes
    assert board.printed.endswith(f"right. Score: {score} of {len(deck)}\ngame over: {score}\n")
    assert f"quiz{number + 1} {score}\n".encode() in board.files()["scores.txt"]
    fanfare = board.notes[len(deck) :]  # Each answer has a beep of its own.
    assert len(fanfare) == (0 if mistakes else 6)
    board.press("AB")
    board.run_until(lambda: board.printed.endswith("Operators\n"))


def test_a_goes_round_the_decks(board):
    board.start("quiz")
    board.press("A", 2)
    board.run(200)
    assert board.printed.split() == ["Operators", "RISC/CISC", "Operators"]


@pytest.mark.parametrize(("question", "right", "wrong"), quiz.OPERATORS[1:])
def test_python_agrees_with_each_sum(question, right, wrong):
    code = question.removesuffix("?").replace("NOT", "not")
    for word, symbol in IN_PYTHON.items():
        code = code.replace(word, symbol)
    *assignments, expression = code.split("; ")
    names = {}
    exec("\n".join(assignments), names)
    assert str(eval(expression, names)) == str(right) != str(wrong)


def test_every_question_is_short_and_in_the_boards_font():
    for _, deck in quiz.DECKS:
        for entry in deck:
            assert re.fullmatch(r"[ -~]{1,40}", "{} A:{} B:{}".format(*entry))
