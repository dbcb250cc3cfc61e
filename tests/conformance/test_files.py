import pytest

from tests.conformance.harness import assert_same, both, printed_in_full, same_answers, same_run


def test_reading_and_writing(model):
    same_answers(
        model,
        r"""
        !import os
        !f = open("a", "w")
        f, f.name(), f.writable(), f.write("one\ntwo é\n"), f.write(b"three"), f.write("")
        f.read()
        f.write(3)
        open("a").read()
        f.close(), f.close(), os.size("a")
        f.write("x")
        !f = open("a")
        f.readline(), f.read(5), f.readline(2), f.read(), f.read(), f.readline()
        f.write("x")
        f.close(), f.read()
        !f = open("a", "rb"); b = bytearray(3)
        f, f.writable(), f.read(2), f.readinto(b), b, f.readline(), f.read(-1), f.readinto(b)
        f.readinto(b"no")
        hasattr(f, "seek"), hasattr(f, "readlines"), hasattr(f, "flush")
        open("a", "").read(3), open("a", "tr").read(3)
        open("a", "a")
        open("a", "r+")
        open("a", "rw")
        open("a", "bt")
        open("a", mode="w").writable()
        open(3)
        open("missing")
        os.size("missing")
        os.remove("missing")
        open("n" * 121, "w")
        open("n" * 120, "w").close(), open("x/y", "w").close(), os.size("x/y")
        !f = open("a")
        os.remove("a"), f.read()
        [name[:9] for name in os.listdir()]
        os.listdir("/")
        os.stat("cases")[0]
        sorted(os.ilistdir())[0]
        os.uname(), os.uname().release
        """,
    )


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_full_storage(model, seed):
    code = """
import os, random
def fill(name, size):
    done = 0
    try:
        with open(name, "w") as f:
            while done < size:
                done += f.write("x" * min(63, size - done))
    except OSError as error:
        print(name, done, repr(error), error)
    print(os.listdir())
fill("big", 99999)
fill("a", 7000)
fill("b", 122)
fill("c", 123)
fill("d", 99999)
for n in range(3):
    fill("a", 7000)
random.seed()
print(random.getrandbits(30))
"""
    stubs, real = (printed_in_full(board) for board in both(model, {"main.py": code}, seed))
    assert_same(stubs, real)
    assert real[0].startswith("big ")


def test_files_survive_a_reset_and_a_written_module_can_be_imported(model):
    stubs = same_run(
        model,
        """
        import os
        if "made.py" not in os.listdir():
            with open("made.py", "w") as f:
                f.write("print(__name__)\\nANSWER = 42")
            with open("given.py", "w") as f:
                f.write("print('changed')")
            reset()
        import made, made, given
        print(made.ANSWER, open("data").read())
        """,
        1000,
        files={"data": b"text", "given.py": "print('as flashed')"},
    )
    assert stubs.printed == "made\nchanged\n42 text\n"
