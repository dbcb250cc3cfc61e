"""Whatever a program does, it gets a neutral value or a message, and the run goes on."""

import pytest

from bitarcade.board import BLANK
from tests.board.emulator.programs import BOOT_MS, finish, on_both, start

SAD_FACE = "99099:99099:00000:09990:90009"

USES = {
    "Speech": "import speech\nspeech.say('a')",
    "audio": "import audio\nf = audio.AudioFrame()\nf[1] = 9\nf[2] = 250\naudio.play([f] * 9)",
    "I2C": "try:\n    i2c.read(0x42, 1)\n    assert False\nexcept OSError:\n    pass",
    "SPI": "spi.init()\nassert spi.read(2) == bytes(2)",
    "serial": "uart.init(9600, tx=pin0, rx=pin1)\nuart.write('lost')\nsleep(20)\nuart.init(115200)",
}


@on_both
@pytest.mark.parametrize("name", USES)
def test_missing_hardware_is_named_and_the_program_goes_on(model, name):
    board = start(model, USES[name] + "\nsleep(30)\nprint('done')")
    assert finish(board) == "done\n"
    (notice,) = board.notices
    assert name in notice
    assert board.notes == []


@on_both
def test_ordinary_hardware_draws_no_notice_and_pwm_is_not_music(model):
    board = start(
        model, "pin0.write_analog(128)\npin1.write_digital(1)\nsleep(100)\nprint(temperature())"
    )
    assert (finish(board), board.notices, board.notes) == ("21\n", [], [])


def test_the_data_log_works():
    board = start("v2", "import log\nlog.set_mirroring(True)\nlog.add(score=7)")
    assert finish(board).endswith(",7\n")


def test_deep_sleep_ends_with_a_button_and_power_off_with_a_restart():
    board = start(
        "v2",
        """
        import power
        print("up")
        power.deep_sleep(wake_on=button_a)
        print("woken")
        sleep(20)
        power.off()
        """,
    )
    board.run(60_000)
    assert board.printed == "up\n"
    board.press("A")
    board.run(60_000)
    assert (board.printed, board.screen, board.error) == ("up\nwoken\n", BLANK, None)
    board.reset()
    board.run(BOOT_MS)
    assert board.printed == "up\nwoken\nup\n"


@on_both
def test_a_panic_shows_the_sad_face_and_gives_its_code(model):
    board = start(model, "panic(20)")
    board.run(60_000)
    assert (board.screen, board.error.type) == (SAD_FACE, "Panic")
    assert "020" in board.error.message
    assert board.pin_changes == []


@on_both
def test_a_wild_pointer_is_put_in_words_and_a_reset_recovers(model):
    board = start(model, "import machine\nprint('up')\nsleep(9)\nmachine.mem32[0x30000000] = 1")
    board.run(60_000)
    assert (
        str(board.error) == "HardFault: the processor wrote to an address where there is no memory"
    )
    board.reset()
    board.run(BOOT_MS)
    assert board.printed == "up\nup\n"


def test_holding_both_buttons_as_a_v2_starts_is_explained():
    board = start("v2", "print('up')")
    board.hold("AB")
    board.run(1800)
    assert board.error.type == "Pairing"
    assert "A and B" in board.error.message


@pytest.mark.slow
@on_both
@pytest.mark.parametrize("seed", range(6))
def test_poking_registers_at_random_never_breaks_the_emulator(model, seed):
    board = start(
        model,
        f"""
        import machine, random
        random.seed({seed + 1})
        print("poking")
        while True:
            area = random.choice((0, 0x100, 0x200, 0x500, 0x540, 0x600))
            peripheral = 0x40000000 + 0x1000 * random.randrange(1, 36)
            address = peripheral + area + 4 * random.randrange(16)
            value = random.choice((0, 1, 1, 7, -1, random.getrandbits(30)))
            machine.mem32[address] = value ^ machine.mem32[address]
        """,
    )
    board.run(1000)
    assert board.printed.startswith("poking")
    board.reset()
    board.drain()
    board.run(BOOT_MS)
    assert "poking" in board.printed
