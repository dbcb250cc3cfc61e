from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.peripherals import adc, gpio, gpiote, ppi, saadc
from tests.board.emulator.rig import read, write


def test_an_input_follows_a_wire_then_its_own_pull_then_the_boards():
    port = gpio.Gpio(weakly_high=[3])
    assert read(port, gpio.IN) == 8
    write(port, (gpio.PIN_CNF + 12, gpio.PULL_DOWN << 2))
    assert read(port, gpio.IN) == 0
    port.drive(3, True)
    assert read(port, gpio.IN) == 8


def test_outputs_read_back_and_the_ports_are_apart():
    port = gpio.Gpio()
    write(port, (gpio.DIRSET, 3), (gpio.OUTSET, 7), (gpio.OUTCLR, 1), (gpio.PORT1 + gpio.OUT, 9))
    assert [read(port, at) for at in (gpio.OUT, gpio.IN, gpio.PORT1 + gpio.OUT)] == [6, 2, 9]


def test_a_sensed_pin_latches_and_raises_the_port_event(rig):
    port = gpio.Gpio(weakly_high=[3])
    events = gpiote.Gpiote(rig.slot, port)
    write(port, (gpio.PIN_CNF + 12, gpio.SENSE_LOW << 16))
    assert not read(events, gpiote.EVENTS_PORT)
    port.drive(3, False)
    port.drive(3, None)
    assert (read(events, gpiote.EVENTS_PORT), read(port, gpio.LATCH)) == (1, 8)
    write(port, (gpio.LATCH, 8))
    assert read(port, gpio.LATCH) == 0


def test_a_pin_drifting_high_triggers_a_task_through_ppi(rig):
    triggered = []
    links = ppi.Ppi(rig.slot, lambda task, _: triggered.append((task, rig.clock.time // US)))
    events = gpiote.Gpiote(rig.slot, gpio.Gpio(), links.signal, lambda pin: pin * US)
    write(links, (ppi.CH_EEP, events.address + gpiote.EVENTS_IN), (ppi.CH_TEP, 0x4001_A044))
    for switch in (ppi.CHENSET, ppi.CHENCLR):
        write(links, (switch, 1))
        write(events, (gpiote.CONFIG, 36 << 8 | gpiote.MODE_EVENT))
        rig.wait(100)
    assert triggered == [(0x4001_A044, 36)]


def test_the_adc_converts_the_selected_input(rig):
    converter = adc.Adc(rig.slot, lambda channel: 100 * channel)
    write(converter, (adc.CONFIG, 1 << 8 + 4), (adc.TASKS_START, 1))
    assert (read(converter, adc.EVENTS_END), read(converter, adc.RESULT)) == (1, 400)


def test_the_saadc_interleaves_its_channels_and_ends_on_time(rig):
    converter = saadc.Saadc(rig.slot, lambda n: n + 1, lambda: 1000 * US, print)
    write(converter, (saadc.CH_PSELP, 1), (saadc.CH_PSELP + 16, 3), (saadc.RESULT_PTR, RAM))
    write(converter, (saadc.RESULT_MAXCNT, 4), (saadc.TASKS_START, 1))
    rig.wait(1999)
    assert not read(converter, saadc.EVENTS_END)
    rig.wait(1)
    assert read(converter, saadc.EVENTS_END)
    assert rig.memory.read(RAM, 10) == bytes([16, 0, 48, 0, 16, 0, 48, 0, 0, 0])
