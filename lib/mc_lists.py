"""MakeCode layer: lists. Going past either end of one is not an error."""

import random

from mc_tasks import finish


def item(items: object, index: object, missing: object = None) -> object:
    """items[index], for a list, a string or a dictionary."""
    if type(items) is dict:
        return items.get(index, missing)
    return items[int(index)] if 0 <= index < len(items) else missing


def put(items: object, index: object, value: object, missing: object = None) -> None:
    """items[index] = value. A list grows to make room."""
    if type(items) is dict:
        items[index] = value
    elif index >= 0:
        while len(items) <= index:
            items.append(missing)
        items[int(index)] = value


def remove_at(items: list, index: int, missing: object = None) -> object:
    return items.pop(int(index)) if 0 <= index < len(items) else missing


def pop(items: list, missing: object = None) -> object:
    return items.pop() if items else missing


def remove_element(items: list, value: object) -> bool:
    found = value in items
    if found:
        items.remove(value)
    return found


def index_of(items: object, value: object, first: int = 0) -> int:
    return items.index(value, first) if value in items[first:] else -1


def unshift(items: list, value: object) -> int:
    items.insert(0, value)
    return len(items)


def splice(items: list, first: int, length: int) -> None:
    for _ in range(int(length)):
        remove_at(items, first)


def fill(items: list, value: object) -> list:
    for index in range(len(items)):
        items[index] = value
    return items


def pick_random(items: list) -> object:
    return random.choice(items) if items else None


def results(items: list, function: object, arguments: int) -> object:
    """The list of what `function` makes of each item. It takes the index too if it can."""
    made = []
    for index, value in enumerate(items):
        result = yield finish(function(*(value, index)[:arguments]))
        made.append(result)
    return made


def matches(items: list, function: object, arguments: int) -> object:
    wanted = yield results(items, function, arguments)
    return [value for value, keep in zip(items, wanted) if keep]


def sort(items: list, order: object = None) -> object:
    """In place, keeping equal items as they are. `order(a, b)` is above 0 if a goes after b."""
    for end in range(1, len(items)):
        for index in range(end, 0, -1):
            a, b = items[index - 1], items[index]
            if ((yield finish(order(a, b))) if order else a > b) <= 0:
                break
            items[index - 1], items[index] = b, a
    return items
