"""The modules and built-in names that each firmware has, and no others."""

import array
import builtins
import collections
import math
import struct
from collections.abc import Callable
from types import ModuleType
from typing import NoReturn

from ..device import Device
from ..parts import audio, system, system_modules, unmodelled
from ..parts.formatting import ERRNO, Record
from ..parts.image import Image
from ..parts.log import Log
from ..parts.neopixel import neopixel_class
from ..parts.radio import RadioModule
from ..parts.random_module import Random, V2Random
from ..parts.serial import MicroBitUART
from ..parts.speech import Speech
from ..parts.tunes import TUNES

Names = dict[str, object]

_BUILTINS = """
    abs all any bin bool bytearray bytes callable chr classmethod dict dir divmod
    enumerate filter float frozenset getattr globals hasattr hash hex id int isinstance issubclass
    iter len list locals map max min next object oct ord pow range reversed set setattr slice
    sorted staticmethod str sum super tuple type zip Ellipsis ArithmeticError AssertionError
    AttributeError BaseException EOFError Exception GeneratorExit ImportError IndentationError
    IndexError KeyError LookupError MemoryError NameError NotImplementedError
    OSError OverflowError RuntimeError StopIteration SyntaxError SystemExit TypeError UnicodeError
    ValueError ZeroDivisionError
"""
_V2_BUILTINS = "complex delattr memoryview property StopAsyncIteration"
_MATH = """
    e pi sqrt pow exp log cos sin tan acos asin atan atan2 ceil copysign fabs floor fmod frexp ldexp
    modf isfinite isinf isnan trunc radians degrees
"""
_TUNES: Names = {name: tuple(notes.split()) for name, notes in TUNES.items()}
_ALIASES = {"utime": "time", "ustruct": "struct", "ucollections": "collections"}
_V2_ALIASES = {"urandom": "random", "usys": "sys", "uarray": "array", "uerrno": "errno"}


def python_builtins(v1: bool) -> Names:
    """The built-in names that CPython's own will do for."""
    return _some(builtins, _BUILTINS if v1 else _BUILTINS + _V2_BUILTINS)


class FirmwareModules:
    """One boot's built-in modules, each made when it is first imported."""

    def __init__(self, device: Device, **extra: Callable[[], Names]) -> None:
        self._device, context = device, device.context
        self._v1 = v1 = device.firmware.model == "v1"
        self._aliases = _ALIASES if v1 else _ALIASES | _V2_ALIASES
        micropython = system_modules.MicroPython if v1 else system_modules.V2MicroPython
        self._made: dict[str, ModuleType] = {}
        self._makers: dict[str, Callable[[], Names]] = {
            "antigravity": dict,
            "array": lambda: _some(array, "array"),
            "audio": self._audio,
            "collections": self._collections,
            "gc": lambda: _public(system_modules.Gc(context)),
            "love": lambda: {"badaboom": lambda: context.unmodelled("love")},
            "machine": lambda: _public(
                system_modules.MachineModule(context, device.unique_id, device.functions)
            ),
            "math": lambda: _some(math, _MATH),
            "microbit": self._microbit,
            "micropython": lambda: _public(micropython(context, device.serial)),
            "music": lambda: _public(device.music) | _TUNES,
            "neopixel": self._neopixel,
            "os": lambda: _public(device.os),
            "radio": self._radio,
            "random": lambda: _public((Random if v1 else V2Random)(context, device.entropy)),
            "speech": lambda: _public(Speech(context, device.connector)),
            "struct": lambda: _some(struct, "calcsize pack pack_into unpack unpack_from"),
            "this": lambda: {"authors": lambda: "The MicroPython and micro:bit communities.\n"},
            "time": lambda: _public(system.Time(context)),
            **extra,
        }
        if not v1:
            self._makers["errno"] = lambda: {**ERRNO, "errorcode": {n: e for e, n in ERRNO.items()}}
            self._makers["log"] = lambda: _public(Log(context, device.log_flash, device.serial))
            self._makers["power"] = lambda: _public(
                system_modules.PowerModule(
                    context, device.background, list(device.buttons.values())
                )
            )

    def is_alias(self, name: str) -> bool:
        """Whether this is V2's short name for a module whose own begins with a u."""
        return not self._v1 and f"u{name}" in self._aliases

    def get(self, name: str) -> ModuleType | None:
        name = self._aliases.get(name, name)
        if name not in self._made and name in self._makers:
            self._made[name] = ModuleType(name)
            vars(self._made[name]).update(self._makers[name]())
        return self._made.get(name)

    def _microbit(self) -> Names:
        device, context = self._device, self._device.context
        names: Names = {
            "Image": Image,
            "display": device.display,
            "button_a": device.buttons["A"],
            "button_b": device.buttons["B"],
            "accelerometer": device.accelerometer,
            "compass": device.compass,
            "audio": self.get("audio"),
            "i2c": unmodelled.MicroBitI2C(context),
            "spi": unmodelled.MicroBitSPI(context),
            "uart": MicroBitUART(context, device.serial),
            **_public(device.functions),
            **device.pins,
        }
        if not self._v1:
            names["Sound"], names["SoundEvent"] = audio.Sound, audio.SoundEvent
            names["microphone"] = device.microphone
            names["speaker"] = unmodelled.MicroBitSpeaker(context, device.music)
        return names

    def _audio(self) -> Names:
        classes = "AudioFrame" if self._v1 else "AudioFrame SoundEffect"
        player = audio.Audio(self._device.context, self._device.connector)
        return _public(player) | _some(audio, classes)

    def _collections(self) -> Names:
        def namedtuple(name: str, fields: str | list[str], /) -> type:
            if self._v1 and isinstance(fields, str):
                raise TypeError("object 'str' is not a tuple or list")
            return collections.namedtuple(name, fields)

        return {"namedtuple": namedtuple, "OrderedDict": collections.OrderedDict}

    def _neopixel(self) -> Names:
        names: Names = {"NeoPixel": neopixel_class(self._v1, self._device.firmware.heap)}
        if isinstance(self._device.functions, system.V2MicrobitFunctions):
            names["ws2812_write"] = self._device.functions.ws2812_write
        return names

    def _radio(self) -> Names:
        self._device.radio = RadioModule(self._device.context)
        return _public(self._device.radio)


def sys_names(device: Device, modules: dict[str, ModuleType]) -> Names:
    """All of `sys` but `print_exception`, which needs the running program."""

    def exit(*status: object) -> NoReturn:
        raise SystemExit(*status)

    firmware = device.firmware
    names: Names = {
        "version": "3.4.0",
        "version_info": (3, 4, 0),
        "implementation": Record(name="micropython", version=firmware.python_version),
        "platform": "microbit",
        "byteorder": "little",
        "exit": exit,
    }
    if firmware.model == "v2":
        names |= {"argv": [], "path": [""], "maxsize": 2**31 - 1, "modules": modules}
    return names


def _public(part: object) -> Names:
    return {name: getattr(part, name) for name in dir(part) if not name.startswith("_")}


def _some(module: ModuleType, names: str) -> Names:
    return {name: getattr(module, name) for name in names.split()}
