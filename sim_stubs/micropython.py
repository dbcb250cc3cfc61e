"""`micropython` for plain CPython, on the default board."""

import microbit_sim as _sim

__getattr__ = _sim.forward("micropython")
