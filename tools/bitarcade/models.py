"""The two micro:bit models, and what differs between them. Measured on the pinned firmware."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Model = Literal["v1", "v2"]
MODELS: tuple[Model, ...] = ("v1", "v2")
HEAP_FLOOR = 2048  # A game should leave this many bytes free on a V1.


@dataclass(frozen=True)
class Facts:
    hex_id: int  # Marks this model's section of a Universal Hex.
    revisions: dict[
        str, str
    ]  # What each board was sold as, by the first four digits of its Unique ID.
    flash_bytes: int
    page_bytes: int
    ram_bytes: int
    storage_start: int
    storage_chunks: int
    heap_bytes: int
    nested_calls: int  # How many calls can be under way at once, below main.py.
    module_bytes: int  # About the largest module that compiles in an empty heap.
    ready_ms: int  # From power-on until a game has compiled and can look at its inputs.
    compile_ms_per_byte: float  # At the very most.
    modules: frozenset[str]  # What it can import without a file.


_ON_BOTH = frozenset(
    """__main__ antigravity array audio builtins collections gc love machine math microbit
    micropython music neopixel os radio random speech struct sys this time ucollections
    ustruct utime""".split()
)

FACTS: dict[Model, Facts] = {
    "v1": Facts(
        hex_id=0x9900,
        revisions={"9900": "V1.3", "9901": "V1.5"},
        flash_bytes=0x40000,
        page_bytes=1024,
        ram_bytes=0x4000,
        storage_start=0x38800,
        storage_chunks=224,
        heap_bytes=10_048,
        nested_calls=6,
        module_bytes=2000,
        ready_ms=1500,
        compile_ms_per_byte=0.8,
        modules=_ON_BOTH,
    ),
    "v2": Facts(
        hex_id=0x9903,
        revisions={"9903": "V2", "9904": "V2.00", "9905": "V2.2", "9906": "V2.2"},
        flash_bytes=0x80000,
        page_bytes=4096,
        ram_bytes=0x20000,
        storage_start=0x6D000,
        storage_chunks=160,
        heap_bytes=64_512,
        nested_calls=39,
        module_bytes=15_000,
        ready_ms=600,
        compile_ms_per_byte=0.15,
        modules=_ON_BOTH | {"errno", "log", "power", "uarray", "uerrno", "urandom", "usys"},
    ),
}
BUILT_IN = FACTS["v1"].modules | FACTS["v2"].modules
"""The module names that no file may have."""


def board_names(models: Iterable[Model]) -> str:
    """'V1', or 'V1 and V2'."""
    return " and ".join(model.upper() for model in models)
