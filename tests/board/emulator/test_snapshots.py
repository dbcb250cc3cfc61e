"""A board that goes back to a snapshot cannot be told from one that never left."""

import copy
import random
import sys
from collections import deque

import pytest

from bitarcade.board import Packet, power_on
from bitarcade.errors import BitarcadeError
from bitarcade.testing import Player
from tests.board.emulator.programs import BOOT_MS, bundle, finish, on_both, start

BUSY = """
    import music, os, radio, random
    radio.on()
    with open("start%d" % len(os.listdir()), "w") as file:
        file.write(str(random.getrandbits(16)))
    music.play(["c:1", "e", "g"], wait=False, loop=True)
    while True:
        display.set_pixel(random.randrange(5), random.randrange(5), random.randrange(10))
        print(running_time(), accelerometer.get_x(), pin1.read_analog(), radio.receive_bytes())
        if button_a.was_pressed():
            radio.send("A")
            with open("pressed", "w") as file:
                file.write(str(running_time()))
        if uart.any():
            print(uart.read())
        sleep(20)
"""
EVERY_PART = """
    import music, neopixel, radio, speech
    radio.on()
    radio.send("hi")
    strip = neopixel.NeoPixel(pin2, 2)
    strip[0] = (1, 2, 3)
    strip.show()
    pin1.write_analog(300)
    pin8.write_digital(1)
    print(display.read_light_level(), temperature(), compass.get_x(), pin0.is_touched())
    print(i2c.scan())
    spi.init()
    spi.write(b"x")
    music.pitch(440, 20)
    speech.say("a", speed=20)
    import microbit
    if hasattr(microbit, "microphone"):
        import log
        log.add(loud=microphone.sound_level())
"""
MOVES = [
    lambda board: board.press("A", 60),
    lambda board: board.gesture("shake"),
    lambda board: board.touch(1, 50),
    lambda board: board.write_serial(b"typed at the board"),
    lambda board: board.deliver(Packet(7, 0x75626974, 0, 0, b"hello")),
    lambda board: board.drain(),
]
STEPS, RESET_AT = 30, 14


def everything(board):
    machine = board._machine
    outputs = board.frames[:], board.tones[:], board.printed, board.error, board.notices[:]
    inside = machine.cpu.live_values(), machine.clock.time, board.instructions, board.free_heap()
    return board.now_ms, outputs, inside, bytes(machine.memory.ram), bytes(machine.memory.flash)


def in_a_handler(board):
    return bool(board._machine.cpu._interrupted)


def take_step(board, number, seed):
    """One of a run's steps. Every other one stops inside an interrupt handler."""
    chance = random.Random(seed * 1000 + number)
    board.reset() if number == RESET_AT else chance.choice(MOVES)(board)
    board.run(chance.uniform(5, 90))
    for _ in range(3000 * (number % 2)):
        if in_a_handler(board):
            break
        board.run(0.007)


@pytest.mark.slow
@on_both
def test_any_snapshot_carries_on_as_an_undisturbed_board_does(model):
    seed = 1
    with start(model, BUSY, seed) as calm, start(model, BUSY, seed) as board:
        expected, snapshots, handlers = [], [], 0
        for number in range(STEPS):
            expected.append(everything(calm))
            snapshots.append(board.snapshot())
            handlers += in_a_handler(board)
            take_step(calm, number, seed)
            take_step(board, number, seed)
        assert handlers >= 5 and calm.error is None and calm.tones
        assert expected[RESET_AT][-1] != expected[-1][-1], "the second start wrote no file"

        chance = random.Random(seed)
        for first in [0, RESET_AT, RESET_AT + 1, *chance.choices(range(STEPS - 3), k=15)]:
            board.restore(chance.choice(snapshots))
            chance.choice([*MOVES, type(board).reset])(board)
            board.run(chance.uniform(0, 30))
            board.restore(snapshots[first])
            for number in range(first, first + 3):
                assert everything(board) == expected[number], (first, number)
                snapshots[number] = chance.choice([snapshots[number], board.snapshot()])
                take_step(board, number, seed)


def shared_state():
    """The data of the emulator's modules and classes, which no snapshot reaches."""
    modules = [m for name, m in sys.modules.items() if name.startswith("bitarcade.board.emulator")]
    classes = [one for m in modules for one in vars(m).values() if isinstance(one, type)]
    return {
        (owner.__name__, name): copy.copy(value)
        for owner in modules + classes
        for name, value in vars(owner).items()
        if isinstance(value, int | float | list | dict | set | deque | bytearray)
        and not name.startswith("__")
    }


@pytest.mark.slow
@on_both
def test_every_part_of_the_board_can_be_saved_at_any_moment(model):
    with start(model, EVERY_PART) as board:
        shared, snapshots = shared_state(), []
        while not (board.finished or board.error):
            snapshots.append(board.snapshot())
            board.run(20)
        assert board.error is None
        assert shared.items() <= shared_state().items()
        end = everything(board)
        for snapshot in snapshots[:: len(snapshots) // 3]:
            board.restore(snapshot)
            board.run(end[0] - board.now_ms)
            assert everything(board) == end


@pytest.mark.slow
@on_both
def test_machine_code_in_ram_goes_back_too(model):
    code = """
        while not (button_a.is_pressed() or button_b.is_pressed()):
            sleep(5)
        number = 1 if button_a.is_pressed() else 2
        exec("@micropython.asm_thumb\\ndef f():\\n mov(r0, %d)" % number)
        while True:
            print(f())
            sleep(20)
    """
    with start(model, code) as board:
        board.run(BOOT_MS)
        waiting, snapshots = board.snapshot(), {}
        for button, number in (("A", "1"), ("B", "2")):
            board.restore(waiting)
            board.press(button)
            board.run(200)
            snapshots[number] = board.snapshot()
        for number in "121":
            board.restore(snapshots[number])
            board.run(100)
            assert set(board.printed.split()) == {number}


@pytest.mark.slow
def test_files_and_a_crash_go_back_and_come_again():
    with start("v1", "sleep(300)\nopen('score', 'w').close()\n1 / 0") as board:
        board.run(BOOT_MS)
        before = board.snapshot()
        board.run(300)
        after = board.snapshot()
        for snapshot, crashed in ((before, False), (after, True), (before, False)):
            board.restore(snapshot)
            assert board.now_ms == snapshot.ms
            assert ("score" in board.files(), bool(board.error)) == (crashed, crashed)
        assert before.bytes_held > 256_000 and after.bytes_held < before.bytes_held / 5


def test_what_belongs_to_the_caller_stays_as_it_is():
    heard, done = [], []
    with start("v1", "display.show(Image.YES)\nprint('hi')") as board:
        board.at(10, lambda unsaveable=iter("ab"): done.append(next(unsaveable)))  # noqa: B008
        snapshot = board.snapshot()
        board.on_serial = heard.append
        finish(board)
        board.run(100)
        output = board.drain()
        board.restore(snapshot)
        assert output.frames and not board.frames
        finish(board)
    assert done == ["a", "b"] and b"".join(heard).count(b"hi\r") == 2


def test_a_snapshot_that_cannot_be_used_says_why():
    with start("v1", "print(1)") as one, start("v1", "print(1)") as other:
        snapshot = one.snapshot()
        for wrong in (snapshot, None):
            with pytest.raises(BitarcadeError, match="not a snapshot of this board"):
                other.restore(wrong)
        other.on_serial = lambda _: other.snapshot()
        with pytest.raises(BitarcadeError, match="from on_serial"):
            other.run(BOOT_MS)
    with pytest.raises(BitarcadeError, match="closed"):
        one.restore(snapshot)
    with power_on(bundle("pass"), "stubs") as stubs:
        assert stubs.snapshot() is None
        with pytest.raises(BitarcadeError, match="stubs cannot go back"):
            stubs.restore(snapshot)


def test_the_fixture_can_try_two_things_from_one_moment():
    board = Player("v1")
    board.start(bundle("while True:\n    display.show(button_a.was_pressed() * 1)\n    sleep(80)"))
    zero, snapshot = board.screen, board.snapshot()
    board.press("A")
    assert len(board.frames) > 1
    board.restore(snapshot)
    board.run(200)
    assert [frame.pixels for frame in board.frames] == [zero]
    board.close()
