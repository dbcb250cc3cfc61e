"""MakeCode layer: values as text, and the methods of a string."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def text(value: "Any") -> str:
    if type(value) is float:
        if value * 0 != 0:
            return "Infinity" if value > 0 else "-Infinity" if value < 0 else "NaN"
        if 1e-6 <= abs(value) < 1e-4:
            return ("%.10f" % value).rstrip("0")
        if 999999 < abs(value) < 1e21 or not value:
            return str(int(value))
        return ("%.6g" % value).replace("e-0", "e-")
    if type(value) is list:
        words = ""
        while value:  # Flattened here, since a V1's stack is too short for lists within lists.
            first, value = value[0], value[1:]
            if type(first) is list:
                value = (first or [""]) + value
            else:
                words += "," + text(first)
        return words[1:]
    if type(value) is bool:
        return "true" if value else "false"
    return "null" if value is None else str(value)


def number_text(number: float) -> str:
    """As `show_number` shows it: to two decimal places, or as many as it takes to see a digit."""
    if type(number) is float and 0 < number % 1 < 1:
        scale = 100
        while -0.5 <= number * scale < 0.5:
            scale *= 10
        number = (number * scale + 0.5) // 1 / scale
    return text(number).replace("NaN", "?")  # On a V1, NaN is equal to itself.


def parse_float(words: str) -> float:
    """The number that the text starts with, or NaN."""
    while words:
        if words[-1].isdigit():  # Python takes "inf" for a number.
            try:
                return int(words, 10)  # A float would lose its last digits.
            except ValueError:
                pass
            try:
                number = float(words)
                return number if number % 1 else int(number)
            except ValueError:
                pass
        words = words[:-1]
    return float("nan")


def substr(words: str, first: int, length: int = 1000000) -> str:
    return words[int(first) :][: max(0, int(length))]


def char_code(words: str, index: int) -> float:
    return ord(words[int(index)]) if 0 <= index < len(words) else float("nan")


def split(words: str, separator: "Any" = None) -> list:
    return list(words) if separator == "" else words.split(separator)


def label(name: "Any", colon: str) -> str:
    return text(name) + colon if name else ""


def compare(a: str, b: str) -> int:
    return (a > b) - (a < b)


def join(a: "Any", b: "Any" = ",") -> str:
    """Either way round: items.join(separator) or separator.join(items)."""
    if type(a) is str:
        a, b = b, a
    words = ""
    for part in a:
        words += b + text(part)
    return words[len(b) :]
