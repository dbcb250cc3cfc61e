"""MakeCode's radio. The bytes follow the sources that docs/internals/makecode.md names."""

import math
import struct

import pytest

from bitarcade.board.interface import Packet
from bitarcade.errors import BitarcadeError
from bitarcade.testing import Player
from tests.makecode.support import bundle, lines, source

UBIT = 0x75626974


def packet(kind, body, *, time=0, serial=0, size=32):
    """What a MakeCode board puts on the air. `body` is in hex."""
    header = bytes([1, 0, 1, kind]) + struct.pack("<ii", time, serial)
    return (header + bytes.fromhex(body)).ljust(size, b"\0")


def hear(board, *payloads, group=0, ms=100):
    for payload in payloads:
        board.device.deliver(Packet(7, UBIT, group, 0, payload))
    board.run(ms)


def sent_by(start, code):
    board, sent = start(code + "\nprint('sent')", wait=False), []
    board.device.on_packet = sent.append
    board.run_until(lambda: "sent" in lines(board))
    return board, sent


def untimed(sent):
    return [one.payload[:4] + bytes(4) + one.payload[8:] for one in sent]


def test_numbers_are_sent_byte_for_byte_as_makecode_sends_them(start):
    numbers = {
        "7": packet(0, "07000000"),
        "-2": packet(0, "feffffff"),
        "2147483647": packet(0, "ffffff7f"),
        "-2147483648": packet(0, "00000080"),
        "2.5 * 2": packet(0, "05000000"),
        "2147483648": packet(4, "000000000000e041"),
        "1.5": packet(4, "000000000000f83f"),
        "0.1": packet(4, "9a9999999999b93f"),
        "-3.14": packet(4, "1f85eb51b81e09c0"),
        "Infinity": packet(4, "000000000000f07f"),
    }
    _, sent = sent_by(start, "\n".join(f"radio.send_number({number})" for number in numbers))
    assert untimed(sent) == list(numbers.values())
    assert {one[:4] for one in sent} == {(7, UBIT, 0, 0)}


def test_a_fraction_is_sent_as_the_decimal_that_was_meant(start):
    numbers = [0.9, 0.3, 21.7, 99.99, -0.007, 3.14159, 12345.25, 123456.5, 0.25, 3_000_000_001]
    code = f"for n in {numbers}:\n    radio.send_number(n)\nradio.send_number(NaN)"
    _, sent = sent_by(start, code)
    *got, last = (struct.unpack_from("<d", one.payload, 12)[0] for one in sent)
    assert got == numbers
    assert math.isnan(last)


def test_text_is_sent_byte_for_byte_and_cut_between_letters(start):
    calls = {
        "send_string('Hi')": packet(2, "02 4869"),
        "send_string('')": packet(2, "00"),
        "send_string('a' * 25)": packet(2, "13" + "61" * 19),
        "send_string('é' * 12)": packet(2, "0c" + "e9" * 12),
        "send_string('é' + 'ж' * 12)": packet(2, "12 c3a9" + "d0b6" * 8),
        "send_string('a' * 17 + '€')": packet(2, "11" + "61" * 17),
        "send_value('x', -1)": packet(1, "ffffffff 01 78"),
        "send_value('', 1)": packet(1, "01000000 00"),
        "send_value('temperature', 21)": packet(1, "15000000 08 74656d7065726174"),
        "send_value('abcdefgé', 0.5)": packet(5, "000000000000e03f 08 61626364656667e9"),
        "send_value('abcdefg€', 0.5)": packet(5, "000000000000e03f 07 61626364656667"),
    }
    _, sent = sent_by(start, "\n".join(f"radio.{call}" for call in calls))
    assert untimed(sent) == list(calls.values())


def test_what_was_sent_is_reported_in_words(start):
    calls = ["number(-7)", "number(0.1)", "string('é')", "value('ж', 3)", "value('heat', 21.5)"]
    board, _ = sent_by(start, "\n".join(f"radio.send_{call}" for call in calls))
    assert [sent.text for sent in board.device.radio] == ["-7", "0.1", "é", "ж=3", "heat=21.5"]


def test_a_packet_holds_the_time_and_on_request_the_serial_number(start):
    code = source("""
        basic.pause(300)
        print(control.millis(), control.device_serial_number())
        radio.send_number(1)
        radio.set_transmit_serial_number(True)
        radio.send_number(2)
    """)
    board, sent = sent_by(start, code)
    now, serial = map(int, lines(board)[0].split())
    (time, without), (_, with_it) = (struct.unpack_from("<ii", one.payload, 4) for one in sent)
    assert now <= time < now + 30
    assert (without, with_it) == (0, serial)
    assert serial


def test_tuning_wraps_the_group_ignores_other_bad_values_and_outlasts_switching_off(start):
    code = source("""
        radio.set_group(256 + 9)
        radio.set_frequency_band(40)
        radio.set_frequency_band(84)
        radio.set_transmit_power(7)
        radio.set_transmit_power(-1)
        radio.off()
        radio.send_number(1)
        radio.on()
        radio.send_number(2)
    """)
    _, [sent] = sent_by(start, code)
    assert (sent.channel, sent.group, sent.payload[12]) == (40, 9, 2)


LISTENER = """
    def on_number(receivedNumber):
        print("number", receivedNumber)
    radio.on_received_number(on_number)

    def on_string(receivedString):
        print("string", receivedString, len(receivedString))
    radio.on_received_string(on_string)

    def on_value(name, value):
        print("value", name, value)
    radio.on_received_value(on_value)

    radio.set_group(5)
    print("ready")
"""


def test_each_kind_of_packet_reaches_its_handler_and_foreign_ones_reach_none(start):
    board = start(LISTENER)
    heard = {
        packet(0, "feffffff"): "number -2",
        packet(0, "07000000", size=16): "number 7",
        packet(4, "1f85eb51b81e09c0"): "number -3.14",
        packet(4, "000000000000e041"): "number 2147483648",
        packet(4, "000000000000f0ff"): "number -Infinity",
        packet(1, "15000000 04 74656d70"): "value temp 21",
        packet(5, "000000000000e03f 01 78"): "value x 0.5",
        packet(2, "13" + "61" * 19): f"string {'a' * 19} 19",
        packet(2, "00", size=13): "string  0",
        packet(2, "05 636166c3a9"): "string café 4",
        packet(2, "04 636166e9"): "string café 4",
        packet(2, "03 32b043"): "string 2°C 3",
    }
    foreign = [
        b"",
        b"\x01\x00\x01hello from radio.send",
        b"\x01\x00\x02" + packet(0, "07000000")[3:],  # A MakeCode event.
        packet(3, "01 07"),  # A buffer.
        packet(6, "07000000"),
        packet(0, "070000", size=15),
        packet(4, "07000000", size=19),
        packet(1, "07000000", size=16),
        packet(2, "05 4869", size=15),
        packet(2, "ff 4869"),
    ]
    for payload in [*foreign, *heard]:
        hear(board, payload, group=5, ms=40)
    hear(board, packet(0, "01000000"), group=6)
    assert lines(board) == ["ready", *heard.values()]


def test_a_fraction_that_is_received_equals_the_same_one_in_the_program(start):
    numbers = [0.1, 0.9, 0.3, 0.7, 21.7, 99.99, -0.007, 3.14, 3.14159, 12345.25, 1.1, 2.675]
    board = start(f"""
        known = {numbers}
        radio.on_received_number(lambda n: print(known.index_of(n)))
        print("ready")
    """)
    for number in numbers:
        hear(board, packet(4, struct.pack("<d", number).hex()), ms=50)
    board.run(100)
    assert lines(board)[1:] == [str(index) for index in range(len(numbers))]


def test_packets_wait_for_a_handler_that_pauses_and_keep_their_own_properties(start):
    board = start("""
        def on_number(n):
            basic.pause(50)
            print(
                n,
                radio.received_packet(RadioPacketProperty.TIME),
                radio.received_packet(RadioPacketProperty.SERIAL_NUMBER),
                radio.received_packet(RadioPacketProperty.SIGNAL_STRENGTH),
            )
        radio.on_received_number(on_number)
        print(radio.received_packet(RadioPacketProperty.SIGNAL_STRENGTH))
    """)
    hear(board, *(packet(0, f"0{n}", time=100 * n, serial=-n) for n in range(8)), ms=900)
    assert lines(board) == ["0", *(f"{n} {100 * n} {-n} -50" for n in range(8))]


def test_a_handler_may_leave_out_its_values_and_hears_nothing_while_the_radio_is_off(start):
    board = start("""
        def on_value():
            print("heard")
            radio.off()
        radio.on_received_value(on_value)
        print("ready")
    """)
    for _ in range(2):
        hear(board, packet(1, "07000000 01 78"))
    assert lines(board) == ["ready", "heard"]


def test_a_handler_with_too_many_names_is_refused():
    with pytest.raises(BitarcadeError, match=r"line 3: .* gives its handler only one value"):
        bundle("def heard(name, value):\n    pass\nradio.on_received_number(heard)")


TELEPORTING_DUCK = """
    def on_received_string(receivedString):
        if receivedString == "duck":
            basic.show_icon(IconNames.DUCK)
    radio.on_received_string(on_received_string)

    def on_gesture_shake():
        radio.send_string("duck")
        basic.clear_screen()
    input.on_gesture(Gesture.SHAKE, on_gesture_shake)

    radio.set_group(23)
    print("ready")
"""
VOTING = """
    def on_button_pressed_a():
        radio.send_value("vote", choice)
        basic.show_icon(IconNames.YES)
    input.on_button_pressed(Button.A, on_button_pressed_a)

    def on_button_pressed_b():
        global choice
        choice = (choice + 1) % 4
        basic.show_number(choice)
    input.on_button_pressed(Button.B, on_button_pressed_b)

    def on_received_value(name, value):
        global total
        voter = radio.received_packet(RadioPacketProperty.SERIAL_NUMBER)
        if name == "vote" and voters.index_of(voter) < 0:
            voters.append(voter)
            total += value
            serial.write_value("mean", total / len(voters))
            basic.show_number(len(voters))
    radio.on_received_value(on_received_value)

    voters: List[number] = []
    total = 0
    choice = 1
    radio.set_group(4)
    radio.set_transmit_serial_number(True)
    print("ready")
"""


@pytest.fixture(
    params=[("stubs", "stubs"), pytest.param(("v1", "v2"), marks=pytest.mark.slow)], ids="-".join
)
def pair(request):
    """pair(code) starts two boards in range of each other."""
    first = Player(request.param[0])

    def pair(code):
        second = first.partner(request.param[1])
        first.start(bundle(code), seed=1)
        second.start(bundle(code), seed=2)
        return first, second

    yield pair
    first.close()


def test_a_shake_sends_the_duck_to_the_other_board_and_back(pair):
    boards = pair(TELEPORTING_DUCK)
    for sender, receiver in (boards, boards[::-1]):
        sender.gesture("shake")
        receiver.expect("09900 99900 09999 09990 00000", within_ms=800)
        sender.expect("00000 " * 5, within_ms=100)
    assert boards[0].on != "v1" or boards[0].free_heap() > 3000


def test_each_board_has_one_vote(pair):
    first, second = pair(VOTING)
    second.press("B")
    second.press("A", times=2)
    first.press("A")
    first.run(1000)
    assert (lines(first), lines(second)) == (["ready", "mean:2"], ["ready", "mean:1"])
    assert first.on != "v1" or first.free_heap() > 1500
