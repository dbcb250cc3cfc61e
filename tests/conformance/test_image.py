from tests.conformance.harness import assert_same, both, printed_in_full, same_answers


def test_the_font_pictures_and_tunes(model):
    code = """
from microbit import *
import music
for code in range(128):
    print(code, repr(Image(chr(code))))
for owner in (Image, music):
    for name in sorted(dir(owner)):
        if name.isupper():
            print(name, repr(getattr(owner, name)))
"""
    stubs, real = (printed_in_full(board) for board in both(model, {"main.py": code}))
    assert_same(stubs, real)
    assert "HEART Image('09090:99999:99999:09990:00900:')" in real
    assert len(real) == 128 + 66 + 21


def test_making_images(model):
    same_answers(
        model,
        r"""
        Image()
        Image("")
        Image("123:45")
        Image("1 3:\n9:")
        Image("12\n34\n")
        Image("::")
        Image("12:a4")
        Image("é")
        Image(b"123")
        Image(7)
        Image(2, 3)
        Image(0, 0)
        Image(2.0, 3)
        Image(2, 2, bytearray([1, 2, 30, 4]))
        Image(2, 2, b"\x01\x02\x03")
        Image(1, 1, "a")
        Image(1, 1, [3])
        Image(1, 2, 3, 4)
        str(Image("12:34"))
        str(Image(""))
        Image, type(Image()), Image.HEART is Image.HEART, Image.HEART == Image.HEART.copy()
        Image("123:45").width(), Image("123:45").height()
        Image().width(1)
        len(Image())
        bool(Image())
        """,
    )


def test_changing_images(model):
    same_answers(
        model,
        """
        !i = Image("123:456:789")
        i.get_pixel(2, 1), i.get_pixel(True, False)
        i.get_pixel(3, 0)
        i.get_pixel(-1, 0)
        i.get_pixel(1.0, 0)
        i.set_pixel(0, 0, 9), i
        i.set_pixel(0, 3, 9)
        i.set_pixel(0, -1, 10)
        i.set_pixel(7, 0, 10)
        i.set_pixel(0, 0, "9")
        i.set_pixel(0, 0)
        Image.HEART.set_pixel(0, 0, 9)
        Image.HEART.fill(1)
        Image("A").fill(1)
        i.copy().fill(10)
        i.invert(), Image.HEART.invert()
        i.shift_left(1), i.shift_right(2), i.shift_left(-1), i.shift_left(9)
        i.shift_up(1), i.shift_down(2), i.shift_down(0)
        i.shift_up(0.5)
        i.crop(1, 1, 2, 2), i.crop(-1, -1, 3, 3), i.crop(2, 2, 3, 2), i.crop(0, 0, -1, 2)
        !j = Image(4, 4)
        j.fill(1), j.blit(i, 0, 0, 2, 2), j
        j.fill(1), j.blit(i, 1, 1, 3, 3, 1, 0), j
        j.fill(1), j.blit(i, -1, -1, 3, 3, 2, 2), j
        j.fill(1), j.blit(i, 0, 0, 3, 3, -1, -1), j
        j.blit(j, 0, 0, 3, 3, 1, 1), j
        j.blit(i, 0, 0, 2, 2, 1)
        j.blit(i, 0, 0, -2, 2)
        j.blit("1", 0, 0, 2, 2)
        j.blit(i, 0)
        """,
    )


def test_image_arithmetic(model):
    same_answers(
        model,
        """
        !i = Image("123:456:789")
        i + i, i - i.invert(), Image.HEART + Image.YES
        i * 0.5, i * 2, i * 0, i * 0.17
        i / 2, i / 3, i / 0.5
        i * -1
        i / -1
        i * "2"
        i * i
        i + 1
        i - None
        i + Image()
        !i += i
        i
        """,
    )
