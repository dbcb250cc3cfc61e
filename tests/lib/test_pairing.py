import functools
import struct
from contextlib import ExitStack

import pytest

from bitarcade.board import Room, power_on
from bitarcade.board.interface import Packet
from bitarcade.bundling import bundle_sources

LOBBY = {"channel": 42, "address": 0x62617231, "data_rate": 0}

# Pairs, then swaps names with whoever it can hear. If that is nobody, it pairs again.
PROGRAM = """
import radio
from controls import wait
from pairing import pair, receive

name = open("name").read()
heard = set()
while not heard:
    role = pair(int(open("court").read()))
    if not role:
        break
    for _ in range(20):
        radio.send_bytes(bytes([int(name)]))
        wait(50)
        for packet in receive(1):
            heard.add(packet[0])
print(role, *heard)
"""


@functools.cache
def program(name, court):
    return bundle_sources({"main.py": PROGRAM, "name": str(name), "court": str(court)})


@pytest.fixture
def classroom():
    with ExitStack() as stack:

        def switch_on(courts, loss=0.0, seed=0):
            boards = [
                stack.enter_context(power_on(program(name, court), "stubs", seed=100 * seed + name))
                for name, court in enumerate(courts)
            ]
            return Room(boards, loss=loss, seed=seed)

        yield switch_on


def couples(room, within_ms):
    """(host, guest) for each pair, having checked that they hear each other and nobody else."""
    for _ in range(within_ms // 200):
        if not all(board.finished for board in room.boards):
            room.run(200)
    assert not any(board.error for board in room.boards)
    said = [[int(word) for word in board.printed.split()] for board in room.boards]
    found = {(name, words[1]) for name, words in enumerate(said) if words[:1] == [1]}
    expected = [[] for _ in said]
    for host, guest in found:
        expected[host], expected[guest] = [1, guest], [2, host]
    assert said == expected
    return found


@pytest.mark.slow
def test_boards_pair_only_on_their_own_court(classroom):
    found = couples(classroom([0, 1, 2, 2, 1, 0, 255]), 3000)
    assert {frozenset(couple) for couple in found} == {
        frozenset(c) for c in ((0, 5), (1, 4), (2, 3))
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_third_board_on_a_court_is_left_waiting(classroom, seed):
    assert len(couples(classroom([0] * 3, seed=seed), 5000)) == 1


@pytest.mark.parametrize("seed", range(4))
def test_pairing_survives_losing_half_of_the_packets(classroom, seed):
    assert len(couples(classroom([0, 0], loss=0.5, seed=seed), 10_000)) == 1


@pytest.mark.parametrize(
    ("size", "loss"), [(10, 0.2), pytest.param(30, 0.2, marks=pytest.mark.slow)]
)
@pytest.mark.slow
def test_a_whole_class_on_one_court_sorts_itself_into_pairs(classroom, size, loss):
    assert len(couples(classroom([0] * size, loss=loss), 40_000)) == size // 2


def test_a_press_gives_up(classroom):
    room = classroom([0])
    room.run(1000)
    room.boards[0].press("A")
    room.run(400)
    assert room.boards[0].printed == "0\n"


def test_junk_and_a_caller_who_walked_off_do_not_stop_a_pairing(classroom):
    room = classroom([0, 0])
    first, second = room.boards
    room.remove(second)
    room.run(500)
    for payload in (b"", b"\x01\x00\x01hello there", b"\xff" * 8, struct.pack("<II", 77, 0)):
        first.deliver(Packet(group=0, payload=payload, **LOBBY))
        room.run(100)
    room.add(second)
    assert len(couples(room, 5000)) == 1


def test_a_call_is_two_little_endian_names(classroom):
    (board,) = classroom([3]).boards
    sent = []
    board.on_packet = sent.append
    board.run(500)
    board.deliver(Packet(group=3, payload=struct.pack("<II", 77, 0), **LOBBY))
    board.run(200)
    me, wanted = struct.unpack("<II", sent[0].payload)
    assert me > 0
    assert wanted == 0
    assert sent[-1] == Packet(group=3, payload=struct.pack("<II", me, 77), **LOBBY)
