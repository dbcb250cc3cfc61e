"""A game in a menu does not pay for the programs beside it."""

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.models import HEAP_FLOOR
from bitarcade.program.from_hex import stored_program
from tests.commands import bitarcade

NEIGHBOURS = {
    "works out names": "from sprite import Sprite\nprint(eval('Sprite(1, 2).y'))",
    "imports everything": "from vector import *\nprint(clamp(7, 0, 2))",
}
# It changes a setting of a module that the launcher has loaded, and names a parameter there.
GAME = """import controls
import edges
from controls import wait
from sprite import Sprite

controls.MOST_PRESSES = 0
ball = Sprite(9, 9)
edges.stop(ball)
print(ball.x, wait(ms=500), wait(ms=500))
edges.stop(None)
"""


def menu_with(tmp_path, game, neighbour):
    (tmp_path / "other.py").write_text(NEIGHBOURS[neighbour], encoding="utf-8")
    return bundle_targets([game, tmp_path / "other.py"])


@pytest.mark.slow
@pytest.mark.boards("v1")
@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_a_large_game_starts_beside_a_program_that_cannot_be_minified(board, tmp_path, neighbour):
    bitarcade("new", str(tmp_path / "mine"), "--from", "pong")
    bundle = menu_with(tmp_path, tmp_path / "mine", neighbour)
    assert bundle.get("_sprite.py")
    board.start(bundle)
    board.press("B")
    board.run(2500)
    assert len(board.screen.lit()) >= 4 and board.free_heap() >= HEAP_FLOOR
    board.start(bundle)
    board.press("A")
    board.press("B")
    board.run_until(lambda: board.printed == "2\n")
    theirs = {file.name for file in stored_program(bundle.stored()).own_code}
    assert theirs == {"mine.py", "other.py"}


@pytest.mark.boards("v1")
def test_a_private_copy_behaves_and_fails_as_the_library_does(board, tmp_path, monkeypatch):
    def short_until_isolated(bundle):
        return [0 if bundle.get("_edges.py") or bundle.get("_sprite.py") else 1000, 0]

    monkeypatch.setattr("bitarcade.bundling.isolation._shortfalls", short_until_isolated)
    (tmp_path / "game.py").write_text(GAME, encoding="utf-8")
    bundle = menu_with(tmp_path, tmp_path / "game.py", "works out names")
    assert bundle.get("_edges.py")
    board.start(bundle)
    board.press("B")
    with pytest.raises(AssertionError, match="line 10: AttributeError"):
        board.press("A", times=12)
        board.run(3000)
    assert board.printed.startswith("4 0 0")
    assert board.device.error.stack[-1].file == "lib/edges.py"


def test_a_menu_with_room_to_spare_shares_one_library(tmp_path):
    bundle = menu_with(tmp_path, "apple_simple", "imports everything")
    assert not [name for name in bundle.stored() if name.startswith("_")]
