"""A board on a processor that another has used cannot be told from one on a new processor."""

import weakref

import pytest

from bitarcade.board.emulator import spares
from tests.board.emulator.programs import on_both, start

GAME = """
    import random
    with open("mine", "w") as file:
        file.write(str(random.getrandbits(16)))
    for n in range(9):
        display.set_pixel(n % 5, 0, n)
        print(running_time())
        sleep(20)
    1 / 0
"""
EARLIER = {
    "busy": "open('theirs', 'w').close()\nwhile True:\n    print(1)",
    "panic": "panic(7)",
    "fault": "import machine\nmachine.mem32[0x30000000] = 1",
    "code in RAM": "@micropython.asm_thumb\ndef f():\n    mov(r0, 7)\nwhile True:\n    f()",
}


def played(model):
    with start(model, GAME) as board:
        board.run(800)
        assert board.error.type == "ZeroDivisionError"
        seen = board.frames, board.printed, board.error, board.instructions, board.free_heap()
        return board._machine.cpu, (*seen, board.files())


@on_both
@pytest.mark.parametrize("earlier", EARLIER)
def test_nothing_of_the_last_board_is_left(model, earlier):
    spares._spares[model].clear()
    cpu, on_a_new_one = played(model)
    with start(model, EARLIER[earlier]) as other:
        lines = other.watch_lines()
        other.run(500)
        files, noted = other.files(), set(lines.seen)
    assert noted
    assert played(model) == (cpu, on_a_new_one)
    assert (other.files(), lines.seen) == (files, noted)


@on_both
def test_boards_that_are_on_together_have_a_processor_each(model):
    played(model)
    with start(model, "print('one')") as one, start(model, "print('two')") as two:
        for board in (one, two):
            board.run(500)
        assert (one.printed, two.printed) == ("one\n", "two\n")


@on_both
def test_an_engine_that_is_not_kept_is_freed_as_its_board_closes(model):
    spares._spares[model].clear()
    boards = [start(model, "print(1)") for _ in range(4)]
    engines = [weakref.ref(board._machine.cpu._uc) for board in boards]
    for board in boards:
        board.close()
    assert [engine() is not None for engine in engines] == [True, True, False, False]


def test_an_engine_serves_only_so_many_boards():
    spares._spares["v1"].clear()
    cpus = []
    for _ in range(spares._MOST_RELOADS + 2):
        with start("v1", "print(1)") as board:
            cpus.append(board._machine.cpu)
    assert [cpu is cpus[0] for cpu in cpus] == [True] * (len(cpus) - 1) + [False]
