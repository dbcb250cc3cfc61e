"""Zips, as downloads and pupils make them."""

import json
from pathlib import Path

import pytest

from bitarcade import limits
from bitarcade.errors import BitarcadeError
from bitarcade.handins.search import search
from bitarcade.handins.unpacking import Unpacker
from tests.commands import bitarcade, save, zipped


@pytest.fixture
def unpacker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in/scratch").mkdir(parents=True)
    return Unpacker(tmp_path / "in/scratch")


def searched(unpacker, data):
    Path("class.zip").write_bytes(data)
    found = search(Path("class.zip"), unpacker)

    def shown(path):
        return Path(unpacker.shown(str(path))).relative_to("class.zip").as_posix()

    return sorted(map(shown, found.programs)), {shown(one.path): one.why for one in found.skipped}


def test_programs_in_zips_in_zips_keep_the_paths_that_the_teacher_knows(unpacker):
    ben = zipped({"game/main.py": "1", "more.zip": zipped({"old.py": "1"})})
    programs, reasons = searched(unpacker, zipped({"ada.py": "1", "in/ben.ZIP": ben, "cai/": ""}))
    assert programs == ["ada.py", "in/ben.ZIP/game", "in/ben.ZIP/more.zip/old.py"]
    assert reasons == {"cai": "this folder is empty."}


def test_no_path_leads_out_of_the_temporary_folder(unpacker, tmp_path):
    names = ["../../a.py", "x/../../../b.py", "..\\..\\c.py", "C:\\d.py", "/e.py", ".. /f.py"]
    programs, _ = searched(unpacker, zipped(dict.fromkeys([*names, "nul.py"], "1")))
    assert programs == ["C_/d.py", "_nul.py", "a.py", "c.py", "e.py", "f.py", "x/b.py"]
    assert all(unpacker.scratch / "00000/work" in file.parents for file in tmp_path.rglob("*.py"))


def test_accents_survive_from_a_mac_from_windows_and_from_the_web(unpacker):
    data = zipped({"Zoë.py": "1", "Rene__e.py": "1", "Chlo_.py": "1"})
    data = data.replace(b"Rene__e", "Rene\u0301e".encode()).replace(b"Chlo_", b"Chlo\x82")
    assert searched(unpacker, data)[0] == ["Chloé.py", "Renée.py", "Zoë.py"]


def test_two_files_of_one_name_are_both_kept(unpacker):
    data = zipped({"game.py": "1", "gamE.py": "2"}).replace(b"gamE", b"game")
    assert searched(unpacker, data)[0] == ["game (2).py", "game.py"]


def test_a_damaged_or_locked_file_costs_nobody_else_anything(unpacker):
    locked = bytearray(zipped({"main.py": "1"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    damaged = bytearray(zipped({"main.py": "1"}))
    damaged[damaged.index(b"PK\x01\x02") + 16] ^= 1
    inside = {"ada.py": "1", "ben.zip": locked, "cai.zip": damaged, "dee.zip": "PK"}
    programs, reasons = searched(unpacker, zipped(inside))
    assert (programs, len(reasons)) == (["ada.py"], 3)
    assert "password" in reasons["ben.zip/main.py"]
    assert "CRC" in reasons["cai.zip/main.py"]
    assert "cannot be opened" in reasons["dee.zip"]


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("UNPACKED_BYTES", {"a.py": "#" * 1001}),
        ("ENTRIES", {f"{n}/a.png": "" for n in range(501)}),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_any_is_unpacked(unpacker, monkeypatch, limit, files):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(BitarcadeError, match=r"class\.zip: .* more than 1,000"):
        searched(unpacker, zipped(files))
    assert not any(unpacker.scratch.iterdir())


def test_a_pupils_zip_past_a_limit_is_left_out_alone(unpacker, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5000)
    deep = zipped({"main.py": "1"})
    for _ in range(limits.ZIP_NESTING - 1):
        deep = zipped({"z.zip": deep})
    files = {
        "ada.zip": zipped({"a.py": "#" * 5000}),
        "ben.zip": deep,
        "cai.zip": zipped({"c.py": "1"}),
    }
    programs, reasons = searched(unpacker, zipped(files))
    assert programs == ["cai.zip/c.py"]
    assert "5,000 bytes" in reasons["ada.zip"]
    assert "3 zips deep" in reasons["ben.zip/z.zip/z.zip"]


@pytest.mark.slow
def test_check_takes_a_download(unpacker, tmp_path):
    files = {
        "Ada L_1_assignsubmission_file_main.py": "import tools\nprint(tools.x)",
        "Ada L_1_assignsubmission_file_tools.py": "x = 1",
        "Ben O_2_assignsubmission_file_work.zip": zipped({"main.py": "\n1 // 0"}),
    }
    save(tmp_path, {"class.zip": zipped(files)})
    result = bitarcade("check", "class.zip", "--board", "v1", "--json")
    ada, ben = json.loads(result.stdout.replace("\\\\", "/"))
    assert (ada["target"], ada["passed"]) == (f"class.zip/{next(iter(files))}", True)
    place = ben["problems"][0]["file"], ben["problems"][0]["line"]
    assert place == ("class.zip/Ben O_2_assignsubmission_file_work.zip/main.py", 2)
    assert "bitarcade-" not in result.output


@pytest.mark.slow
def test_check_gives_only_commands_that_can_be_run(unpacker, tmp_path):
    save(tmp_path, {"class/ada.py": "1 // 0", "class/ben.zip": zipped({"main.py": "1 // 0"})})
    result = bitarcade("check", "class", "--board", "v1", "--json")
    repeats = {v["target"][6:]: v["problems"][0]["repeat"] for v in json.loads(result.stdout)}
    assert repeats["ben.zip"] == []
    assert "ZeroDivisionError" in bitarcade(*repeats["ada.py"][1:]).output
