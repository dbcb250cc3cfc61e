import random

import pytest

from bitarcade.board import BLANK
from tests.board.emulator.programs import BOOT_MS, finish, on_both, start

ALL_LEVELS = "01234:56789:98765:43210:90909"


@on_both
def test_every_led_shows_every_brightness_and_no_frame_is_torn_or_lost(model):
    digits = "".join(random.Random(1).sample("0123456789" * 3, 25))
    board = start(
        model,
        f"""
        import music
        music.play(["c6:1", "e"], wait=False, loop=True)
        for step in range(1, 11):
            image = Image(5, 5, bytes((int(d) + step) % 10 for d in "{digits}"))
            display.show(image)
            print(repr(image)[7:36])
            sleep(40)
        """,
    )
    printed = finish(board)
    assert [frame.pixels for frame in board.frames] == printed.split()
    assert len(board.frames) == 10


@on_both
def test_dim_leds_keep_their_brightness_while_the_processor_is_busy(model):
    board = start(model, f'display.show(Image("{ALL_LEVELS}"))\nwhile True: Image("12345:" * 5)')
    board.run(BOOT_MS + 200)
    assert [frame.pixels for frame in board.frames] == [ALL_LEVELS]


@on_both
def test_a_frame_is_stamped_within_a_scan_or_two_of_being_drawn(model):
    board = start(model, "sleep(100)\ndisplay.show(Image.HEART)\nprint(running_time())\nsleep(60)")
    drawn = int(finish(board))
    assert 0 <= board.frames[0].ms - drawn <= 36


@on_both
def test_switching_the_display_off_and_resetting_both_show(model):
    board = start(
        model,
        f"""
        display.show(Image("{ALL_LEVELS}"))
        for switch in (display.off, display.on):
            sleep(80)
            switch()
        sleep(80)
        """,
    )
    finish(board)
    board.reset()
    assert [frame.pixels for frame in board.frames] == [ALL_LEVELS, BLANK, ALL_LEVELS, BLANK]


@on_both
def test_sensing_the_light_does_not_disturb_the_picture(model):
    board = start(
        model,
        f"""
        display.show(Image("{ALL_LEVELS}"))
        for _ in range(4):
            sleep(50)
            print(display.read_light_level())
        """,
    )
    board.set("light", 140)
    assert finish(board).split() == ["140"] * 4
    assert [frame.pixels for frame in board.frames] == [ALL_LEVELS]
    assert board.notices == []


@pytest.mark.slow
@on_both
def test_a_still_picture_stays_still_as_the_timers_wrap(model):
    board = start(model, f'display.show(Image("{ALL_LEVELS}"))')
    board.run(BOOT_MS + 18_000)
    assert [frame.pixels for frame in board.frames] == [ALL_LEVELS]
