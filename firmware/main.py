"""The launcher: show the menu, then play the chosen game.

Holding A+B resets the board, and so comes back here. A V1 keeps this file's parse tree for as
long as it runs, so all that can be done in the chooser is done there.
"""

from chooser import forget, modules, start
from controls import wait

forget()

# The game is the last of these. Before it come modules that a V1 has to load first.
# `int` does nothing, so it stands in for a function that a module does not have.
for name in modules:
    game = __import__(name)
    getattr(game, "__load__", int)()  # The build may put its imports in a function, to fit a V1.
getattr(game, start, int)()
while True:
    wait(100)  # The game has finished, but holding A+B still has to work.
