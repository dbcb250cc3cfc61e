import functools
import random
from contextlib import ExitStack

import pong_radio
import pytest
from controls import A, B
from sprite import Sprite

from bench.players import LOOK_MS, act, cells, final_score
from bench.players.pong import player as paddler
from bitarcade.board import Room, Screen, power_on
from bitarcade.board.interface import Packet
from bitarcade.bundling import bundle_targets
from tests.board.random_player import RandomPlayer
from tests.games.arcade import GAMES, HEAP_FLOOR, browse_to, choose, mash

KICK_OFF = "00000:50005:50905:00000:00000"
ASLEEP = "00000:99099:00000:09990:00000"
WON = "90009:90009:90909:99099:90009"
LOST = "90000:90000:90000:90000:99990"
GONE = "09990:90009:00990:00000:00900"


@functools.cache
def program(*targets):
    return bundle_targets(targets)


@pytest.fixture
def join():
    """Switch boards on, and have each pick its court. Gives the Room."""
    with ExitStack() as stack:

        def switch_on(*ons, courts=None, loss=0.0, seed=0):
            boards = [
                stack.enter_context(power_on(program("pong_radio"), on, seed=50 * seed + number))
                for number, on in enumerate(ons)
            ]
            room = Room(boards, loss=loss, seed=seed)
            until(room, lambda: all(board.frames for board in boards))
            for board, court in zip(boards, courts or [0] * len(boards), strict=True):
                for number, button in enumerate("A" * court + "B"):
                    board.at(board.now_ms + 250 * number, functools.partial(board.press, button))
            return room

        yield switch_on


def until(room, condition, within_ms=10_000, players=()):
    """Run the room. The boards in `players` follow the ball with their paddles."""
    hands = [(board, paddler()) for board in players]
    for _, hand in hands:
        next(hand)
    for _ in range(within_ms // LOOK_MS):
        assert [board.error for board in room.boards] == [None] * len(room.boards)
        if condition():
            return
        for board, hand in hands:
            act(board, hand.send(board.screen))
        room.run(LOOK_MS)
    pytest.fail(f"still waiting: {[board.screen for board in room.boards]}")


def kicked_off(room):
    until(room, lambda: all(KICK_OFF in shown(board) for board in room.boards), 20_000)
    return room.boards


def shown(board):
    return [frame.pixels for frame in board.frames]


def finish(room, players=()):
    def over():
        return None not in map(final_score, room.boards)

    until(room, over, 200_000, players)
    return [final_score(board) for board in room.boards]


def mirror(screen):
    return Screen(":".join(row[::-1] for row in screen.split(":")))


@pytest.mark.parametrize(("won", "lost", "shown"), [(5, 4, "W"), (0, 5, "L"), (4, 4, "?")])
def test_the_first_to_five_wins(won, lost, shown):
    assert pong_radio.result(won, lost) == shown


@pytest.mark.parametrize(("y", "moves"), [(0, [0, 1, 0]), (1, [-1, 1, 0]), (3, [-1, 0, 0])])
def test_a_paddle_stays_between_the_walls(y, moves):
    paddle = Sprite(0, y, height=2)
    for key, move in zip((A, B, 0), moves, strict=True):
        pong_radio.steer(paddle, key)
        assert paddle.vy == move


def test_a_packet_is_the_partners_view():
    packet = pong_radio.packet_for_partner(Sprite(0, 3), Sprite(0.75, 1.5), won=4, lost=1)
    assert list(packet) == [3, 3, 2, 1, 4]


def test_alone_it_waits_and_a_press_goes_back_to_the_letter(board):
    board.start("pong_radio")
    board.press("A")
    letter_b = board.screen
    assert letter_b != board.frames[0].pixels
    board.press("B")
    board.run(5000)
    board.expect(ASLEEP)
    board.press("A")
    board.expect(letter_b, within_ms=200)


@pytest.mark.parametrize("ons", [("stubs", "stubs-v1"), ("v1", "v2")])
def test_each_player_sees_the_same_game_in_a_mirror(join, ons):
    room = join(*ons)
    one, other = kicked_off(room)
    one.press("A")
    other.press("B")
    room.run(600)
    assert one.screen == "50000:50000:00905:00005:00000" == mirror(other.screen)
    room.run(1800)
    balls = [
        list(dict.fromkeys(cell for screen in screens for cell in cells(screen, 9)))
        for screens in (
            shown(one)[shown(one).index(KICK_OFF) :],
            map(mirror, shown(other)[shown(other).index(KICK_OFF) :]),
        )
    ]
    assert len(balls[0]) > 1
    assert balls[0][:2] == balls[1][:2]


@pytest.mark.parametrize("winner", [0, 1])
@pytest.mark.parametrize(
    ("ons", "loss"),
    [
        (("stubs", "stubs"), 0),
        (("stubs", "stubs"), 0.4),
        pytest.param(("v1", "v2"), 0.3, marks=pytest.mark.slow),
    ],
)
def test_whoever_plays_beats_whoever_does_not_and_both_boards_agree(join, ons, loss, winner):
    room = join(*ons, loss=loss)
    boards = kicked_off(room)
    points = finish(room, [boards[winner]])
    assert points[winner] == 5 > points[1 - winner]
    assert WON in shown(boards[winner])
    assert LOST in shown(boards[1 - winner])
    for board, mine in zip(boards, points, strict=True):
        last = [screen for screen in shown(board) if cells(screen, 5)][-1]
        bars = [last.column(x).count("1") for x in (1, 3)]
        assert bars == [mine, sum(points) - mine]


@pytest.mark.parametrize(
    "ons", [("stubs", "stubs"), pytest.param(("v1", "v2"), marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("leaver", [0, 1])
def test_a_partner_who_leaves_ends_the_match_and_can_come_back(join, ons, leaver):
    room = join(*ons)
    boards = list(kicked_off(room))
    room.run(1000)
    gone, stayer = boards[leaver], boards[1 - leaver]
    gone.reset()
    until(room, lambda: stayer.screen == GONE, 3500)
    until(room, lambda: final_score(stayer) is not None, 1500)
    room.run(1500)
    stayer.press("AB")
    room.run(500)
    for board in boards:
        board.drain()
        board.press("B")
    kicked_off(room)


def test_nobody_scores_during_a_break_in_the_signal_and_the_match_goes_on(join):
    room = join("stubs", "stubs")
    boards = kicked_off(room)
    room.run(500)
    room.loss = 1
    room.run(2500)
    room.loss = 0
    assert not any(cells(board.screen, 1) for board in boards)
    assert max(finish(room)) == 5


def test_pairs_in_one_room_play_just_as_they_would_alone(join):
    alone = join("stubs", "stubs")
    crowd = join(*["stubs"] * 8, courts=[0, 0, 1, 1, 2, 2, 3, 3])
    for room in (alone, crowd):
        room.run(12_000)
    assert len(alone.boards[0].frames) > 12
    assert [b.frames for b in crowd.boards[:2]] == [b.frames for b in alone.boards]
    assert all(KICK_OFF in shown(board) for board in crowd.boards)


def test_latecomers_on_a_busy_court_get_a_match_of_their_own(join):
    room = join("stubs", "stubs")
    kicked_off(room)
    for board in join("stubs", "stubs", seed=1).boards:
        room.add(board)
    points = finish(room)
    assert max(points[:2]) == max(points[2:]) == 5
    assert not any(GONE in shown(board) for board in room.boards)


@pytest.mark.parametrize(
    "ons", [("stubs", "stubs"), pytest.param(("v1", "v2"), marks=pytest.mark.slow)]
)
def test_other_programs_packets_change_nothing(join, ons):
    quiet, noisy = join(*ons), join(*ons)
    chance = random.Random(0)
    tuned = [Packet(7, 0x75626974, 0, 0, b"")]  # Where every other program sends by default.
    carry = noisy.boards[0].on_packet

    def overhear(packet):
        tuned[1:] = [packet]
        carry(packet)

    noisy.boards[0].on_packet = overhear
    for _ in range(120):
        for board in noisy.boards:
            board.deliver(tuned[0]._replace(payload=chance.randbytes(chance.choice((5, 8)))))
            junk = chance.randbytes(chance.choice((1, 4, 6, 12)))
            board.deliver(tuned[-1]._replace(payload=junk))
        quiet.run(50)
        noisy.run(50)
    for calm, disturbed in zip(quiet.boards, noisy.boards, strict=True):
        assert len(shown(calm)) > 6
        assert shown(disturbed)[:7] == shown(calm)[:7]


@pytest.mark.slow
@pytest.mark.boards("v1")
@pytest.mark.parametrize("partner_seed", [4, 5], ids=["host", "guest"])
def test_a_match_from_the_full_menu_leaves_a_v1_room_to_spare(board, partner_seed):
    (game,) = (game for game in GAMES if game.name == "pong_radio")
    browse_to(board, game)
    choose(board, game)
    other = board.partner("stubs")
    other.start("pong_radio", seed=partner_seed)
    for player in (other, board):
        player.press("B")
    heaps = []
    while final_score(board) is None:
        assert board.now_ms < 120_000
        board.run(97)
        heaps.append(board.free_heap())
    assert {WON, LOST} & set(shown(board))
    assert min(*heaps, mash(board, 2000, RandomPlayer(0))) >= HEAP_FLOOR
