"""Random order. The boards have no random.shuffle."""

import random


def shuffled(items: list) -> list:
    """A new list of the same items. Every order is as likely as any other."""
    mixed = []
    for item in items:
        mixed.insert(random.randint(0, len(mixed)), item)
    return mixed
