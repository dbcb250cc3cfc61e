from pathlib import Path

import pytest

from bitarcade.bundling.watch import Watcher
from bitarcade.errors import BitarcadeError
from tests.commands import save


def settled(watcher):
    assert watcher.poll() is None  # The save might not have ended.
    return watcher.poll()


@pytest.fixture(params=["game", "game/main.py", "game/main"])
def watcher(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(Path(), {"game/main.py": "print(1)\n"})
    watcher = Watcher([request.param])
    watcher.build()
    return watcher


def test_a_save_gives_one_new_bundle(watcher):
    assert settled(watcher) is None
    save(Path(), {"game/main.py": "print(22)\n"})
    assert b"22" in settled(watcher).get("main.py").stored
    assert settled(watcher) is None


def test_a_new_module_is_watched_too(watcher):
    save(Path(), {"game/main.py": "import rules\n"})
    for text in ("print(1)\n", "print(333)\n"):
        save(Path(), {"game/rules.py": text})
        assert settled(watcher).get("rules.py").source == text


def test_an_editors_swap_file_and_a_backup_are_not_saves(watcher):
    save(Path(), {"game/.main.py.swp": "x"})
    save(Path(), {"game/bitarcade-backups/main.py": "x"})
    assert settled(watcher) is None


def test_a_syntax_error_is_raised_once_and_its_mending_is_a_change(watcher):
    save(Path(), {"game/main.py": "print(1)\nif\n"})
    with pytest.raises(BitarcadeError) as error:
        settled(watcher)
    assert (Path(error.value.file).name, error.value.line) == ("main.py", 2)
    assert settled(watcher) is None
    save(Path(), {"game/main.py": "print(1)\n"})
    assert settled(watcher)


def test_a_file_that_is_deleted_and_put_back_is_picked_up(watcher):
    Path("game/main.py").unlink()
    with pytest.raises(BitarcadeError):
        settled(watcher)
    save(Path(), {"game/main.py": "print(4444)\n"})
    assert settled(watcher)
