"""Looks for the fewest and earliest inputs that still cause a crash, within a budget."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bitarcade.board.inputs import PRESS_MS, TILT, Input
from bitarcade.checking.playing.moves import Play

_LAST_MOMENTS_MS = (400, 1500, 5000)


class Search:
    """`crashes` runs a play, and gives the time at which the same crash came, if it did.

    No play is tried that could take the total past `budget_ms`. Each may go on for `slack_ms`
    after the crash is due, since a loop may be at another point of its sleep.
    """

    def __init__(
        self, crashes: Callable[[Play], int | None], start_ms: int, budget_ms: int, slack_ms: int
    ) -> None:
        self._crashes, self._start_ms = crashes, start_ms
        self._left_ms, self._slack_ms = budget_ms, slack_ms
        self._survived: dict[tuple[Input, ...], int] = {}

    def shortest(self, crash: Play) -> Play:
        """`crash` ends as the crash is seen. So does the play that this gives."""
        self._best = _before(crash.inputs, crash.end_ms)
        # Cheapest first: most crashes come of the last thing done, or of nothing at all.
        endings = [self._ending(self._best, crash.end_ms - ms) for ms in _LAST_MOMENTS_MS]
        guesses = [*endings[:2], Play([], crash.end_ms), endings[2], self._closed_up(self._best)]
        any(self._try(guess) for guess in guesses)
        before = None
        while before != self._best:
            before = self._best
            self._drop_controls()
            self._drop_runs()
            self._try(self._closed_up(self._best))
            self._shorten_holds()
            self._use_one_button()
        return self._best

    def _drop_controls(self) -> None:
        for control in dict.fromkeys(map(_control, self._best.inputs)):
            self._try_either_way(self._keeping(lambda one: _control(one) != control))  # noqa: B023

    def _drop_runs(self) -> None:
        """Halves, then quarters, and so on down to single inputs."""
        size = len(self._best.inputs)
        while size > 1:
            size, first = (size + 1) // 2, 0
            while first < len(inputs := self._best.inputs):
                fewer = Play(inputs[:first] + inputs[first + size :], self._best.end_ms)
                first += 0 if self._try_either_way(fewer) else size

    def _shorten_holds(self) -> None:
        for held in [one for one in self._best.inputs if one.held_ms > PRESS_MS]:
            tap = replace(held, held_ms=PRESS_MS)
            inputs = [tap if one == held else one for one in self._best.inputs]
            self._try(Play(inputs, self._best.end_ms))
        plain = [replace(one, held_ms=max(one.held_ms, PRESS_MS)) for one in self._best.inputs]
        self._try(Play(plain, self._best.end_ms))

    def _use_one_button(self) -> None:
        for both in [one for one in self._best.inputs if one.what == "AB"]:
            for button in "AB":
                inputs = [replace(i, what=button) if i == both else i for i in self._best.inputs]
                self._try(Play(inputs, self._best.end_ms))

    def _try_either_way(self, play: Play) -> bool:
        """Without the gaps that were left is quicker, but a game may need its timing kept."""
        return self._try(self._closed_up(play)) or self._try(play)

    def _try(self, play: Play) -> bool:
        inputs, end_ms = play.inputs, play.end_ms + self._slack_ms
        from_ms = min([self._start_ms, *(one.at_ms for one in inputs)])
        known = inputs == self._best.inputs or end_ms <= self._survived.get(tuple(inputs), 0)
        if known or end_ms - from_ms > self._left_ms:
            return False
        crash_ms = self._crashes(Play(inputs, end_ms))
        self._left_ms -= max((crash_ms or end_ms) - from_ms, 1)
        if crash_ms is None:
            self._survived[tuple(inputs)] = end_ms
            return False
        self._best = _before(inputs, crash_ms)
        return True

    def _keeping(self, wanted: Callable[[Input], bool]) -> Play:
        return Play(list(filter(wanted, self._best.inputs)), self._best.end_ms)

    def _ending(self, play: Play, cut_ms: int) -> Play:
        """What came from `cut_ms` on, moved to the start, with all that was then held or set."""
        if cut_ms <= self._start_ms:
            return play
        lasting: dict[str, Input] = {}
        for one in play.inputs:
            if one.at_ms > cut_ms:
                break
            if one.sensor or one.kind is TILT:
                lasting[one.sensor.name if one.sensor else "tilt"] = replace(one, at_ms=cut_ms)
            elif not one.kind.held and one.over_ms > cut_ms:
                lasting[_control(one)] = replace(one, at_ms=cut_ms)
            elif one.kind.held and (rest_ms := one.at_ms + one.held_ms - cut_ms) > 0:
                lasting[_control(one)] = replace(one, at_ms=cut_ms, held_ms=max(rest_ms, PRESS_MS))
        kept = [*lasting.values(), *(one for one in play.inputs if one.at_ms > cut_ms)]
        early_ms = cut_ms - self._start_ms
        moved = [replace(one, at_ms=one.at_ms - early_ms) for one in kept]
        return Play(moved, play.end_ms - early_ms)

    def _closed_up(self, play: Play) -> Play:
        """With no idle time before or between the inputs."""
        inputs, early_ms, free_ms = [], 0, self._start_ms
        for one in play.inputs:
            early_ms = max(early_ms, one.at_ms - free_ms)
            inputs.append(replace(one, at_ms=one.at_ms - early_ms))
            free_ms = max(free_ms, inputs[-1].over_ms)
        return Play(inputs, play.end_ms - early_ms)


def _before(inputs: Iterable[Input], end_ms: int) -> Play:
    in_order = sorted(inputs, key=lambda one: one.at_ms)
    return Play([one for one in in_order if one.at_ms < end_ms], end_ms)


def _control(one: Input) -> str:
    return one.sensor.name if one.sensor else f"{one.kind.name} {one.what}"
