"""Gives the verdict on one program and one board."""

from collections.abc import Sequence
from pathlib import Path

from bitarcade.board import sensors
from bitarcade.bundling import bundle_targets
from bitarcade.checking import built, compiled
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import Verdict
from bitarcade.checking.playing import player
from bitarcade.checking.playing.compiling import compile_errors
from bitarcade.checking.reading.reader import read
from bitarcade.checking.reading.type_checker import CheckerError
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.faults import fault_from, os_error_behind
from bitarcade.hexes import storage
from bitarcade.models import Model
from bitarcade.program.targets import Target, is_hex
from bitarcade.program.uses import Uses

_READS = {"read_light_level": "light", "sound_level": "sound", "read_analog": "pin0"}
_BUSES = {"i2c", "spi", "time_pulse_us"}
# A report joins the boards' notes, so this must hold whether or not the program sent anything.
_RADIO = (
    "What it does with other programs' radio messages: it heard none, "
    "since play sends back only its own."
)


def check(
    target: str | Sequence[str | Target],
    model: Model,
    *,
    seed: int = 0,
    play_ms: int = player.PLAY_MS,
) -> Verdict:
    """Read, compile and play a TARGET, a hex, or the menu that several TARGETs make.

    The program runs only inside the emulator.
    """
    targets = [target] if isinstance(target, str) else list(target)
    named = list(map(str, targets))
    verdict = Verdict(" ".join(named), model, targets=named)
    hex_file = Path(named[0]) if len(named) == 1 and is_hex(named[0]) else None
    try:
        bundle = built.bundle_in(hex_file, model) if hex_file else bundle_targets(targets)
    except BitarcadeError as error:
        if os_error_behind(error):
            verdict.fault = fault_from(error).what
        else:
            verdict.add(error.problem)
        return verdict
    if bundle.compiled:
        player.play_games(bundle, verdict, seed, play_ms, hex_file)
        compiled.say_what_is_not_judged(verdict)
        return verdict
    verdict.add(*bundle.warnings)
    verdict.files = list(dict.fromkeys(file.path for file in bundle.files if file.own))
    try:
        verdict.add(*read(bundle.program, model))
    except CheckerError as error:
        verdict.fault = str(error)
        return verdict
    verdict.chunks_used = storage.chunks_used(bundle.stored())
    for crash in compile_errors(bundle, model):
        verdict.add(diagnose(crash, model, bundle))
    player.play_games(bundle, verdict, seed, play_ms, hex_file)
    verdict.add(*_not_exercised(bundle.program.uses, model))
    if verdict.passed and (free := verdict.least_free_heap) is not None and free < player.LOW_HEAP:
        what = f"only {free} bytes of heap were left, so longer play may run out."
        verdict.add(Problem(what, severity="warning", code="low-heap"))
    return verdict


def _not_exercised(uses: Uses, model: Model) -> list[Problem]:
    """What the program uses that play did not give it."""
    cases = {
        _RADIO: uses.radio_receive,
        "What it does with serial input: nothing was typed.": uses.serial_input,
        "Any I2C or SPI device, or timed pulses on a pin.": _BUSES & uses.names,
        "Code that it makes up as it runs, unless play reached it.": {"eval", "exec"} & uses.names,
    }
    moved = {"pin0" if one.pin else one.name for one in sensors.read_by(uses, model)}
    for call, name in _READS.items():  # As when a sensor is given another name.
        text = f"What it does when {call}() changes: play could not tell what to move."
        cases[text] = (
            call in uses.names and name not in moved and model in sensors.SENSORS[name].models
        )
    return [Problem(text, severity="not_judged") for text, used in cases.items() if used]
