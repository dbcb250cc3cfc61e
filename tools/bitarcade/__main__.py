"""Where `bitarcade` starts, and `python -m bitarcade`, for when pip's scripts are not on the PATH.

Python has loaded os and sys already. Import nothing else before the path has been put right.
"""

import os
import sys


def main() -> None:
    _forget_current_folder()
    from bitarcade import cli

    cli.main()


def _forget_current_folder() -> None:
    """`-m` and PYTHONPATH put it first, where a hand-in called random.py would replace Python's."""
    here, home, library = (
        os.path.normcase(os.path.realpath(folder))
        for folder in (os.curdir, os.path.dirname(__file__) + "/..", os.path.dirname(os.__file__))
    )
    real = [os.path.normcase(os.path.realpath(entry)) for entry in sys.path]
    if here != home:
        for index in reversed(range(real.index(library) if library in real else len(real))):
            if real[index] == here:
                del sys.path[index]


if __name__ == "__main__":
    main()
