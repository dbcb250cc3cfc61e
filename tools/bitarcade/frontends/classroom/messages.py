"""The JSON that passes between the page, the server and a worker."""

import json
import re
from typing import Any

from bitarcade.errors import BitarcadeError

Json = dict[str, Any]

# The page has buttons where the command line has options.
_PAGE_WORDS = {
    r"Use it alone with `check`.*?\.": "Tick it alone.",
    r" and check with --board v2| \(for `check`, --board v[12]\)": "",
    r" Use a longer --for\.| --echo sends each message back in that way\.": "",
    r"--on v([12])": r"Real V\1",
}


def parse(text: str | bytes) -> Json:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise not_understood()
    return message


def to_line(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def problem(error: BitarcadeError) -> Json:
    advice = in_page_words(error.advice)
    return {"what": error.what, "advice": advice, "file": error.file, "line": error.line}


def in_page_words(advice: str) -> str:
    for wording, instead in _PAGE_WORDS.items():
        advice = re.sub(wording, instead, advice)
    return advice


def not_understood() -> BitarcadeError:
    return BitarcadeError("the server did not understand the page.", "Reload the page.")
