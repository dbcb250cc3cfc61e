"""The launcher: show the menu, then play the chosen game.

Holding A+B resets the board, and so comes back here.
"""

from chooser import chosen, forget
from controls import wait

forget()

# The game is the last of these. Before it come modules that a V1 has to load first.
for name in chosen[0].split(","):
    game = __import__(name)
    if hasattr(game, "__load__"):  # The build put the game's imports in a function, to fit a V1.
        game.__load__()
if "script" not in chosen:
    game.play()
elif hasattr(game, "__rest"):  # The build put the script's top level in a function, to fit a V1.
    game.__rest()
while True:
    wait(100)  # The game has finished, but holding A+B still has to work.
