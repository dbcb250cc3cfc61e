"""The launcher: show the menu, then play the chosen game.

Holding A+B resets the board, and so comes back here.
"""

from chooser import chosen
from controls import wait

# The game is the last of these. Before it come modules that a V1 has to load first.
for name in chosen[0].split(","):
    game = __import__(name)
if "script" not in chosen:
    game.play()
while True:
    wait(100)  # The game has finished, but holding A+B still has to work.
