"""A board's pins, NeoPixels, log, radio and speech, as JSON and in words."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from bitarcade.board import Board, PinOutput, Sent
from bitarcade.board.start import program_on

_LATEST = 5


def as_json(board: Board | None) -> dict[str, Any]:
    """With no board, the same keys with nothing in them."""
    return {
        "pins": [pin_json(one) for one in board.pin_changes] if board else [],
        "neopixels": board.neopixels if board else {},
        "log": board.log if board else [],
        "radio": [_sent_json(one) for one in board.radio] if board else [],
        "spoken": [one._asdict() for one in board.spoken] if board else [],
        "sounds": [one._asdict() for one in board.sounds] if board else [],
    }


def pin_json(output: PinOutput) -> dict[str, Any]:
    return {**output._asdict(), "duty": round(output.duty, 4), "angle": output.angle}


def _sent_json(sent: Sent) -> dict[str, Any]:
    packet = sent.packet
    tuned = {"channel": packet.channel, "group": packet.group}
    return {"ms": sent.ms, "text": sent.text, "bytes": list(packet.payload), **tuned}


def in_words(board: Board) -> Iterator[str]:
    """A line for each output that the program has used."""
    servos = servo_pins(board)
    for name, output in board.pins.items():
        yield f"{name}: {pin_words(output, servos)}"
    for name, colours in board.neopixels.items():
        yield f"NeoPixels on {name}: {' '.join(str(colour) for colour in colours)}"
    rows = [", ".join(f"{heading} {cell}" for heading, cell in row.items()) for row in board.log]
    yield from _latest("Logged", rows)
    yield from _latest("Sent by radio", [sent_words(one) for one in board.radio])
    yield from _latest("Said", [one.text for one in board.spoken])
    yield from _latest("Played", [one.text for one in board.sounds])


def servo_pins(board: Board) -> frozenset[str]:
    """The default period suits a servo too, so a pin is one only if the program sets its period."""
    return frozenset(program_on(board).uses.period_pins)


def pin_words(output: PinOutput, servos: Collection[str]) -> str:
    if output.mode != "pwm":
        return f"digital {output.value}" if output.mode == "digital" else "not driven"
    is_servo = output.pin in servos and output.angle is not None
    servo = f" (a servo at {output.angle}°)" if is_servo else ""
    return f"analogue {output.value}, every {output.period_us / 1000:g} ms{servo}"


def sent_words(sent: Sent) -> str:
    return f"bytes {sent.packet.payload.hex(' ')}" if sent.text is None else sent.text


def _latest(what: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"{what} (the last {_LATEST} of {len(lines)}):" if lines[_LATEST:] else f"{what}:"
        yield from (f"  {line}" for line in lines[-_LATEST:])
