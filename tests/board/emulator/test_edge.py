"""What only the emulator could get wrong about the edge pins."""

import pytest

from tests.board.emulator.programs import BOOT_MS, on_both, start

BUSY = """
    import neopixel
    strip = neopixel.NeoPixel(pin2, 8)
    for n in range(1000):
        pin0.write_analog(30 + n)
        pin1.write_digital(n % 2)
        strip[n % 8] = (n, 0, 255)
        strip.show()
        sleep(11)
    """


@pytest.mark.slow
@on_both
def test_the_outputs_are_the_same_however_a_run_is_cut_up_or_rewound(model):
    with start(model, BUSY) as board:
        board.run(BOOT_MS)
        snapshot = board.snapshot()
        board.run(150)
        whole = list(board.pin_changes), dict(board.neopixels)
        board.restore(snapshot)
        for _ in range(500):
            board.run(0.3)
        assert (board.pin_changes, board.neopixels) == whole
        times = [change.ms for change in board.pin_changes]
        assert len(times) > 20
        assert times == sorted(times)
