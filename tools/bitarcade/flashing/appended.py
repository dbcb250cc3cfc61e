"""The script that uflash 1.x and early editors append to V1 firmware, outside the file system."""

import contextlib
import re
from dataclasses import replace

from bitarcade.disk import local_names
from bitarcade.flashing import remote
from bitarcade.flashing.repl import Repl
from bitarcade.hexes.storage import MAIN

_UNUSED = "unused_main.py"
# At 0x3E000 are 'MP', the length in two bytes, and the text. The firmware of 2016 has no
# machine.mem8 to read them with, but every version has the assembler.
_PEEK = "@micropython.asm_thumb\ndef k(r0):\n ldrb(r0,[r0,0])"
_SHOW = f"""\
a=0x3e000;z=min(k(a+2)+256*k(a+3),8188) if k(a)==77 and k(a+1)==80 else 0
print('F',b'{MAIN}')
for i in range(0,z,96):b=bytes([k(a+4+j) for j in range(i,min(i+96,z))]);print('D',sum(b),b)
print('E',z)"""


def read(repl: Repl, found: remote.Inventory) -> bytes:
    """The program's text, or nothing if the board has none."""
    if found.model == "v2":
        return b""
    for _ in range(remote.READ_ATTEMPTS):
        with contextlib.suppress(remote.Garbled, KeyError):
            return remote.parse(repl.run([_PEEK, _SHOW])).files[MAIN]
    raise remote.Garbled


def comes_first(found: remote.Inventory) -> bool:
    """Before release 1.0.0, the firmware runs an appended program even if there is a main.py."""
    return found.model == "v1" and not re.fullmatch(r"[1-9]\d*\.\d+\.\d+", found.release)


def would_run(found: remote.Inventory) -> bool:
    """Whether the board runs its appended program, if it has one."""
    return MAIN not in found.sizes or comes_first(found)


def included(repl: Repl, found: remote.Inventory) -> remote.Inventory:
    """`found`, with any appended program among its files. Whichever the board runs is main.py."""
    if not (program := read(repl, found)):
        return found
    files = dict(found.files)
    spare = local_names([_UNUSED], taken=files)[_UNUSED]
    if MAIN in files and comes_first(found):
        files[spare] = files.pop(MAIN)
    name = spare if MAIN in files else MAIN
    return replace(found, files={**files, name: program}, appended=name)
