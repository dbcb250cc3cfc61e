"""State that is polled less often, because it changes constantly or is slow to read."""

import contextlib
import time

from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.running.run import Run, View
from bitarcade.frontends.classroom.running.timeline import Timeline

_DETAIL_SECONDS = 0.1
_METER_SECONDS = 1.0


class PolledState:
    def __init__(self) -> None:
        self._latest: Json = {"where": None, "meters": ()}
        self._due = self._meters_due = 0.0

    def expire(self) -> None:
        self._due = self._meters_due = 0

    def of(self, view: View, timeline: Timeline, run: Run | None) -> Json:
        """`run` is None while the boards are still on their way to this view."""
        now = time.monotonic()
        if not run or now >= self._due:
            self._due = now + _DETAIL_SECONDS
            history, end_ms = timeline.history, timeline.end_ms
            self._latest["time"] = (history.first.ms, view.ms, end_ms, history.slider_end(end_ms))
            self._latest["tables"] = [table.for_page() for table in view.tables]
            if run and run.inspector:
                self._latest["where"] = run.inspector.where()
        if run and now >= self._meters_due:
            with contextlib.suppress(BitarcadeError):  # A file may be half written just now.
                self._latest["meters"] = run.meters()
            self._meters_due = time.monotonic() + _METER_SECONDS
        return self._latest
