"""What differs between the two firmwares: MicroPython 1.1.1 on V1, and 2.1.2 on V2."""

from typing import NamedTuple


class Firmware(NamedTuple):
    """Times are microseconds. A beat is a repeating interrupt, as (period, first time)."""

    model: str
    release: str
    build: str
    python: str
    python_version: tuple[int, int, int]
    chip: str
    mhz: int
    heap: int
    chunks: int
    chunks_per_page: int
    boot_us: int  # From reset until main.py is read.
    compile_us: tuple[int, int]  # For each token of a module, and for each byte.
    write_us: int  # For each byte written to a file.
    call_us: int  # For each call into the firmware, with a share of the Python around it.
    tick: tuple[int, int]  # Moves animations and music on.
    button_beat: tuple[int, int]
    wake_beats: tuple[tuple[int, int], ...]  # All that wake the processor, and so can end a sleep.
    debounce: tuple[int, int, int]  # A button's count: at reset, once down, and once up.
    display_pins: tuple[int, ...]
    pulls: tuple[int, int, int]  # Up, down and none.
    jolts_g: tuple[int, ...]  # The forces that count as gestures.
    ranges_g: tuple[int, ...]  # The accelerometer's.
    field_step_nt: int  # The least change that the compass shows.
    serial_buffer: int  # In bytes.

    @property
    def banner(self) -> str:
        return (
            f"MicroPython {self.python}; micro:bit v{self.release} with {self.chip}\n"
            'Type "help()" for more information.\n>>> '
        )


V1 = Firmware(
    model="v1",
    release="1.1.1",
    build="58405de on 2022-11-10",
    python="v1.9.2-34-gd64154c73 on 2017-09-01",
    python_version=(1, 9, 2),
    chip="nRF51822",
    mhz=16,
    heap=10048,
    chunks=224,
    chunks_per_page=8,
    boot_us=4000,
    compile_us=(900, 50),
    write_us=12,
    call_us=200,
    tick=(6000, 3200),
    button_beat=(6000, 3200),
    wake_beats=((6000, 3200), (6000, 0)),
    debounce=(7, 10, 4),
    display_pins=(3, 4, 6, 7, 9, 10),
    pulls=(3, 1, 0),
    jolts_g=(3, 6, 8),
    ranges_g=(2, 4, 8),
    field_step_nt=100,
    serial_buffer=63,
)

V2 = Firmware(
    model="v2",
    release="2.1.2",
    build="0697c6d on 2023-10-30",
    python="v1.18 on 2023-10-30",
    python_version=(1, 18, 0),
    chip="nRF52833",
    mhz=64,
    heap=64512,
    chunks=160,
    chunks_per_page=32,
    boot_us=158_000,
    compile_us=(155, 8),
    write_us=3,
    call_us=25,
    tick=(6000, 0),
    button_beat=(4000, 0),
    wake_beats=((1000, 200),),
    debounce=(0, 9, 1),
    display_pins=(3, 4, 6, 7, 10),
    pulls=(0, 1, 2),
    jolts_g=(2, 3, 6, 8),
    ranges_g=(2, 4, 8, 16),
    field_step_nt=150,
    serial_buffer=127,
)

FIRMWARES = {"v1": V1, "v2": V2}
