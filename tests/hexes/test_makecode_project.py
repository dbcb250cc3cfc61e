"""Hexes made up in MakeCode's format. tests/makecode/test_hex_targets.py has its real ones."""

import json
import lzma
import struct

import pytest

from bitarcade import limits
from bitarcade.board import default_back_end
from bitarcade.hexes import hexfile
from bitarcade.hexes.hexwriter import _record
from tests.commands import bitarcade, save

PROGRAM = bytes.fromhex("708E3B92C615A841C49866C975EE5197")
LEFT_OUT = bytes.fromhex("718E3B92C615A841C49866C975EE5197")
PROJECT = {"main.blocks": "<xml/>", "main.ts": 'basic.showString("Zoë 🎮")', "main.py": ""}


def packed(project=PROJECT, compress=True, header='{"name": "🎮🎮"}'):
    header = header if compress else ""
    units = (header + json.dumps(project, ensure_ascii=False)).encode("utf-16-le")
    halves = "".join(chr(unit) for (unit,) in struct.iter_unpack("<H", units))
    text = halves.encode(errors="surrogatepass")
    about = {"compression": "LZMA", "headerSize": len(header) + 2} if compress else {}
    text = lzma.compress(text, lzma.FORMAT_ALONE, preset=0) if compress else text
    lengths = struct.pack("<HI2x", len(json.dumps(about)), len(text))
    return bytes.fromhex("41140E2FB82FA2BB") + lengths + json.dumps(about).encode() + text


def records(kind, data):
    return "".join(_record(kind, data[at : at + 16], at) for at in range(0, len(data), 16))


def hex_of(beside=b"", v1=PROGRAM, v2=PROGRAM):
    text = _record(hexfile.BLOCK_START, b"\x99\x00") + records(hexfile.DATA, v1)
    text += _record(hexfile.BLOCK_START, b"\x99\x03") + records(hexfile.CUSTOM_DATA, v2)
    return text + records(hexfile.OTHER_DATA, beside) + _record(hexfile.END_OF_FILE)


def extract(folder, text, *options):
    save(folder, {"a.hex": text})
    result = bitarcade("extract", folder / "a.hex", "-o", folder / "out", *options)
    return result, {path.name: path.read_text("utf-8") for path in folder.glob("out/*")}


@pytest.mark.parametrize(
    "text",
    [hex_of(packed()), hex_of(packed(compress=False)), hex_of(v2=PROGRAM + packed())],
    ids=["beside", "uncompressed", "in flash"],
)
def test_extract_gives_the_project_without_an_empty_main_py(tmp_path, text):
    _, files = extract(tmp_path, "\ufeff" + text.replace("\n", "\r\n"))
    assert files == {"main.ts": 'basic.showString("Zoë 🎮")', "main.blocks": "<xml/>"}


@pytest.mark.parametrize(
    ("view", "first"), [("pyprj", "main.py"), ("blocksprj", "main.ts"), ("tsprj", "main.ts")]
)
def test_main_py_leads_only_if_it_was_the_view_last_used(tmp_path, view, first):
    project = PROJECT | {"main.py": "basic.show_number(1)"}
    header = f'{{"name":"🎮🎮","editor":"{view}"}}'
    result, files = extract(tmp_path, hex_of(packed(project, header=header)))
    assert files == project
    assert result.stdout.splitlines()[0].endswith(first)
    assert ("main.py may be older" in result.stderr) == (first == "main.ts")


def test_awkward_names_become_plain_files_in_the_one_folder(tmp_path):
    _, files = extract(tmp_path, hex_of(packed({"docs/a.md": "1", "CON": "2", ".x": "3"})))
    assert files == {"docs%2Fa.md": "1", "%43ON": "2", "%2Ex": "3"}


def test_no_name_leads_out_of_the_folder(tmp_path):
    names = ("../a", "a/../../b", str(tmp_path / "c"), "C:a", "..\\a", "..")
    _, files = extract(tmp_path, hex_of(packed({name: name for name in names})))
    assert sorted(files.values()) == sorted(names)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.hex", "out"]


@pytest.mark.parametrize(
    ("beside", "words"),
    [
        (b"", "does not carry its project"),
        (packed()[:12], "is damaged"),
        (packed()[:-40], "is damaged"),
        (packed().replace(b"\x5d\x00\x00\x04\x00", b"\x5d\xff\xff\xff\xff"), "is damaged"),
        (packed(["main.ts"]), "is damaged"),
        (packed({"main.ts": 5}), "is damaged"),
        (packed({"main.ts": "x" * 10_000}), "unpacks to over 10,000 bytes"),
        (packed(dict.fromkeys(map(str, range(201)), "")), "201 files, and the limit is 200"),
        (packed("<xml/>", header='{"cloudId":"microbit.co.uk"}'), "the BBC's editors of 2016"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_project_is_refused_and_nothing_is_written(tmp_path, monkeypatch, beside, words):
    monkeypatch.setattr(limits, "PROJECT_BYTES", 10_000)
    result, _ = extract(tmp_path, hex_of(beside))
    assert (result.exit_code, words in result.stderr, "a.hex" in result.stderr) == (1, True, True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.hex"]


def test_it_has_no_stored_files(tmp_path):
    result, files = extract(tmp_path, hex_of(packed()), "--stored")
    assert "this MakeCode hex is compiled" in result.stderr
    assert not files


def test_a_program_that_shows_the_word_micropython_is_still_makecode():
    image = hexfile.parse_image(hex_of(v1=PROGRAM + b"MicroPython").encode(), "v1", "a.hex")
    assert hexfile.is_makecode(image)
    assert not hexfile.is_micropython(image)


@pytest.mark.parametrize(("lacks", "has"), [("v1", "v2"), ("v2", "v1")])
def test_a_board_that_makecode_left_out_is_named_and_is_not_the_default(tmp_path, lacks, has):
    path = save(tmp_path, {"a.hex": hex_of(**{lacks: LEFT_OUT})}) / "a.hex"
    assert default_back_end(path) == has
    said = bitarcade("run", path, "--for", 10, "--on", lacks).stderr
    assert f"nothing for a micro:bit {lacks.upper()}, only for {has.upper()}" in said
    assert "download it again from MakeCode" in said
