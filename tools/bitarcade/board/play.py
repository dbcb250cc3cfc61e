"""Runs a board with scripted inputs, within a budget, and records what the run showed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bitarcade.board.base import Board
from bitarcade.board.devices import Device
from bitarcade.board.events import ProgramError
from bitarcade.board.inputs import Input, schedule
from bitarcade.errors import Problem
from bitarcade.models import Model

# Three quarters of the instructions that each processor can run in a millisecond.
_BUSY_PER_MS: dict[Model, int] = {"v1": 6000, "v2": 24_000}


class Budget(NamedTuple):
    """When a run stops, if no crash stops it first. All is counted in the board's own work."""

    end_ms: float
    """Since power-on, like the times of inputs."""
    step_ms: int = 250
    """How often the run is looked at. It stops only at the end of a step."""
    instructions: float = math.inf
    """For this run alone. A program that never sleeps is slow to emulate."""
    idle_steps: float = math.inf
    """Stop once this many steps in a row were not busy."""
    past_finish: bool = False
    """Go on when the program has ended, since its scrolls and tunes do."""


@dataclass(frozen=True)
class Trace:
    """What one run showed. Frames, sounds and printed text stay on the board, until `drain`."""

    start_ms: int
    end_ms: int
    error: ProgramError | None
    finished: bool
    cut_short: bool
    """Whether it used up the budget's instructions."""
    busy: bool
    """Whether the processor has hardly slept since power-on."""
    heap: list[tuple[float, int]]
    """The time and the free bytes after each step, if they were asked for."""
    silent_ms: float
    """How long the LEDs and the sound had stayed the same when it stopped."""
    silent_instructions: int
    notices: tuple[str, ...]
    missing_devices: tuple[Device, ...]
    warnings: tuple[Problem, ...]


def play(board: Board, inputs: Iterable[Input], budget: Budget, *, heap: bool = False) -> Trace:
    """Go on from where the board is: at power-on, at a snapshot, or after an earlier run."""
    schedule(board, inputs)
    samples, idle_steps = [], 0
    start_ms = changed_ms = board.now_ms
    changed_at = instructions = board.instructions or 0
    limit = instructions + budget.instructions
    while (
        board.now_ms < budget.end_ms
        and instructions <= limit
        and idle_steps < budget.idle_steps
        and not board.error
        and (budget.past_finish or not board.finished)
    ):
        outputs, before = len(board.frames) + len(board.tones), instructions
        board.run(min(budget.step_ms, budget.end_ms - board.now_ms))
        instructions = board.instructions or 0
        busy = is_busy(board, instructions - before, budget.step_ms)
        idle_steps = 0 if busy else idle_steps + 1
        if len(board.frames) + len(board.tones) > outputs:
            changed_ms, changed_at = board.now_ms, instructions
        if heap and not board.error and (free := board.free_heap()) is not None:
            samples.append((board.now_ms, free))
    return Trace(
        start_ms=int(start_ms),
        end_ms=int(board.now_ms),
        error=board.error,
        finished=board.finished,
        cut_short=instructions > limit,
        busy=is_busy(board, instructions, board.now_ms),
        heap=samples,
        silent_ms=board.now_ms - changed_ms,
        silent_instructions=instructions - changed_at,
        notices=tuple(board.notices),
        missing_devices=tuple(board.missing_devices),
        warnings=tuple(board.warnings),
    )


def is_busy(board: Board, instructions: int, ms: float) -> bool:
    return instructions > _BUSY_PER_MS[board.model] * ms
