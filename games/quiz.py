"""Answer A or B to questions on operators, or on RISC and CISC processors.

Controls: A shows the next deck, B starts it. Then A or B answers, and A+B repeats the question.
"""

from controls import B
from marking import mark
from questions import ask, prompt
from scores import game_over
from shuffle import shuffled
from sound import tune

ICON = "09990:90009:00990:00000:00900"

FANFARE = "G5:1 C6 E G:2 E:1 G:4"  # For full marks.

# Each question is (question, right answer, wrong answer). The board picks their buttons.
# Keep them short: two letters scroll by each second.
OPERATORS = [
    ("x=5 does what?", "assigns", "compares"),
    ("x=4; x=x+3; x?", 7, 4),
    ("2+3*4?", 14, 20),
    ("17 MOD 5?", 2, 3),
    ("17 DIV 5?", 3, "3.4"),
    ("2^3 (power)?", 8, 6),
    ("4 != 4?", False, True),
    ("6 >= 6?", True, False),
    ("True AND False?", False, True),
    ("False OR True?", True, False),
    ("NOT (2 > 3)?", True, False),
]

PROCESSORS = [
    ("Fewer instruction types?", "RISC", "CISC"),
    ("More address modes?", "CISC", "RISC"),
    ("Fixed-size instructions?", "RISC", "CISC"),
    ("Shorter programs?", "CISC", "RISC"),
    ("Easier to pipeline?", "RISC", "CISC"),
    ("ADD can read RAM?", "CISC", "RISC"),
    ("micro:bit's ARM?", "RISC", "CISC"),
    ("A PC's x86?", "CISC", "RISC"),
]

DECKS = [("Operators", OPERATORS), ("RISC/CISC", PROCESSORS)]  # type: list


def choose_deck() -> int:
    """Show each deck's name in turn until B is pressed, and return that deck's place in DECKS."""
    while True:
        for number, (name, _) in enumerate(DECKS):
            if prompt(name) == B:
                return number


def play() -> None:
    while True:
        number = choose_deck()
        _, questions = DECKS[number]
        questions = shuffled(questions)
        score = 0
        for question, right, wrong in questions:
            correct = ask(question, right, wrong)
            score += mark(correct)  # page: show
            verdict = "right" if correct else "wrong"
            # page: no data
            print("Last answer: %s. Score: %d of %d" % (verdict, score, len(questions)))
        if score == len(questions):
            tune(FANFARE)
        game_over("quiz%d" % (number + 1), score)  # Each deck has its own best score.


if __name__ == "__main__":
    play()
