"""MakeCode layer: one handler for each event. Events queue up while their handler is busy.

Each kind of input has a module, whose task starts when it is imported. Its table holds, for each
event that the program handles, [the handler, how many calls of it are owed].
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generator

LOOK_MS = 20  # How often each of those tasks looks at its input.
LONG_MS = 1000  # A press this long is not a click.
QUEUE = 10  # Events beyond this many waiting are lost.


def handle(entry: "list | None") -> "Generator":
    """The task for one event."""
    if entry and entry[1] <= QUEUE:
        entry[1] += 1
        if entry[1] == 1:
            while entry[1]:
                yield entry[0]()
                entry[1] -= 1
