import pytest

from bitarcade.board import Packet
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.peripherals import radio as r
from tests.board.emulator.rig import read, write

PACKET = Packet(channel=7, address=0x7562_6974, group=3, data_rate=0, payload=b"hi")


@pytest.fixture
def sent():
    return []


@pytest.fixture
def radio(rig, sent):
    radio = r.Radio(rig.slot, lambda ms, packet: sent.append(packet))
    write(radio, (r.FREQUENCY, 7), (r.BASE0, PACKET.address), (r.PREFIX0, 3))
    write(radio, (r.PACKETPTR, RAM), (r.PCNF1, 8))
    return radio


def switch(rig, radio, task):
    write(radio, (r.TASKS_DISABLE, 1), (task, 1))
    rig.wait(130)
    write(radio, (r.TASKS_START, 1))


def heard(rig, radio):
    payloads = []
    while True:
        write(radio, (r.EVENTS_END, 0), (r.TASKS_START, 1))
        rig.wait(1000)
        if not read(radio, r.EVENTS_END):
            return payloads
        if read(radio, r.CRCSTATUS):
            payloads.append(rig.memory.read(RAM + 1, rig.memory.ram[0]))


def test_a_packet_leaves_after_its_air_time(rig, radio, sent):
    rig.memory.write(RAM, b"\x02hi")
    switch(rig, radio, r.TASKS_TXEN)
    rig.wait(87)
    assert sent == []
    rig.wait(1)
    assert sent == [PACKET]


def test_packets_that_arrive_together_while_it_sends_are_all_heard(rig, radio):
    switch(rig, radio, r.TASKS_TXEN)
    for payload in (b"a", b"b", b"c"):
        radio.hear(PACKET._replace(payload=payload))
    switch(rig, radio, r.TASKS_RXEN)
    assert heard(rig, radio) == [b"a", b"b", b"c"]


@pytest.mark.parametrize(
    "change",
    [{"channel": 8}, {"group": 0}, {"address": 1}, {"data_rate": 1}, {"payload": bytes(9)}],
)
def test_a_packet_for_another_radio_is_not_heard(rig, radio, change):
    switch(rig, radio, r.TASKS_RXEN)
    radio.hear(PACKET._replace(**change))
    radio.hear(PACKET)
    assert heard(rig, radio) == [b"hi"]


def test_a_radio_that_was_off_missed_the_packet(rig, radio):
    radio.hear(PACKET)
    switch(rig, radio, r.TASKS_RXEN)
    assert heard(rig, radio) == []
