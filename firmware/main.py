"""The launcher: show the menu, then play the chosen game.

Holding A+B resets the board, and so comes back here.
"""

from chooser import chosen
from controls import wait

# A V1 can only follow two imports in a row, so a game that builds on another lists that first.
for name in chosen[0].split(","):
    game = __import__(name)
if "script" not in chosen:
    game.play()
while True:
    wait(100)  # The game has finished, but holding A+B still has to work.
