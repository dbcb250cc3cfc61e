"""Turns the rows that a display scans, one after another, into whole frames."""

from collections.abc import Callable

from bitarcade.board.emulator.clock import MS, NEVER
from bitarcade.board.interface import BLANK

_DARK_AFTER = 40 * MS
"""With no row lit for this long the display is off. Sensing the light pauses it for less."""


class FrameAssembler:
    """A frame counts once every row has been seen twice alike.

    So a scan that mixes two pictures is never shown, and a picture that stays for two scans
    always is. `format_rows` makes a Screen's text out of the rows.
    """

    def __init__(
        self, rows: int, format_rows: Callable[[list[str]], str], show: Callable[[int, str], None]
    ) -> None:
        self._format = format_rows
        self._show = show
        self._rows = [""] * rows
        self._unconfirmed = 0  # Rows still to be seen unchanged.
        self._changed_at = 0
        self._scanned_at = NEVER
        self.ever_complete = False
        """A whole frame has been read, if only a blank one."""

    @property
    def latest_scan(self) -> str:
        """The rows as each was last seen, although they may be of two pictures."""
        return self._format(self._rows) if all(self._rows) else BLANK

    def scanned(self, time: int, row: int, levels: str) -> None:
        if time - self._scanned_at > _DARK_AFTER:
            self.catch_up(time)
        self._scanned_at = time
        if levels != self._rows[row]:
            self._rows[row] = levels
            self._changed_at = time
            self._unconfirmed = len(self._rows)
        elif self._unconfirmed:
            self._unconfirmed -= 1
            if not self._unconfirmed and all(self._rows):
                self.ever_complete = True
                self._show(self._changed_at // MS, self._format(self._rows))

    def catch_up(self, time: int) -> None:
        if time - self._scanned_at > _DARK_AFTER:
            self.go_dark(self._scanned_at)

    def hold(self) -> None:
        """Keep the frame that is showing, although the scanning has stopped."""
        self._scanned_at = NEVER

    def go_dark(self, time: int) -> None:
        self._rows = [""] * len(self._rows)
        self._scanned_at = NEVER
        self._show(time // MS, BLANK)
