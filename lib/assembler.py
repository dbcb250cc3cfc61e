"""Reads a Little Man Computer program into numbered cells. `little_man` runs them."""

NAMES = ("LDA", "ADD", "SUB", "STA", "BRA", "BRZ", "BRP", "OUT", "HLT", "DAT")
ALONE = ("OUT", "HLT", "DAT")  # These take no address.


def assemble(lines: list) -> list:
    """Turn each line into a cell, [line number, name, mode, number]. Data is named "DAT".

    The mode is "#", "&" or "~": an indexed address such as 7[2] is worked out here, as &9.
    Blank lines and comments take no cell. A line that makes no sense raises ValueError.
    """
    cells = []
    for line, written in enumerate(lines, 1):
        text = str(written).upper().split("//")[0].split(";")[0].strip()
        name = ""
        if text[:3] in NAMES:
            name = NAMES[NAMES.index(text[:3])]  # Sharing one string saves a V1 memory.
            text = text[3:].strip()
        mode = "&"
        if name and name not in ALONE and text and text[0] in "#&~":
            mode = text[0]
            text = text[1:]
        cut = text.find("#") + 1
        if cut and not text[cut : cut + 1].isdigit():  # This # starts a comment.
            text = text[: cut - 1].strip()
        if not (name or text):
            continue
        name = name or "DAT"
        try:
            if name in ALONE:
                if text and name != "DAT":
                    raise ValueError
                mode = "#"
                number = int(text or 0)
            elif mode == "&" and text.endswith("]"):
                base, index = text[:-1].split("[")
                number = int(base) + int(index)
            else:
                number = int(text)
        except ValueError:
            raise ValueError("line %d: cannot read %r" % (line, written))
        cells.append([line, name, mode, number])
    return cells
