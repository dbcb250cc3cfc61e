"""What each error of the two firmwares means, going by the messages in their source."""

import re

WHOLE_NUMBERS = "Use // in place of /, or put int(...) round the number."
TEXT_AND_NUMBER = "Put str(...) round the number to join them, or int(...) round the text for sums."
LAST_RESORT = "Look at that line, and print the values that it uses just before it."

_FUNCTION = "'?(function|bound_method|closure)"
_NUMBER = "'(int|float|bool)'"

# Each pattern is searched for in "Type: message", and the first to be found wins.
_PYTHON = {
    rf"TypeError.*(convert|types? for|type) .*{_FUNCTION}|{_FUNCTION}' object": (
        "A function is used here without its brackets. Put () after its name."
    ),
    r"TypeError.*NoneType": (
        "A value here is None. It has not been set yet, or a function ended with no `return`, or "
        "radio.receive() had no message. Test it with `is not None` first."
    ),
    r"convert float to int|indices must be integers, not float|integer required": (
        f"This needs a whole number. {WHOLE_NUMBERS}"
    ),
    rf"types? for \S+: ({_NUMBER}, 'str'|'str', {_NUMBER})": (
        f"Text and numbers do not mix. {TEXT_AND_NUMBER}"
    ),
    r"convert 'bytes' .*str|convert 'str' .*bytes|'bytes', 'str'|'str', 'bytes'|mix bytes": (
        'Text and bytes do not mix. Write str(data, "utf8") or bytes(text, "utf8").'
    ),
    r"to str implicitly": "This needs text. Put str(...) round the number, or whatever it is.",
    r"convert str to|indices must be integers, not str": (
        "This needs a number, and was given text. Take off the quotes, or use int(...)."
    ),
    r"convert (NaN|inf) to int|float too big|OverflowError": "The number has grown too big to use.",
    r"can't convert|indices must be integers": (
        "This needs one number, and was given something else."
    ),
    r"unhashable|__hash__": (
        "A list, an Image, a pin or a button cannot be a key. Use text, a number or a tuple."
    ),
    r"types for \S*: '(?!MicroBit)([A-Z]\w*)', '\1'": (
        "The class needs a method of its own for that sign, such as __gt__ for >. The board does "
        "not work one out from another."
    ),
    r"format|conversion specifier|field numbering": (
        "The {} or % marks in the text must match the values, in number and in kind."
    ),
    r"unsupported types? for": (
        "That sign does not work on these kinds of value. Make both sides the same kind."
    ),
    r"must use keyword argument for key": "Write key= before the function that sorts.",
    r"take keyword arguments|keyword argument\(s\) not|arguments must be keywords": (
        "Check whether this function wants its arguments with names, as in group=1, or without."
    ),
    r"unexpected keyword|extra keyword|unknown argument": (
        "The function has no argument of that name. Check the spelling."
    ),
    r"TypeError.*(argument|takes 1 or 3)": (
        "The call does not match the function. Check what goes between its brackets, and that a "
        "method's def starts with self."
    ),
    r"object (is not|isn't|not) callable": (
        "Brackets follow something that is not a function. Is a * missing, or has a variable "
        "taken a function's name?"
    ),
    r"(is not|isn't|not) (iterable|an iterator)": (
        "This has no items to go through. To count, write range(...) round the number."
    ),
    r"subscriptable": (
        "[...] only picks from a list, text or the like. A call needs round brackets."
    ),
    r"item (assignment|deletion)": (
        "Text and tuples cannot be changed. Make a new one, or use a list in square brackets."
    ),
    r"has no len": "len() needs a list or text. To count a number's digits, use len(str(...)).",
    r"buffer protocol required": 'This needs bytes: write bytes([1, 2]) or bytes(text, "utf8").',
    r"join expects": "join() needs every item to be text. Put str(...) round each.",
    r"tuple.*list|requested length": "This needs a list or tuple, with the right number of items.",
    r"values to unpack": "There must be as many names before the = as there are values after it.",
    r"invalid syntax for (integer|number)": (
        "This text is not a number. Test it with isdigit() first, or catch ValueError."
    ),
    r"empty (sequence|list|set)|is empty": "There is nothing in it. Test `if items:` first.",
    r"not in sequence|substring not found": "It is not there. Test for it with `in` first.",
    r"empty separator": "split() cannot split at nothing. list(text) gives the letters.",
    r"math domain|complex": "There is no such number: is this the root or log of a negative one?",
    r"negative shift": "<< and >> cannot shift by less than 0.",
    r"zero step|step can.* be zero": "A step cannot be 0.",
    r"bytes value out of range": "Each byte goes from 0 to 255.",
    r"chr\(\)|ord\b": "ord() takes one character, and chr() takes a character's number.",
    r"buffer too small|bad typecode": "The format letters do not match the data.",
    r"__init__\(\) should return": "Take the value off the `return` in __init__.",
    r"must derive from BaseException": 'Raise an error, as in raise ValueError("why").',
    r"can't set attribute|cannot create|can't create|acceptable base|lay-out": (
        "The board's own objects cannot be made or added to. Keep one inside a class of your own."
    ),
    r"local variable": (
        "A function that changes a variable from outside needs `global` and its name first."
    ),
    r"only slices": "The board's slices have no step. Use reversed().",
    r"relative import": "The board has no folders. Import the file by its plain name.",
    r"ZeroDivisionError": "Check that the number is not 0 before you divide by it.",
    r"StopIteration": "next() has run out of items. Use a for loop, or catch StopIteration.",
    r"AssertionError": "What this `assert` says was not true.",
    r"KeyboardInterrupt": (
        "Ctrl-C, or a byte of 3, came in by serial. micropython.kbd_intr(-1) stops that."
    ),
    r"UnicodeError": "These bytes are not UTF-8 text. Keep them as bytes.",
    r"SyntaxError|IndentationError": (
        "The board's Python is older than a laptop's. Write this line in a plainer way."
    ),
    r"^IndexError": "A list's places go from 0 to len(items) - 1. Check the place before using it.",
    r"cannot run inline assembler": "Run it on the real V1 or V2 firmware.",
    r"^NotImplementedError": "The board's Python is smaller than a laptop's. Do without this.",
}
_BOARD = {
    r"Pin \d+ in display mode": (
        "That pin is shared with the LEDs. Call display.off() first, or use pin 0, 1 or 2."
    ),
    r"Pin \d+ in button mode": "Pins 5 and 11 are shared with buttons A and B. Use another pin.",
    r"Pin \d+ in (music|audio) ?\w* mode": (
        "That pin is playing a sound. Stop the sound first, or use another pin."
    ),
    r"Pin \d+ in (i2c|spi) mode": "That pin is in use for I2C or SPI. Use another pin.",
    r"Pin \d+ in \w+ mode": "Call read_digital() on the pin first, so that it is an input.",
    r"expecting a pin|pin_speaker not allowed|return_pin": (
        "This needs one of the edge pins, written as pin0 and not as 0."
    ),
    r"invalid pull": "Use the pin's PULL_UP, PULL_DOWN or NO_PULL.",
    r"invalid period": "That period is too short or too long. 20 ms suits a servo.",
    r"value must be 0 or 1": "write_digital takes 0 or 1. For levels between, use write_analog.",
    r"between 0 and 1023": (
        "write_analog goes from 0 to 1023. Use min() and max() to keep it there."
    ),
    r"invalid pitch": "A pitch must be above 0, and a V1's below about 3900. For silence, sleep.",
    r"ValueError: index out of bounds|index (cannot be negative|too large)": (
        "x and y go from 0 to 4. Keep them in that range."
    ),
    r"brightness out of bounds": "A brightness goes from 0 to 9.",
    r"brightness multiplier": "An Image can only be multiplied by 0 or more.",
    r"unexpected character in Image|Image\(s\) takes": (
        'An Image is rows of digits with colons between, like "09090:99999:99999:09990:00900".'
    ),
    r"Image\(\) takes|image data is incorrect|size cannot be negative": (
        "Write Image(text), Image(width, height), or that with one byte for each pixel."
    ),
    r"image cannot be modified": "The built-in Images are fixed. Change Image.HEART.copy().",
    r"images must be the same size": "Only Images of one size can be added. crop() one first.",
    r"(expecting|not) an image": (
        "This needs an Image, such as Image.HEART, with no quotes round it."
    ),
    r"must specify both offsets": "Give blit() both an x and a y to copy to, or neither.",
    r"invalid gesture": (
        "Use up, down, left, right, face up, face down, freefall, 3g, 6g, 8g or shake."
    ),
    r"radio is not enabled": "Call radio.on() first.",
    r"packet is not a string": (
        "The message came from send_bytes() or from MakeCode. Read it with radio.receive_bytes()."
    ),
    r"value out of range for argument": (
        "For the radio, group goes to 255, channel to 83, power to 7 and length to 251."
    ),
    r"maximum value is|ValueError: value out of range|invalid number of bytes": (
        "A number here is outside what this part of the board takes."
    ),
    r"invalid colou?r": "A colour is three numbers from 0 to 255, like (255, 0, 0).",
    r"invalid (number of pixels|bpp)": "Write NeoPixel(pin0, 8), with one pixel or more.",
    r"invalid sound|AudioFrame": (
        "Play a Sound, a SoundEffect or AudioFrames. Notes need music.play."
    ),
    r"text too long": "Say it in shorter pieces.",
    r"could not parse input|Phoneme|Illegal pitch": "Use speech.say() for ordinary words.",
    r"SPI not initialised": "Call spi.init() first.",
    r"buffers must be the same length": "SPI reads a byte for each that it writes.",
    r"Image' object to str": (
        "An Image is not text. Use display.show() for it, and on the radio send a short name."
    ),
    r"expecting a dict": "Write log.add(name=value), or give it a dictionary.",
    r"I2C \w+ error|OSError: .*(\b19\b|ENODEV)": (
        "No I2C device answered. Check its wires, and its address with i2c.scan()."
    ),
    r"OSError: .*(\b28\b|ENOSPC|no more storage)": (
        "The board's storage is full. Save less, or remove old files."
    ),
    r"OSError: .*(\b2\b|ENOENT|not found)": (
        "That file is not on the board. Put it beside the program, or catch OSError."
    ),
    r"illegal mode": 'A file opens with "r" or "w". To add to one, read it and write it all again.',
    r"closed file": "The file is closed. Use it inside its `with` block.",
    r"OSError: .*(\b[19]\b|EPERM|EBADF)|stream operation": (
        'A file opened with "w" can only be written, and any other can only be read.'
    ),
    r"schedule (queue|stack) full|interrupt handler|heap is locked": (
        "Do less in the function that runs in the background, and more in the main loop."
    ),
    r"EndlessLoop": "A real board would run it for ever, as the real V1 or V2 firmware shows.",
    r"^Pairing": "Let go of A or B until the program has started.",
    r"^Panic": "Look for a call to panic(). Code 020 is the firmware's own, for too little memory.",
    r"^HardFault|not aligned": "Look at any use of machine.mem32 or inline assembler.",
}
# Some errors say little or nothing, so the code on their line has to tell.
_BY_LINE = {
    (r"^NotImplementedError", r"\bround\("): (
        "On a V2, round() takes no second argument for a whole number. For tens, write "
        "round(n / 10) * 10."
    ),
    (r"^(TypeError: can't convert 'tuple|NotImplementedError)", r"(starts|ends)with\("): (
        "The board's startswith() and endswith() take one piece of text. Join several with `or`."
    ),
    (r"^ValueError$", r"rand(int|range)\("): (
        "There is no number to pick: the first must not be above the second, nor the range empty."
    ),
    (r"^IndexError", r"choice\("): "choice() cannot pick from an empty list.",
    (r"^IndexError: tuple", r"\.format\("): "The text has more {} marks than format() has values.",
    (r"^TypeError.*iterable", r"\bin +\w*(open\(|f\b|file)"): (
        "A for loop cannot go through a file here. Call readline() until it gives nothing."
    ),
    (
        r"^TypeError.*iterable",
        r"\.show\(",
    ): "show() takes an Image, text, a number or a list of Images.",
}


def advice_for(said: str, code: str = "") -> str:
    """`said` is 'Type: message', and `code` is the line that raised it."""
    if re.match(r"\s*raise\b", code) and "BaseException" not in said:
        return "The program raises this error itself. See what leads to this line."
    for (error, call), advice in _BY_LINE.items():
        if re.search(error, said) and re.search(call, code):
            return advice
    if said.startswith("KeyError"):  # Its message is the user's own key, so no pattern applies.
        return "That key is not in the dictionary. Test for it with `in`, or use get()."
    for pattern, advice in (_BOARD | _PYTHON).items():
        if re.search(pattern, said):
            return advice
    return LAST_RESORT
