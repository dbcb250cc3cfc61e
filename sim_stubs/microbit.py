"""`microbit` for plain CPython, on the default board: `microbit_sim.board`.

`from microbit import *` also brings the board's `open`, so that a program's files go to the
board's storage and not among the laptop's.
"""

import microbit_sim as _sim

__getattr__ = _sim.forward("microbit", open=_sim.board.open)
