"""The main.py of `board.load`: it makes the calls that a test asks for.

They are made from the top level, so they have all of a V1's six nested calls.
"""

import _calls

print("\x02+\x03", end="")
while True:
    try:
        slot, function, args, named = _calls.request()
        _calls.reply(slot, function(*args, **named))
    except BaseException as error:
        _calls.report(error)
