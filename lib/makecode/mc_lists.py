"""MakeCode layer: lists. Going past either end of one is not an error."""

import random

from mc_tasks import finish
from mc_text import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Generator


def item(items: "Any", index: "Any", missing: "Any" = None) -> "Any":
    """items[index], for a list, a string or a dictionary."""
    if type(items) is dict:
        return items.get(index, missing)
    return items[int(index)] if 0 <= index < len(items) else missing


def put(items: "Any", index: "Any", value: "Any", missing: "Any" = None) -> None:
    """items[index] = value. A list grows to make room."""
    if type(items) is dict:
        items[index] = value
    elif index >= 0:
        while len(items) <= index:
            items.append(missing)
        items[int(index)] = value


def insert_at(items: list, index: int, value: "Any", missing: "Any" = None) -> None:
    if 0 <= index < len(items):
        items.insert(int(index), value)
    else:
        put(items, index, value, missing)


def remove_at(items: list, index: int, missing: "Any" = None) -> "Any":
    return items.pop(int(index)) if 0 <= index < len(items) else missing


def pop(items: list, missing: "Any" = None) -> "Any":
    return items.pop() if items else missing


def remove_element(items: list, value: "Any") -> bool:
    found = value in items
    if found:
        items.remove(value)
    return found


def index_of(items: "Any", value: "Any", first: int = 0) -> int:
    return items.index(value, first) if value in items[first:] else -1


def unshift(items: list, value: "Any") -> int:
    items.insert(0, value)
    return len(items)


def splice(items: list, first: int, length: int) -> None:
    for _ in range(int(length)):
        remove_at(items, first)


def fill(items: list, value: "Any") -> list:
    for index in range(len(items)):
        items[index] = value
    return items


def pick_random(items: list) -> "Any":
    return random.choice(items) if items else None


def results(items: list, function: "Callable", arguments: int) -> "Generator[Any, Any, Any]":
    """The list of what `function` makes of each item. It takes the index too if it can."""
    made = []
    for index, value in enumerate(items):
        given = (value, index)[:arguments]
        result = yield finish(function(*given))
        made.append(result)
    return made


def matches(items: list, function: "Callable", arguments: int) -> "Generator[Any, Any, Any]":
    wanted = yield results(items, function, arguments)
    return [value for value, keep in zip(items, wanted) if keep]


def sort(items: list, order: "Callable | None" = None) -> "Generator[Any, Any, Any]":
    """In place. `order(a, b)` is above 0 if a goes after b. Without it, 10 goes before 2."""
    for first in range(len(items)):
        for other in range(first + 1, len(items)):
            a, b = items[first], items[other]
            after = yield finish(order(a, b) if order else text(a) > text(b))
            if after > 0:
                items[first], items[other] = b, a
    return items
