from pathlib import Path

from bitarcade.handins.pupils import find
from bitarcade.handins.unpacking import unpacking


def searched(top="."):
    """The programs that `check` would try, and why each other file is left."""
    with unpacking(Path(top)) as unpacker:
        hand_ins, skipped = find(unpacker, everything=True)
    programs = sorted(one.file for one in hand_ins if one.program)
    return programs, {str(file): file.skipped for file in skipped}
