"""Zips, as downloads and pupils make them."""

import json
import unicodedata
from pathlib import Path

import pytest

from bitarcade import limits
from bitarcade.handins.pupils import find
from bitarcade.handins.unpacking import unpacking
from tests.commands import bitarcade, save, zipped
from tests.handins import support

pytestmark = pytest.mark.usefixtures("folder")


def searched(data):
    Path("class.zip").write_bytes(data)
    return support.searched("class.zip")


def test_programs_in_zips_in_zips_keep_the_paths_that_the_teacher_knows():
    ben = zipped({"game/main.py": "1", "more.zip": zipped({"old.py": "1"})})
    programs, reasons = searched(zipped({"ada.py": "1", "in/ben.ZIP": ben, "cai/": ""}))
    assert programs == ["ada.py", "in/ben.ZIP/game", "in/ben.ZIP/more.zip/old.py"]
    assert reasons == {"cai": "this folder is empty."}


def test_no_path_leads_out_of_the_temporary_folder(tmp_path):
    names = ["../../a.py", "x/../../../b.py", "..\\..\\c.py", "C:\\d.py", "/e.py", ".. /f.py"]
    programs, _ = searched(zipped(dict.fromkeys([*names, "nul.py"], "1")))
    assert programs == ["C_/d.py", "_nul.py", "a.py", "c.py", "e.py", "f.py", "x/b.py"]
    assert not list(tmp_path.rglob("*.py"))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Rene\u0301e", "utf-8"), ("João", "cp850"), ("Chloé", "cp437"), ("王小明", "gbk")],
)
def test_accents_survive_from_a_mac_from_windows_and_from_the_web(name, encoding):
    raw = name.encode(encoding)
    data = zipped({"Zoë.py": "1", "_" * len(raw) + "/main.py": "1"}).replace(b"_" * len(raw), raw)
    assert set(searched(data)[0]) == {unicodedata.normalize("NFC", name), "Zoë.py"}


@pytest.mark.parametrize("ending", [".py", ".py.txt", ".hex.txt"])
def test_two_files_of_one_name_are_both_kept(ending):
    data = zipped({f"game{ending}": "1", f"gamE{ending}": "2"}).replace(b"gamE", b"game")
    assert searched(data)[0] == [f"game (2){ending}", f"game{ending}"]


def test_a_damaged_or_locked_file_costs_nobody_else_anything():
    locked = bytearray(zipped({"main.py": "1"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    damaged = bytearray(zipped({"main.py": "1"}))
    damaged[damaged.index(b"PK\x01\x02") + 16] ^= 1
    inside = {"ada.py": "1", "ben.zip": locked, "cai.zip": damaged, "dee.zip": "PK"}
    programs, reasons = searched(zipped(inside))
    assert (programs, len(reasons)) == (["ada.py"], 3)
    assert "password" in reasons["ben.zip/main.py"]
    assert "CRC" in reasons["cai.zip/main.py"]
    assert "cannot be opened" in reasons["dee.zip"]


def deep_zip():
    deep = zipped({"main.py": "1"})
    for _ in range(limits.ZIP_NESTING):
        deep = zipped({"z.zip": deep})
    return deep


JUNK = {
    "5,000 bytes": {"a.txt": "#" * 5001},
    "50 files": {f"{n}/a.png": "" for n in range(51)},
    "20 Python files": {"main.py": "", **{f"{n}/a.py": "" for n in range(20)}},
    "3 zips": {"z.zip": deep_zip()},
    "30 folders": {"a/" * 31 + "a.py": ""},
}


@pytest.mark.parametrize("own_zip", [False, True])
@pytest.mark.parametrize("limit", JUNK)
def test_a_pupil_past_a_limit_costs_nobody_else_anything(monkeypatch, limit, own_zip):
    for name, value in ("PUPIL_BYTES", 5000), ("PUPIL_ENTRIES", 50), ("FILES", 20):
        monkeypatch.setattr(limits, name, value)
    junk = JUNK[limit]
    files = {f"ada/{name}": junk[name] for name in junk}
    files = {"ada.zip": zipped(junk)} if own_zip else files
    save(Path(), {"class.zip": zipped(files | {"ben.zip": zipped({"main.py": "1"})})})
    with unpacking(Path("class.zip")) as unpacker:
        (ada, ben), _ = find(unpacker)
    assert (ada.name, ada.program, bool(ada.incomplete)) == ("ada", None, True)
    assert f"past the limit of {limit}" in ada.note or "5,000 bytes" in ada.note
    assert (ben.name, bool(ben.program), ben.incomplete) == ("ben", True, "")


def test_installed_packages_count_against_nobody(monkeypatch):
    monkeypatch.setattr(limits, "PUPIL_ENTRIES", 50)
    venv = {f".venv/lib/{n}.py": "" for n in range(300)} | {".venv/pyvenv.cfg": ""}
    files = {"ada.zip": zipped(venv | {"main.py": "1"}), "ben.zip": zipped({"main.py": "1"})}
    reasons = {"ada.zip/.venv": "it holds installed packages."}
    assert searched(zipped(files)) == (["ada.zip", "ben.zip"], reasons)


@pytest.mark.slow
def test_check_takes_a_download(tmp_path):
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
def test_check_gives_only_commands_that_can_be_run(tmp_path):
    save(tmp_path, {"class/ada.py": "1 // 0", "class/ben.zip": zipped({"main.py": "1 // 0"})})
    result = bitarcade("check", "class", "--board", "v1", "--json")
    repeats = {v["target"][6:]: v["problems"][0]["repeat"] for v in json.loads(result.stdout)}
    assert repeats["ben.zip"] == []
    assert "ZeroDivisionError" in bitarcade(*repeats["ada.py"][1:]).output
