"""V1 against QEMU's micro:bit, whose peripherals and interrupts share no code with ours."""

import subprocess
import threading

from intelhex import IntelHex

from bitarcade.board.emulator import EmulatedBoard
from bitarcade.bundling import bundle_sources
from bitarcade.hexes.hexfile import parse_image
from bitarcade.hexes.hexwriter import universal_hex
from tests.outside import require

PATIENCE_S = 60
PROMPT = b">>> "

MAIN = """
import gc, math, os, random
from microbit import *
gc.collect()
print("heap", gc.mem_free())

def depth(n):
    try:
        return depth(n + 1)
    except RuntimeError:
        return n
print("depth", depth(0))

random.seed(1)
print([random.randint(0, 99) for _ in range(6)])
print(1 / 3, math.sin(1), 7 ** 40, "{:>6.2f}".format(math.pi))
print(repr(Image.HEART.shift_left(1) * 0.5))

began = running_time()
display.scroll("a", delay=10)
sleep(30)
print("time passes", running_time() - began >= 30)

for n in range(3):
    with open("saved", "w") as file:
        file.write(str(n) * 300)
print(sorted(os.listdir()), os.size("saved"), open("saved").read(5))

blocks = []
try:
    while True:
        blocks.append(bytearray(200))
except MemoryError:
    print("blocks", len(blocks))
blocks.clear()
gc.collect()

import helper
"""
HELPER = "print('importing')\nraise SystemExit\n"


def on_qemu(qemu, image, path):
    """The serial output, up to the REPL's prompt."""
    flash = IntelHex()
    for address, data in image.items():
        flash.puts(address, data)
    flash.write_hex_file(str(path / "v1.hex"))
    command = [qemu, "-M", "microbit", "-device", "loader,file=v1.hex", "-serial", "stdio"]
    command += ["-display", "none", "-monitor", "none"]
    output = b""
    with subprocess.Popen(command, cwd=path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        watchdog = threading.Timer(PATIENCE_S, run.kill)
        watchdog.start()
        try:
            while not output.endswith(PROMPT) and (byte := run.stdout.read(1)):
                output += byte
        finally:
            watchdog.cancel()
            run.kill()
    return output


def test_serial_output_is_byte_for_byte_qemus(tmp_path):
    qemu = require("qemu-system-arm")
    files = bundle_sources({"main.py": MAIN, "helper.py": HELPER}, shrink=False).stored()
    image = parse_image(universal_hex(files), "v1", "check.hex")
    ours = bytearray()
    board = EmulatedBoard("v1", image, None)
    board.on_serial = ours.extend
    while not ours.endswith(PROMPT) and board.now_ms < 5000:
        board.run(20)
    assert "depth 4\n[0, 0, 0, 0, 15, 92]\n" in board.printed
    assert b"importing" in ours
    # A NUL is sent as the UART starts, before it has pins. Only QEMU passes that on.
    assert ours == on_qemu(qemu, image, tmp_path).lstrip(b"\0")
