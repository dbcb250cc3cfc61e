import pytest

from tests.conformance.harness import START_MS, same_answers, same_run


def test_arguments_and_errors(model):
    same_answers(
        model,
        """
        display, display.is_on()
        display.set_pixel(1, 2, 3), display.get_pixel(1, 2), display.get_pixel(2, 1)
        display.set_pixel(5, 0, 10)
        display.set_pixel(0, -1, 9)
        display.set_pixel(0, 0, 10)
        display.set_pixel(0, 0, -1)
        display.set_pixel(1.0, 0, 1)
        display.set_pixel(None, 0, 1)
        display.set_pixel(2 ** 40, 0, 1)
        display.set_pixel(0, 0)
        display.set_pixel(x=0, y=0, value=1)
        display.get_pixel(0, 5)
        display.clear(1)
        display.show()
        display.show(None)
        display.show(None, loop=True)
        display.show("a", 1, True)
        display.show("a", speed=1)
        display.show("ab", 1.5)
        display.show([1, 2], 1), sleep(20)
        display.show([Image(), 2], 1), sleep(20)
        display.show(image="a", delay=1)
        display.show(""), display.get_pixel(1, 1)
        display.show([])
        display.scroll()
        display.scroll(None)
        display.scroll(["a"])
        display.scroll(Image())
        display.scroll(b"a", 1)
        display.scroll("a", clear=True)
        display.off(), display.is_on(), display.set_pixel(0, 0, 5), display.get_pixel(0, 0)
        display.on(), display.is_on(), display.get_pixel(0, 0)
        """,
    )


def test_pixels_and_still_pictures(model):
    stubs = same_run(
        model,
        """
        pictures = (Image.HEART, "A", 7, Image("19:91"), Image("1234567:" * 7), "\\n")
        times = iter(range(160, 1000, 80))
        def look():
            until(next(times))
        until(60)
        for level in range(10):
            display.set_pixel(level % 5, level // 5, level)
        look()
        for picture in pictures:
            display.show(picture)
            look()
        display.off()
        look()
        display.on()
        look()
        display.clear()
        """,
        1000,
    )
    assert stubs.frames[0].pixels == "01234:56789:00000:00000:00000"
    assert len(stubs.frames) == 10


def test_show_animations(model):
    stubs = same_run(
        model,
        """
        display.show("ab")
        display.show(1 / 3, 61)
        display.show(-12, delay=70, clear=True)
        display.show(Image.YES, 80, clear=True)
        display.show([Image.NO, "x", "stop", "y"], 60)
        display.show(iter(Image.ALL_ARROWS), 55)
        display.show("é!", 60)
        """,
        2900,
    )
    assert stubs.finished


def test_scrolling(model):
    stubs = same_run(
        model,
        """
        display.scroll("I")
        display.scroll("i.W 1", 50)
        display.scroll("i1", delay=50, monospace=True)
        display.scroll("", 50)
        display.scroll(2.5, 50)
        display.show("x")
        """,
        5000,
    )
    assert stubs.finished
    assert len(stubs.frames) > 50


@pytest.mark.slow
def test_background_animations_and_what_ends_them(model):
    stubs = same_run(
        model,
        """
        display.scroll("l", 120, wait=False, loop=True)
        until(1260)
        display.clear()
        until(1500)
        display.show("abc", 180, wait=False, loop=True)
        until(2130)
        display.set_pixel(4, 4, 3)
        until(2310)
        display.off()
        until(2490)
        display.on()
        until(2850)
        display.show(Image.HEART)
        until(3000)
        display.show(Image.ALL_CLOCKS, 90, wait=False)
        """,
        3500,
    )
    assert stubs.finished
    assert stubs.frames[-1].ms > START_MS + 3300
