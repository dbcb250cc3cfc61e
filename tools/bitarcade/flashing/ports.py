"""Finds the serial ports of micro:bits, and opens one."""

import errno
import os
import re
import sys
from typing import NamedTuple

import serial
from serial.tools import list_ports

from bitarcade.errors import BitarcadeError
from bitarcade.flashing.drives import REVISIONS
from bitarcade.flashing.windows import ERROR_ACCESS_DENIED

PORTS_VARIABLE = "BITARCADE_PORTS"
DAPLINK_USB_ID = (0x0D28, 0x0204)
BAUD = 115200
READ_SECONDS = 0.1
"""How long one read of an open port waits."""
_WRITE_SECONDS = 5
# On Windows pyserial gives no errno, only text: FileNotFoundError(2, 'Words.', None, 2).
_WINDOWS_ERROR = re.compile(r"""Error\((\d+), ['"](.*?)(?:['"], None, (\d+)\))?$""")


class NoAnswer(BitarcadeError):
    """The board's MicroPython was never reached, so nothing is known about its files."""


class PortUnavailable(NoAnswer):
    """The port is missing, or would not open. That often passes, just after plugging in."""


class Port(NamedTuple):
    address: str
    """A device name or a pyserial URL."""
    unique_id: str | None = None


def find_ports() -> list[Port]:
    listed = os.environ.get(PORTS_VARIABLE)
    if listed is not None:
        entries = (entry.partition("=") for entry in listed.split(","))
        return [
            Port(address, key.strip().lower() or None) for key, _, address in entries if address
        ]
    ports = (
        Port(port.device, (port.serial_number or "").lower() or None)
        for port in sorted(list_ports.comports())
        if (port.vid, port.pid) == DAPLINK_USB_ID
    )
    return [port for port in ports if not port.unique_id or port.unique_id[:4] in REVISIONS]


def open_port(address: str) -> serial.Serial:
    try:
        return serial.serial_for_url(
            address, BAUD, timeout=READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise _explain(address, error) from error


def _explain(address: str, error: Exception) -> PortUnavailable:
    number = getattr(error, "errno", None)
    reason = os.strerror(number) if number else str(error).rpartition(": ")[2]
    if quoted := _WINDOWS_ERROR.search(str(error)):
        number, reason = int(quoted[1]), quoted[2]
        if number == errno.EACCES:  # 'Access is denied' means in use; the rest are device faults.
            denied = int(quoted[3] or ERROR_ACCESS_DENIED) == ERROR_ACCESS_DENIED
            number = errno.EBUSY if denied else errno.EIO
    if number in (errno.EBUSY, errno.EAGAIN):
        return PortUnavailable(
            f"the port {address} is busy: another program has it open.",
            "Close Mu, Thonny, any serial terminal and any editor's browser tab, then try again.",
        )
    if number in (errno.EACCES, errno.EPERM):
        return PortUnavailable(
            f"you have no permission to use the port {address}.",
            "Run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log in again."
            if sys.platform == "linux"
            else "Ask whoever looks after this computer to allow USB serial ports.",
        )
    if number == errno.ENOENT:
        reason = "there is no such port"
    return PortUnavailable(
        f"could not open the port {address}: {reason.rstrip('.')}.",
        "Check its name, or plug the board in again. `bitarcade doctor` lists the ports.",
    )
