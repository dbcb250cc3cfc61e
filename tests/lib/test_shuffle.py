import random
from collections import Counter

import shuffle


def test_every_order_is_about_as_likely_and_the_list_is_left_alone(monkeypatch):
    monkeypatch.setattr(shuffle, "random", random.Random(1))
    items = [1, 2, 3]
    orders = Counter(tuple(shuffle.shuffled(items)) for _ in range(3000))
    assert items == [1, 2, 3]
    assert len(orders) == 6
    assert all(sorted(order) == items and 430 < count < 570 for order, count in orders.items())


def test_nothing_shuffles_to_nothing():
    assert shuffle.shuffled([]) == []
