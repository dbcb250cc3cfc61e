from itertools import accumulate, pairwise

from bitarcade.board.emulator.clock import MS, US
from bitarcade.board.emulator.parts.pitch import PitchMeter


def listen(periods_us):
    tones = []
    meter = PitchMeter(lambda ms, hz: tones.append((ms, hz)), jitter=48 * US, step=16 * US)
    for start, end in pairwise(accumulate(periods_us, initial=0)):
        meter.cycle(start * US, end * US)
    meter.catch_up(10_000 * MS)
    return tones


def test_a_jittery_wave_is_one_note():
    assert listen([1980, 2020] * 50) == [(0, 500), (200, 0)]


def test_a_gap_parts_two_equal_notes():
    assert listen([2000] * 10 + [12_000] + [2000] * 10) == [(0, 500), (20, 0), (32, 500), (52, 0)]


def test_a_change_of_pitch_needs_no_gap():
    assert listen([2000] * 10 + [1600] * 50) == [(0, 500), (20, 625), (100, 0)]


def test_clicks_are_not_notes():
    assert listen([500, 3000, 700, 9000]) == []
