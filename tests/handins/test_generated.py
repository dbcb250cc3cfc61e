"""Whatever the download, each file is accounted for once, and under nobody else's name."""

import random
import re
from pathlib import Path

import pytest

from bitarcade.handins.class_list import ClassList
from bitarcade.handins.pupils import find
from bitarcade.handins.unpacking import unpacking
from tests.commands import save, zipped

NAMES = ["Ada King", "Ben de la Cruz", "王小明", "Zoë O'Neill", "Cai Wu", "Ada Kingsley"]
LAYOUTS = {
    "teams": "Submitted files/{name}/Apples/Version 1/{file}",
    "moodle": "{name}_{pupil}_assignsubmission_file/{file}",
    "flat moodle": "{name}_{pupil}_assignsubmission_file_{file}",
    "canvas": "{squashed}_{pupil}_{number}_{file}",
    "folders": "{name}/{file}",
    "sets": "8{set}/{name}/{file}",
    "name first": "{name} - {file}",
    "name last": "{stem} - {name}{suffix}",
    "no names": "{stem}({number}){suffix}",
}
EXTRAS = ["helper.py", "scores.py", "second.py", "photo.png", "notes.docx"]


def generate(seed):
    """Each file's path and text, whose it is, and who is in the class."""
    rng = random.Random(seed)
    layout = list(LAYOUTS)[seed % len(LAYOUTS)]
    wrapper = rng.choice(["", "Week 3 - Apple Task/", "a/b/"])
    names = rng.sample(NAMES, rng.randint(4, len(NAMES)))
    files, whose = {}, {}
    for pupil, name in enumerate(names[1:]):
        for file in map(Path, ["main.py", *rng.sample(EXTRAS, rng.randint(0, 3))]):
            fields = {"name": name, "pupil": pupil, "number": len(files), "set": "AB"[pupil % 2]}
            fields |= {"file": file, "stem": file.stem, "suffix": file.suffix}
            path = wrapper + LAYOUTS[layout].format(squashed=squashed(name), **fields)
            files[path] = "import helper, scores\n" if file.stem == "main" else "x = 1\n"
            whose[path] = name
    return layout, files, whose, names


def squashed(name):
    return re.sub(r"\W", "", name).lower()


@pytest.mark.parametrize("seed", range(45))
def test_every_file_is_accounted_for_and_no_pupil_gets_anothers(tmp_path, seed):
    layout, files, whose, names = generate(seed)
    top = tmp_path / ("class.zip" if seed % 2 else "class")
    save(tmp_path, {top.name: zipped(files)}) if seed % 2 else save(top, files)
    for pupils in None, ClassList(names):
        with unpacking(top) as unpacker:
            hand_ins, skipped = find(unpacker, pupils)
            seen = [str(file) for file in skipped]
            assert not [path for path in seen if path.endswith(".py")]
            for one in (one for one in hand_ins if one.program):
                entry = f"{one.file}/main.py" if one.program.is_dir() else one.file
                seen += [entry, *map(str, one.uses)]
                folder = one.program if one.program.is_dir() else one.program.parent
                reachable = [Path(unpacker.shown(str(path))) for path in folder.iterdir()]
                owners = {whose[path.relative_to(top).as_posix()] for path in reachable}
                assert owners == {whose[entry]}
                assert squashed(one.pupil) in ("", squashed(whose[entry]))
                if layout != "no names" and (pupils or layout in list(LAYOUTS)[:4]):
                    assert one.pupil
        assert sorted(seen) == sorted(files)
        assert len({one.name for one in hand_ins}) == len(hand_ins)
        if pupils:
            assert {one.pupil for one in hand_ins} - {""} == set(names)
