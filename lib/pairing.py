"""Two boards find each other by radio, then move to a channel and an address of their own.

docs/lib/helpers.md describes the packets.
"""

import random
import struct

import radio
from controls import A, B, wait
from microbit import Image, display, running_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LOBBY = 0x62617231  # "bar1": the radio address where boards meet. The 1 is the packets' version.
LOBBY_CHANNEL = 42
CALL_MS = 30  # A board calls out after a random wait of one to three times this.
CALLS = 12  # It repeats itself this often, in case some calls are lost.
MOST_NAMES = 99999999  # A board's name is a random number up to this.
HOST = 1
GUEST = 2


def receive(size: int) -> "Iterator[bytes]":
    """Loop over the packets of `size` bytes that have arrived. Others are thrown away."""
    while True:
        packet = radio.receive_bytes()
        if packet is None:
            return
        if len(packet) == size:
            yield packet


def choose_court(court: int = 0) -> int:
    """Show a letter. Button A changes it and B picks it. Return 0 for court A, up to 25 for Z."""
    key = 0
    while key != B:
        court = (court + (key == A)) % 26
        display.show(chr(65 + court))  # Character 65 is A.
        key = wait(50)
    return court


def pair(court: int) -> int:
    """Wait for another board on this court, 0 to 255. One gets HOST and the other GUEST.

    A sleeping face shows meanwhile. Pressing a button gives up, and returns 0.
    """
    display.show(Image.ASLEEP)
    radio.config(channel=LOBBY_CHANNEL, address=LOBBY, group=court)
    radio.on()  # This also forgets old packets.
    me = random.randint(1, MOST_NAMES) + running_time()  # Not alike, even after the same seed.
    partner = agreed = calls = 0
    while not agreed or calls < CALLS:
        if wait(random.randint(CALL_MS, 3 * CALL_MS)):
            return 0
        calls += 1
        if calls > CALLS:
            partner = 0  # No answer, so try somebody else.
        for call in receive(8):
            caller, wanted = struct.unpack("<II", call)
            if not agreed and (wanted == me or not (wanted or partner)):
                agreed = wanted
                partner = caller
                calls = 0
        # "This is who I am, and who I want." Wanting 0 means that anybody will do.
        radio.send_bytes(struct.pack("<II", me, partner))
    # Both boards work out the same sum, and no other pair is likely to.
    radio.config(channel=2 + (me + partner) % 79, address=me + partner)
    return HOST + (me < partner)
