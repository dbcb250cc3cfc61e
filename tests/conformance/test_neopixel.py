import pytest

from tests.conformance.harness import both, same_answers, same_run

pytestmark = pytest.mark.slow


def test_several_strips_show_only_what_was_last_sent(model):
    code = """
        from neopixel import NeoPixel
        one, ring, long = NeoPixel(pin0, 1), NeoPixel(pin16, 8), NeoPixel(pin2, 150)
        one[0] = (1, 2, 3)
        for n in range(150):
            ring[n % 8] = (255, 128, n % 8)
            long[n] = (n, 255 - n, 85)
        until(300)
        for strip in (one, ring, long, one):
            strip.show()
        one[0] = (9, 9, 9)
        """
    stubs = same_run(model, code, 400)
    assert stubs.neopixels == {
        "pin0": [(1, 2, 3)],
        "pin16": [(255, 128, n) for n in range(8)],
        "pin2": [(n, 255 - n, 85) for n in range(150)],
    }
    assert (stubs.pins, stubs.notices) == ({}, [])


def test_a_strip_with_white_is_told_from_one_of_as_many_bytes_without(model):
    code = """
        from neopixel import NeoPixel
        strips = NeoPixel(pin0, 4), NeoPixel(pin1, 3, bpp=4), NeoPixel(pin8, 1, 4)
        until(20)
        for strip in strips:
            strip[-1] = (10, 20, 30, 40)[: len(strip[0])]
            strip.show()
        strip.clear()
        """
    assert same_run(model, code, 100).neopixels == {
        "pin0": [(0, 0, 0)] * 3 + [(10, 20, 30)],
        "pin1": [(0, 0, 0, 0)] * 2 + [(10, 20, 30, 40)],
        "pin8": [(0, 0, 0, 0)],
    }


def test_a_v2_sends_bare_bytes_green_first():
    stubs = same_run("v2", "ws2812_write(pin1, bytes([1, 2, 3, 4, 5, 6]))", 50)
    assert stubs.neopixels == {"pin1": [(2, 1, 3), (5, 4, 6)]}


def test_a_strip_on_the_pin_that_carries_music_is_warned_of(model):
    code = "import music, neopixel, microbit as m\nmusic.pitch(440, 80)\n"
    for board in both(model, {"main.py": code + "neopixel.NeoPixel(m.pin0, 2).show()"}):
        with board:
            board.run(400)
            (notice,) = board.notices
            assert notice.startswith("pin0 carries both sound and NeoPixels.")


def test_neopixel_answers_and_errors(model):
    same_answers(
        model,
        """
        !from neopixel import NeoPixel; n = NeoPixel(pin0, 2)
        len(n), n[-1], [hasattr(n, name) for name in "pin n bpp buf fill write ORDER".split()]
        list(n)
        {n: 1}[n]
        n.fill((1, 2, 3))
        n[2]
        n[-3]
        !n[0] = (4, 5)
        n[0]
        !n[0] = (1, 2, 3, 4)
        !n[0] = (1.0, 2, 3)
        !n[0] = (7, 256, -1)
        n[0]
        !n[1] = b"abc"
        !n[1] = [9, 8, 7]
        n[1], n.clear(), n[1]
        !n.colour = 3
        NeoPixel(pin0, 0).show()
        NeoPixel(pin0, -1)
        NeoPixel(pin0, 2.0)
        len(NeoPixel(pin0, 2, 5))
        len(NeoPixel(0, 2))
        NeoPixel(0, 2).show()
        len(NeoPixel(pin=pin0, n=2))
        """,
    )
