"""Reads a Little Man Computer program into numbered cells. `little_man` runs them."""

NAMES = ("LDA", "ADD", "SUB", "STA", "BRA", "BRZ", "BRP", "OUT", "HLT", "DAT")
ALONE = ("OUT", "HLT", "DAT")  # These take no address.


def assemble(lines: list) -> list:
    """Turn each line into a cell, [line number, name, mode, number]. Data is named "DAT".

    The mode is "#", "&" or "~": an indexed address such as 7[2] is worked out here, as &9.
    Blank lines and comments take no cell. A line that makes no sense raises ValueError.
    """
    # Each step takes its part off `text`. Helpers would use up one of a V1's six nested calls.
    cells = []
    for line, written in enumerate(lines, 1):
        # A comment starts at // or at a semicolon.
        text = str(written).upper()
        text = text.split("//")[0].split(";")[0].strip()

        # The name: "LDA #5" leaves "#5".
        name = ""
        if text[:3] in NAMES:
            name = NAMES[NAMES.index(text[:3])]  # Sharing one string saves a V1 memory.
            text = text[3:].strip()

        # The mode: "#5" leaves "5".
        mode = "&"
        if name and name not in ALONE and text and text[0] in "#&~":
            mode = text[0]
            text = text[1:]

        # Any other # starts a comment too, unless a digit comes straight after it.
        at = text.find("#")
        if at >= 0 and not text[at + 1 : at + 2].isdigit():
            text = text[:at].strip()

        if not name:
            if not text:
                continue
            name = "DAT"  # A number on its own is data.

        # All that is left is the number.
        try:
            if name in ALONE:
                if text and name != "DAT":
                    raise ValueError  # Nothing may follow OUT or HLT.
                mode = "#"
                number = int(text or 0)
            elif mode == "&" and text.endswith("]"):  # Such as 7[2].
                base, index = text[:-1].split("[")
                number = int(base) + int(index)
            else:
                number = int(text)
        except ValueError:
            raise ValueError("line %d: cannot read %r" % (line, written))
        cells.append([line, name, mode, number])
    return cells
