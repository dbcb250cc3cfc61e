"""Putting Python's own objects back as they were."""

import ctypes
import functools
import io
import itertools
import random
from array import array
from collections import defaultdict, deque
from dataclasses import dataclass

import pytest

from bitarcade.board.emulator.object_graph import CannotSave, GraphSaver


@dataclass(slots=True)
class Slotted:
    __module__ = "bitarcade.example"
    level: int = 0


class Part:
    __module__ = "bitarcade.example"

    def __init__(self, **attributes):
        vars(self).update(attributes)


def test_each_kind_of_state_goes_back_in_place():
    def everything():
        chance, table = random.Random(1), defaultdict(int, {1: 1, 2: 2})
        return [[1], {1}, deque([1]), bytearray(1), table], chance

    things, chance = everything()
    part, words = Part(on=1), memoryview(bytearray([1, 2]))
    saver = GraphSaver()
    saved, _ = saver.save([things, chance, part, words])
    items, names, queue, data, table = before = tuple(things)
    items[0], part.on, part.new, words[1] = True, 0, 0, 9
    for growing in (queue, data):
        growing.append(2)
    names.add(chance.random())
    table[1] = table.pop(1)
    things.reverse()

    saver.restore(saved)
    assert all(now is then for now, then in zip(things, before, strict=True))
    assert repr(things) == repr(everything()[0])
    assert chance.random() == everything()[1].random()
    assert (vars(part), list(words)) == ({"on": 1}, [1, 2])


def counters():
    count = 0

    def in_a_closure():
        nonlocal count
        return (count := count + 1)

    def in_a_default(seen=[]):  # noqa: B006
        seen.append(1)
        return len(seen)

    yield in_a_closure
    yield in_a_default
    yield [2, 1].pop
    yield functools.partial(list.pop, [2, 1])


@pytest.mark.parametrize("count", list(counters()))
def test_state_that_only_a_function_can_reach_goes_back(count):
    saver = GraphSaver()
    saved, _ = saver.save([count])
    assert (count(), count()) == (1, 2)
    saver.restore(saved)
    assert count() == 1


@pytest.mark.parametrize(
    "state",
    [counters(), itertools.count(), iter([1]), io.BytesIO(), Slotted(), array("H"), ctypes.c_int()],
)
def test_state_that_could_not_be_put_back_is_refused(state):
    part = Part(tasks={0: lambda: state})
    with pytest.raises(CannotSave, match=type(state).__name__):
        GraphSaver().save([part])


def test_only_the_pages_that_changed_are_kept_again():
    flash, frames, saver = bytearray(500_000), [[n] for n in range(5000)], GraphSaver()
    first, first_size = saver.save([flash, frames])
    flash[300_000] = 1
    frames[0].append("a change inside an item")
    frames.append([])
    second, second_size = saver.save([flash, frames])
    assert first_size > 500_000 and second_size < first_size / 15
    saver.restore(first)
    assert (flash[300_000], frames[0], len(frames)) == (0, [0], 5000)
    saver.restore(second)
    assert (flash[300_000], len(frames[0]), len(frames)) == (1, 2, 5001)
