"""Takes the place of lib/cases.py in a hex for the Python Editor.

`build --editor` adds CASES below, from the assignment's tests, with any WORDS and NEAR_ENOUGH.
"""

CASES = []  # Groups of (arguments, wanted). A list of wanted moves allows any, at any size.
WORDS = {}
NEAR_ENOUGH = 0

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _is_right(answer: "Any", wanted: "Any") -> bool:
    if not isinstance(answer, (int, float)):
        return answer == wanted
    if isinstance(wanted, list):
        return (answer > 0) - (answer < 0) in wanted
    return isinstance(wanted, (int, float)) and abs(answer - wanted) <= NEAR_ENOUGH


def try_cases(rule: "Any") -> None:
    """Print the first case that the rule gets wrong."""
    for group in CASES:
        for given, wanted in group:
            answer = rule(*given)
            if not _is_right(answer, wanted):
                right = wanted if isinstance(wanted, list) else [wanted]
                words = " or ".join([WORDS.get(one, repr(one)) for one in right])
                print("Given %r, your rule gave %r. It should give %s." % (given, answer, words))
                return
    print("Your rule gets every case right.")
