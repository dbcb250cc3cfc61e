"""Lists, reads and writes a board's files. Names and contents travel only as bytes literals.

Replies are parsed, never evaluated. Each line of one starts with a letter:

    U b'release' b'machine'     the firmware
    C count                     how many files the storage holds
    N size b'name'              one of them
    S b'name'                   this file is the same as ours
    F b'name'                   a file's contents follow,
    D sum b'bytes'              in pieces, each with the sum of its bytes,
    E length                    and end here
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os.path import commonprefix

from bitarcade.errors import BitarcadeError
from bitarcade.flashing.repl import BoardRefused, Repl
from bitarcade.hexes.runtimes import runtime_version
from bitarcade.hexes.storage import chunks
from bitarcade.models import Model

READ_ATTEMPTS = 3
_LITERAL_LENGTH = 112  # With its call, this fills four of microfs's 32-byte packets.
STAGED_BYTES: dict[Model, int] = {"v1": 3072, "v2": 20480}
"""The heap holds an old and a new file of this size, with room to spare."""

_PIECE = 96
_MULTIPLIER, _PRIME = 1_000_003, 12_345_678_901_234_567_891

_SHOW = f"""\
def r(n):
 f=open(n,'rb');t=0;print('F',n)
 while 1:
  b=f.read({_PIECE})
  if not b:break
  t+=len(b);print('D',sum(b),b)
 print('E',t)"""
_SHOW_IF_CHANGED = f"""\
def q(n,x):
 try:f=open(n,'rb')
 except OSError:return
 h=0
 while 1:
  b=f.read({_PIECE})
  if not b:break
  h=(h*{_MULTIPLIER}+int.from_bytes(b+b'!','little'))%{_PRIME}
 print('S',n) if h==x else r(n)"""
_FILL = "def a(b):\n global i\n for c in b:p[i]=c;i+=1"
_UNAME = "import os;u=os.uname();print('U',bytes(u[2],'utf8'),bytes(u[4],'utf8'))"
_LIST = "l=os.listdir();print('C',len(l))\nfor n in l:print('N',os.size(n),bytes(n,'utf8'))"

_ESCAPE = rb"""\\(?:x[0-9a-f]{2}|[nrt\\'"])"""
_QUOTED = rb"""b('(?:[^'\\]|%s)*'|"(?:[^"\\]|%s)*")""" % (_ESCAPE, _ESCAPE)
_LINE = re.compile(rb"([UCNSFDE])(?: (\d{1,9}))?(?: %s)?(?: %s)?" % (_QUOTED, _QUOTED))


@dataclass
class Inventory:
    """A board's firmware and storage."""

    release: str = ""
    """The version of micro:bit MicroPython, such as '2.1.2'."""
    model: Model = "v1"
    sizes: dict[str, int] = field(default_factory=dict)
    """Every file."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The files that were asked for and are there."""
    appended: str | None = None
    """The name given in `files` to a program that was appended to the firmware."""

    @property
    def unusual_firmware(self) -> str | None:
        """A warning, unless the board has the MicroPython that programs are tested on."""
        pinned = runtime_version(self.model)
        if self.release == pinned:
            return None
        return f"it has MicroPython {self.release}, and bitarcade tests programs on {pinned}"

    @property
    def chunks_used(self) -> int:
        return sum(chunks(name, size) for name, size in self.sizes.items())


class Garbled(BitarcadeError):
    def __init__(self) -> None:
        super().__init__(
            "the board's replies arrive damaged.",
            "Close any other program that uses the port, or try another cable.",
        )


def survey(repl: Repl, expected: Mapping[str, bytes] | None = None) -> Inventory:
    """List the storage, and read every file, or only those named in `expected`.

    A file whose fingerprint shows it to be as expected does not have to cross the cable.
    """
    commands = [_UNAME, _LIST]
    if expected is None:
        commands += [_SHOW, "for n in l:r(bytes(n,'utf8'))"]
    elif expected:
        calls = [f"q({_name(name)},{_fingerprint(data)})" for name, data in expected.items()]
        commands += [_SHOW, _SHOW_IF_CHANGED]
        commands += [";".join(calls[start : start + 4]) for start in range(0, len(calls), 4)]
    for attempt in range(READ_ATTEMPTS):
        try:
            found = parse(repl.run(commands), expected)
        except Garbled:
            continue
        except BoardRefused as error:
            if attempt or not error.out_of_memory:
                raise
            repl.soft_reset()
            continue
        wanted = {name for name in found.sizes if expected is None or name in expected}
        if found.release and wanted == set(found.files):
            return found
    raise Garbled


def _fingerprint(data: bytes) -> int:
    """As _SHOW_IF_CHANGED works it out. Neither firmware has a hash, but both have big integers."""
    value = 0
    for start in range(0, len(data), _PIECE):
        piece = int.from_bytes(data[start : start + _PIECE] + b"!", "little")
        value = (value * _MULTIPLIER + piece) % _PRIME
    return value


def write(
    repl: Repl, files: Mapping[str, bytes], on_board: Mapping[str, bytes], memory: int
) -> dict[str, bytes]:
    """Write each file in turn, and read them all back.

    Opening a file destroys the old one. So a file of up to `memory` bytes is gathered on the heap
    first, from what `on_board` says is there and what has changed, and written by one command.
    """
    commands = [_FILL]
    for name, new in files.items():
        old = on_board.get(name, b"")
        if len(new) > memory:
            commands += _streamed(_name(name), new)
        else:
            commands += _staged(_name(name), old if len(old) <= memory else b"", new)
    commands += [_SHOW, *(f"r({_name(name)})" for name in files)]
    return parse(repl.run(commands)).files


def _streamed(name: str, new: bytes) -> Iterator[str]:
    yield f"f=open({name},'wb');w=f.write"
    yield from (f"w({literal})" for literal in _literals(new))
    yield "f.close()"


def _staged(name: str, old: bytes, new: bytes) -> Iterator[str]:
    # The start and the end that have not changed need not cross the cable. Keeping the end in
    # `t` and all the rest in one buffer, `p`, saves a V1's heap from breaking up.
    head = len(commonprefix([old, new]))  # noqa: RUF071 - these are not paths
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    end = f"f=open({name},'rb');f.read({len(old) - tail});t=f.read({tail})" if tail else "t=b''"
    start = f";open({name},'rb').readinto(p)" if head else ""
    yield f"{end};p=bytearray({len(new) - tail});i={head}{start}"
    yield from (f"a({literal})" for literal in _literals(new[head : len(new) - tail]))
    yield f"f=open({name},'wb');f.write(p);f.write(t);f.close();p=t=0"


def _literals(data: bytes) -> Iterator[str]:
    start = 0
    while start < len(data):
        size = _LITERAL_LENGTH
        while len(literal := repr(data[start : start + size])) > _LITERAL_LENGTH + 12:
            size -= 4
        yield literal
        start += size


def _name(name: str) -> str:
    """As a bytes literal. A name from a board need not be valid UTF-8."""
    return repr(name.encode("utf-8", errors="surrogateescape"))


def parse(reply: bytes, expected: Mapping[str, bytes] | None = None) -> Inventory:
    found = Inventory()
    count = listed = 0
    name: str | None = None
    contents = bytearray()
    for line in reply.splitlines():
        if not (parts := _LINE.fullmatch(line)):
            raise Garbled
        kind, number = parts[1], int(parts[2] or -1)
        data = (parts[3] or b"")[1:-1].decode("unicode_escape").encode("latin-1")
        text = data.decode("utf-8", errors="surrogateescape")
        if kind == b"U":
            found.release = re.sub(r"[^\w.+-]", "", text) or "unknown"
            found.model = "v2" if b"nRF52" in (parts[4] or b"") else "v1"
        elif kind == b"C":
            count = number
        elif kind == b"N" and number >= 0:
            found.sizes[text] = number
            listed += 1
        elif kind == b"S" and expected and text in expected:
            found.files[text] = expected[text]
        elif kind == b"F" and name is None:
            name, contents = text, bytearray()
        elif kind == b"D" and name is not None and number == sum(data):
            contents += data
        elif kind == b"E" and name is not None and number == len(contents):
            found.files[name], name = bytes(contents), None
        else:
            raise Garbled
    if name is not None or listed != count:
        raise Garbled
    return found
