"""A user's file or folder wins over a game of ours, so a new game takes nobody's name."""

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.program.targets import resolve
from tests.commands import run_json, save


@pytest.mark.parametrize("name", ["snake", "pong", "classics"])
@pytest.mark.parametrize("file", ["{}.py", "{}/main.py"])
def test_the_users_own_program_is_the_one_that_runs(folder, name, file):
    save(folder, {file.format(name): "print('mine')\n"})
    assert run_json(name, "--on", "stubs", "--for", 1000)["serial"] == "mine\n"


def test_a_folder_of_hand_ins_is_not_taken_for_our_game(folder):
    save(folder, {"snake/ada.py": "print('mine')\n"})
    with pytest.raises(BitarcadeError) as caught:
        resolve(["snake"])
    assert caught.value.file == "snake"


def test_a_bundle_keeps_our_games_beside_files_and_folders_with_their_names(folder):
    save(folder, {"snake.py": "print('mine')\n", "classics/plan.txt": "Week 1"})
    assert [target.own for target in resolve(["classics"])] == [False] * 4
