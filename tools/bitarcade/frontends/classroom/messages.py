"""The JSON that passes between the page, the server and a worker."""

import json
from typing import Any

from bitarcade.errors import BitarcadeError, Problem

Json = dict[str, Any]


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


def problem(error: BitarcadeError | Problem) -> Json:
    return {key: getattr(error, key) for key in ("what", "advice", "file", "line", "code")}


def not_understood() -> BitarcadeError:
    return BitarcadeError("the server did not understand the page.", "Reload the page.")
