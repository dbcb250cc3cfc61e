import micropython_microbit_fs as microbit_fs
import pytest
import uflash
import universal_hex as uhex
from hypothesis import given
from hypothesis import strategies as st

from bitarcade import limits
from bitarcade.bundling import bundle_sources
from bitarcade.errors import BitarcadeError
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.completeness import first_missing
from bitarcade.hexes.hexwriter import flash_image, universal_hex
from bitarcade.hexes.manifest import EXTRACTED
from bitarcade.hexes.runtimes import runtime_hex
from tests.commands import bitarcade, save
from tests.hexes.python_editor import open_edit_and_save

FILES = {"main.py": b"print('hi')\n", "every byte.bin": bytes(range(256)), "é": b"x" * 122}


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
        assert flash_image(FILES, model) == image  # What an emulated board is given.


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


def test_v1s_settings_are_one_record_so_that_no_usb_block_can_split_them(built):
    after = built.partition(b":020000041000EA\n")[2].split()
    assert after[0].startswith(b":1C10C000") and after[1][7:9] in (b"0B", b"0C")


@pytest.mark.parametrize("place", [0.01, 0.1, 0.3, 0.337, 0.35, 0.45, 0.7, 0.9, 0.96, 0.995])
def test_a_hex_with_a_record_missing_or_cut_short_and_ended_is_refused(built, place):
    lines = built.split()
    at = int(len(lines) * place)
    for damaged in (lines[:at] + lines[at + 1 :], lines[:at] + lines[-1:]):
        with pytest.raises(BitarcadeError, match=r"damaged: .*V[12] part is missing"):
            hexfile.parse_images(b"\n".join(damaged), "a.hex")


@pytest.mark.parametrize("model", ["v1", "v2"])
@pytest.mark.parametrize("place", [0.05, 0.5, 0.97, 0.9995])
def test_a_plain_hex_that_was_cut_short_and_ended_is_refused(model, place):
    lines = runtime_hex(model).encode().split()
    with pytest.raises(BitarcadeError, match="part is missing"):
        hexfile.parse_images(b"\n".join(lines[: int(len(lines) * place)] + lines[-1:]), "a.hex")


def test_a_whole_hex_of_other_versions_of_micropython_is_not_refused():
    theirs = uflash.embed_fs_uhex(uflash._RUNTIME, b"print(1)").encode()
    assert list(hexfile.parse_images(theirs, "a.hex")) == ["v1", "v2"]


def test_a_program_with_a_bootloader_and_gaps_between_its_parts_is_whole():
    """Laid out as MakeCode's V1 hexes are."""

    def words(*values):
        return b"".join(value.to_bytes(4, "little") for value in values)

    code = words(0x20004000, 0x18009, 0x18100, 0x20002000, 0x200020C4).ljust(0x200)
    image = {
        0: words(0x7C0, 0x6D1).ljust(0x7C0),
        0x1000: bytes(0x2004) + words(0x51B1E5DB, 0x18000),
        0x18000: code + b"BBC micro:bit",
        0x3C000: bytes(0x3874),
        0x3FC00: bytes(0x20),
        0x10001014: words(0x3C000),
    }
    assert first_missing(image) is None
    for lost in (0x18000, 0x3C000):
        assert first_missing({at: run for at, run in image.items() if at != lost}) == lost
    assert first_missing({at: run for at, run in image.items() if at < 0x3C000})


def test_a_hex_saved_on_windows_is_read_as_the_same_hex(built, tmp_path):
    save(tmp_path, {"a.hex": b"\xef\xbb\xbf" + built.replace(b"\n", b"\r\n")})
    assert hexfile.read_hex(tmp_path / "a.hex") == built


def test_a_hex_for_the_other_board_or_from_makecode_is_named():
    with pytest.raises(BitarcadeError, match="nothing for a micro:bit V2, only for V1"):
        hexfile.parse_image(runtime_hex("v1").encode(), "v2", "a.hex")
    with pytest.raises(BitarcadeError, match="MakeCode"):
        hexfile.parse_image(b":04000000004000209C\n:00000001FF\n", "v1", "a.hex")


@pytest.mark.slow
def test_the_python_editor_opens_our_hex_and_we_open_its(tmp_path):
    ours = universal_hex(FILES, bundle_sources({"main.py": "print(1)  # Mine."}).originals)
    assert open_edit_and_save(tmp_path, ours, {"added.py": "# from the editor\n"}) == FILES
    assert bitarcade("extract", tmp_path / "theirs.hex", "-o", tmp_path / "out").exit_code == 0
    extracted = {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}
    del extracted[EXTRACTED]
    assert extracted == {**FILES, "added.py": b"# from the editor\n"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_hex_is_the_same_however_an_editor_saved_it(built, encoding):
    pasted = built.decode().replace("\n", "\xa0\r\n")
    assert hexfile.normalise(pasted.encode(encoding)) == built


@pytest.mark.parametrize("blank", [b"\0", b"\xff"])
def test_a_record_that_a_bad_drive_blanked_is_not_skipped(built, blank):
    record = next(one for one in built.split() if b"x".hex().encode() * 8 in one)
    damaged = built.replace(record, blank * len(record))
    with pytest.raises(BitarcadeError, match="this hex is damaged"):
        hexfile.parse_images(hexfile.normalise(damaged), "a.hex")
