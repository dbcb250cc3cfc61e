import pytest

from bitarcade.board.emulator import EmulatedBoard
from bitarcade.hexes.hexfile import parse_image
from bitarcade.hexes.hexwriter import universal_hex
from tests.board.emulator.programs import BOOT_MS, finish, on_both, start

STALE_BYTES = 64
"""The collector is conservative, so a dead pointer on the stack can keep a block or two."""


@on_both
@pytest.mark.parametrize("wait", ["sleep(150)", "for _ in range(9): display.read_light_level()"])
def test_it_agrees_with_the_firmwares_collector(model, wait):
    board = start(
        model,
        f"""
        import gc
        kept = {{str(n): [n] * 9 for n in range(10)}}
        def play():
            on_the_stack = bytearray(1000)
            for n in range(30):
                litter = [n] * 9
            print("waiting")
            {wait}
            gc.collect()
            print(gc.mem_free())
        play()
        """,
    )
    while not board.printed.endswith("\n"):
        board.run(2)
    board.run(15)
    ours = board.free_heap()
    assert ours == pytest.approx(int(finish(board).split()[1]), abs=STALE_BYTES)


@on_both
def test_it_holds_at_any_moment_even_inside_a_collection(model):
    board = start(
        model,
        """
        import gc
        kept = [bytearray(100) for _ in range(20)]
        litter = [0] * 3
        gc.collect()
        print(gc.mem_free())
        while True:
            litter = [0] * 3
            gc.collect()
        """,
    )
    board.run(BOOT_MS + 50)
    for _ in range(100):
        board.run(1)
        assert board.free_heap() == pytest.approx(int(board.printed), abs=2 * STALE_BYTES)


@on_both
def test_there_is_no_figure_before_the_firmware_has_a_heap(model):
    board = start(model, "pass")
    assert board.free_heap() is None
    board.run(BOOT_MS)
    assert board.free_heap() > 8000
    board.reset()
    assert board.free_heap() is None


def test_another_build_runs_but_has_no_figure():
    image = parse_image(universal_hex({"main.py": b"print('hi')"}), "v1", "game.hex")
    image[0] = image[0].replace(b"Beautiful", b"beautiful").replace(b"Welcome", b"welcome")
    board = EmulatedBoard("v1", image, None)
    assert finish(board) == "hi\n"
    assert board.free_heap() is None
