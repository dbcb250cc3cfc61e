from bitarcade.board import Packet
from tests.conformance.harness import START_MS, both, same_answers, same_run

UBIT = 0x75626974


def packet(payload, channel=7, address=UBIT, group=0, data_rate=0):
    return Packet(channel, address, group, data_rate, payload)


def test_arguments_and_errors(model):
    same_answers(
        model,
        """
        !import radio
        radio.receive(), radio.receive_bytes(), radio.receive_full()
        radio.RATE_1MBIT, radio.RATE_2MBIT, hasattr(radio, "RATE_250KBIT")
        radio.config(7)
        radio.config(colour=1)
        radio.config(channel=84)
        radio.config(channel=-1)
        radio.config(group=256)
        radio.config(length=0)
        radio.config(length=252)
        radio.config(queue=0)
        radio.config(power=8)
        radio.config(data_rate=3)
        radio.config(group="a")
        radio.config(address=2 ** 32 + 5, data_rate=2)
        radio.send(5)
        radio.send_bytes(5)
        radio.send()
        radio.receive_bytes_into("a")
        radio.off(), radio.send("a")
        radio.receive()
        radio.on(), radio.receive()
        """,
    )


def test_what_is_sent(model):
    code = """
import radio
radio.send("hi é")
radio.send_bytes(bytearray([0, 1]))
radio.send("x" * 40)
radio.config(channel=9, group=3, address=0x12345678, data_rate=radio.RATE_2MBIT, length=5)
radio.send_bytes("abcdefg")
radio.reset()
radio.send("still")
radio.on()
radio.send("")
"""
    sent = []
    for board in both(model, {"main.py": code}):
        with board:
            sent.append([])
            board.on_packet = sent[-1].append
            board.run(START_MS)
    assert sent[0] == sent[1]
    assert sent[1][0] == packet(b"\x01\x00\x01hi \xc3\xa9")
    assert len(sent[1]) == 6


def test_what_is_heard(model):
    text = b"\x01\x00\x01"
    packets = [
        packet(text + b"one"),
        packet(b"other channel", channel=8),
        packet(b"other group", group=1),
        packet(b"other address", address=1),
        packet(b"other rate", data_rate=1),
        packet(b"raw"),
        packet(b"full"),
        packet(b"into"),
        packet(b"L" * 40),
        *(packet(bytes([n])) for n in range(20)),
    ]
    stubs = same_run(
        model,
        """
        import radio
        sleep(500)
        print(radio.receive())
        try:
            radio.receive()
        except ValueError as error:
            print(error)
        print(radio.receive_full()[:2])
        buffer = bytearray(2)
        print(radio.receive_bytes_into(buffer), buffer)
        for n in range(14):
            print(radio.receive_bytes())
        """,
        700,
        [(100 + 10 * n, "deliver", one) for n, one in enumerate(packets)],
    )
    assert stubs.printed.startswith("one\nreceived packet is not a string\n(b'full', ")
