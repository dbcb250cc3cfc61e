import json
import shutil
import subprocess
from pathlib import Path

import micropython_microbit_fs as microbit_fs
import pytest
import universal_hex as uhex
from hypothesis import given
from hypothesis import strategies as st

from bitarcade import limits
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_hex
from tests import outside
from tests.commands import bitarcade, save

FILES = {"main.py": b"print('hi')\n", "every byte.bin": bytes(range(256)), "é": b"x" * 122}
EDITOR = Path(__file__).with_name("editor")


@pytest.fixture(scope="module")
def built():
    return universal_hex(FILES)


def test_the_hex_is_what_the_two_libraries_would_have_made(built):
    parts = uhex.separate_uhex(built.decode())
    assert uhex.create_uhex(parts).encode() == built
    assert [part.board_id for part in parts] == [uhex.BoardId.V1, uhex.BoardId.V2]
    files = [microbit_fs.File(name, data) for name, data in FILES.items()]
    for model, image in hexfile.parse_images(built, "built").items():
        theirs = microbit_fs.add_files(runtime_hex(model), files)
        assert hexfile.parse_images(theirs.encode(), "theirs") == {model: image}


def test_sections_are_whole_blocks_with_ascending_addresses_and_lf_line_ends(built):
    assert b"\r" not in built
    assert (len(built) - len(b":00000001FF\n")) % 512 == 0
    for part in uhex.separate_uhex(built.decode()):
        page, addresses = "", []
        for line in part.hex.split():
            if line[7:9] == "04":
                page = line[9:13]
            elif line[7:9] == "00":
                addresses.append(page + line[3:7])
        assert addresses == sorted(addresses)


@given(st.integers(1, 120), st.integers(0, 2000))
def test_chunks_are_counted_as_they_are_laid_out(name_length, size):
    name = "n" * name_length
    area, _ = storage.storage_image({name: b"x" * size}, "v2").values()
    assert len(area) == 128 * storage.chunks(name, size)


def test_the_largest_file_fits_and_one_byte_more_does_not():
    storage.check_fits({"main.py": bytes(20_150)})
    with pytest.raises(BitarcadeError, match=r"needs 161 chunks[\s\S]*main.py \(161\)"):
        storage.check_fits({"main.py": bytes(20_151)})


@pytest.mark.boards("v1", "v2")
def test_the_firmware_reads_back_an_empty_file_and_a_full_chunk(board):
    main = "print([len(open(name, 'rb').read()) for name in 'ef'])"
    board.start({"main.py": main, "e": b"", "f": bytes(123)})
    assert board.printed == "[0, 123]\n"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2].rpartition(b"\n")[0], "its end is missing"),
        (lambda data: data.replace(b"400020918C", b"400020918D"), "line 3: .*checksum"),
        (lambda data: data[:1000], "cut short"),
        (lambda data: b"", "not a hex file"),
        (lambda data: b"<html>", "not a hex file"),
        (lambda data: b":00000001FF\n", "no program"),
        (lambda data: bytes(limits.HEX_BYTES + 1), "too large"),
        (lambda data: data.replace(b"9900C0DEBB", b"9903C0DEB8", 1)[:-12] + b"x", "cut short"),
    ],
)
def test_a_damaged_hex_is_refused(built, tmp_path, damage, message):
    save(tmp_path, {"a.hex": damage(built)})
    with pytest.raises(BitarcadeError, match=message):
        hexfile.read_hex(tmp_path / "a.hex")


def test_a_hex_saved_on_windows_is_read_as_the_same_hex(built, tmp_path):
    save(tmp_path, {"a.hex": b"\xef\xbb\xbf" + built.replace(b"\n", b"\r\n")})
    assert hexfile.read_hex(tmp_path / "a.hex") == built


def test_a_hex_for_the_other_board_or_from_makecode_is_named():
    with pytest.raises(BitarcadeError, match="nothing for a micro:bit V2, only for V1"):
        hexfile.parse_image(runtime_hex("v1").encode(), "v2", "a.hex")
    with pytest.raises(BitarcadeError, match="MakeCode"):
        hexfile.parse_image(b":04000000004000209C\n:00000001FF\n", "v1", "a.hex")


def editor(*arguments):
    """Call the official Python Editor's own library."""
    node = shutil.which("node")
    if not node or not (EDITOR / "node_modules").is_dir():
        outside.missing("the Python Editor's library is not installed (npm ci in its folder)")
    command = [node, EDITOR / "editor.cjs", *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def test_the_python_editor_opens_our_hex_and_we_open_its(built, tmp_path):
    save(tmp_path, {"ours.hex": built, "v1.hex": runtime_hex("v1"), "v2.hex": runtime_hex("v2")})
    opened = json.loads(editor(tmp_path))
    assert {name: bytes(data) for name, data in opened.items()} == FILES
    assert bitarcade("extract", tmp_path / "theirs.hex", "-o", tmp_path / "out").exit_code == 0
    extracted = {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}
    assert extracted == {**FILES, "added.py": b"# from the editor\n"}
