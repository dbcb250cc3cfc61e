"""The Little Man Computer's processor: fetch an instruction, decode it, execute it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_STEPS = 10000

# A cell is a list of [line, name, mode, number]. These are two of the places in it.
NAME = 1
NUMBER = 3


def _data(cells: list, address: int) -> list:
    """The cell at this address, which has to hold a number."""
    if 0 < address <= len(cells) and cells[address - 1][NAME] == "DAT":
        return cells[address - 1]
    raise ValueError("no data in cell %d" % address)


def steps(cells: list, max_steps: int = MAX_STEPS) -> "Iterator":
    """Run cells from `assemble`. After each instruction, yield (line, name, accumulator).

    It ends at HLT, or after the last cell. A bad address raises ValueError, and so does a
    program that is still going after `max_steps`.
    """
    accumulator = 0
    name = ""
    counter = 1  # The program counter: which cell is next.
    try:
        while name != "HLT" and counter <= len(cells):
            line, name, mode, number = cells[counter - 1]
            counter += 1
            max_steps -= 1
            if max_steps < 0:
                raise ValueError("too many steps: endless loop?")
            if name == "DAT":
                raise ValueError("data needs HLT before it")
            if mode == "~":  # That cell holds the real address.
                number = _data(cells, number)[NUMBER]

            if name[0] == "B":  # BRA, BRZ or BRP: a branch.
                if not 0 < number <= len(cells):
                    raise ValueError("no cell %d" % number)
                if name == "BRA" or accumulator == 0 or (name == "BRP" and accumulator > 0):
                    counter = number
            elif name == "STA":
                if mode == "#":
                    raise ValueError("STA needs an address")
                _data(cells, number)[NUMBER] = accumulator
            else:
                if mode != "#":
                    number = _data(cells, number)[NUMBER]
                if name == "LDA":
                    accumulator = number
                elif name == "ADD":
                    accumulator += number
                elif name == "SUB":
                    accumulator -= number
            yield line, name, accumulator
    except ValueError as error:
        raise ValueError("line %d: %s" % (line, error))
    del cells  # A V1 holds on to a finished generator, and so to all that it names.
