"""Every documented name of lib/, called by position and by keyword, on the board itself.

Each program is small enough for a V1. A failure names its line.
"""

import pytest

pytestmark = pytest.mark.boards("stubs", "v1", "v2")

SUMS = {
    "sprite": """
from sprite import Sprite
from camera import Camera
def facts(s):
    return s.x, s.y, s.brightness, s.vx, s.vy, s.width, s.height
assert facts(Sprite(1, 2)) == (1, 2, 9, 0, 0, 1, 1)
assert facts(Sprite(1, 2, 3, 4, 5, 6, 7)) == (1, 2, 3, 4, 5, 6, 7)
s = Sprite(height=7, width=6, vy=-0.5, vx=4, brightness=3, y=2, x=1)
s.move()
assert facts(s) == (5, 1.5, 3, 4, -0.5, 6, 7)
for c in Camera(20, 10), Camera(height=10, width=20):
    c.follow(Sprite(9, 4))
    assert (c.x, c.y) == (7, 2)
    c.pan(0, 100)
    assert (c.x, c.y) == (7, 5)
c = Camera()
c.pan(-3, 100)
assert (c.x, c.y) == (-3, 100)
""",
    "collision": """
from collision import hits, overlaps, relocate, remove, same_cell
from sprite import Sprite
p, q, r = Sprite(2, 4, vy=-3), Sprite(2, 2), Sprite(1, 1, width=2, height=2)
p.move()
assert hits(p, q) and hits(a=p, b=q) and not hits(q, Sprite(4, 4))
assert overlaps(a=q, b=r) and not overlaps(p, q)
assert same_cell(a=q, b=Sprite(2.25, 2)) and not same_cell(q, r)
things = [p, q, r]
remove(things, p, r)
assert things == [q]
relocate(p, 1, 1)
relocate(sprite=q, width=1, height=1)
assert (p.x, p.y, q.x, q.y) == (0, 0, 0, 0)
r.x = r.y = 50
relocate(r)
assert 0 <= r.x < 5 and 0 <= r.y < 5
""",
    **{
        f"edges_from_{module}": f"""
from {module} import BOTTOM, LEFT, RIGHT, TOP, bounce, past_edges, stop
from edges import reflect
from sprite import Sprite
s = Sprite(5, -2, vx=1, vy=-2)
assert past_edges(s) == RIGHT + TOP and past_edges(s, 9, 9) == TOP
assert past_edges(sprite=Sprite(-1, 3), width=9, height=3) == LEFT + BOTTOM
bounce(s)
assert (s.x, s.y, s.vx, s.vy) == (3, 2, -1, 2)
bounce(sprite=s, width=3, height=9)
bounce(s, 9, 2)
assert (s.x, s.y) == (1, 0)
s = Sprite(9, 9, vx=1, vy=1)
stop(s, 8, 7)
assert (s.x, s.y, s.vx, s.vy) == (7, 6, 0, 0)
stop(sprite=s, width=7, height=6)
assert (s.x, s.y) == (6, 5)
stop(s)
assert (s.x, s.y) == (4, 4)
assert reflect(5, 1, 4) == reflect(position=5, speed=1, last=4) == (3, -1)
"""
        for module in ("edges", "collision")
    },
    "wrap_and_vector": """
from vector import add, clamp, distance, heading, scale
from wrap import wrap, wrap_direction, wrap_distance, wrap_offset
assert (wrap(5), wrap(-1), wrap(12, 10), wrap(12, size=10)) == (0, 4, 2, 2)
assert (wrap_distance(0, 3), wrap_direction(0, 3), wrap_offset(0, 3)) == (2, -1, -2)
assert (wrap_distance(0, 3, 6), wrap_direction(0, 3, 6), wrap_offset(0, 3, 6)) == (3, 1, 3)
assert add((1, 2), scale((1, -1), 2)) == (3, 0)
assert (clamp(7, 0, 4), clamp(-1, 0, 4), distance((0, 0), (3, 4))) == (4, 0, 5)
assert 1.57 < heading((2, 2), (2, 4)) < 1.58
""",
    "rally": """
from rally import gap, rebound, serve, snap
from sprite import Sprite
p, q, b = Sprite(0, 0, height=2), Sprite(4, 0, height=2), Sprite(3.5, 4, vx=0.25)
assert gap(b, q) == gap(ball=b, paddle=q) == 3.5
assert rebound(b, p, q) == 1
assert rebound(ball=Sprite(0, 4, vx=-0.25), left=p, right=q) == -1
b = Sprite(3.5, 1, vx=0.25)
assert rebound(b, p, q) == 0 and b.vx < 0
serve(b, 0.5)
assert (b.x, b.y, b.vx) == (2, 2, 0.5)
serve(ball=b, vx=-0.5)
assert b.vx == -0.5
assert snap(0.1) == snap(number=0.1) == 3 / 32
""",
    "chase_and_nearest": """
from chase import chase, velocity
from nearest import closest
from sprite import Sprite
assert velocity(0, 1) == velocity(angle=0, speed=1) == (1, 0)
g = Sprite(4, 0)
chase(g, 1, 4, 0.625)
assert (g.vx, g.vy) == (-0.375, 0.5)
chase(hunter=g, x=4, y=0, speed=0.625)
assert (g.vx, g.vy) == (0, 0)
team = [Sprite(0, 0), Sprite(1, 3), Sprite(2, 2)]
assert closest(team, team[0]) is team[2] and closest(sprites=[g], target=g) is g
""",
    "skyline": """
from skyline import fit, polynomial, polynomial_curve, sine_curve
c = [polynomial([1, 0, -4], x) for x in range(-3, 4)]
assert c == [5, 0, -3, -4, -3, 0, 5] and polynomial(coefficients=[2, 1], x=3) == 7
assert fit(c, 1, 4) == fit(curve=c, low=1, high=4) == [4, 2, 1, 1, 1, 2, 4]
for c in polynomial_curve(), polynomial_curve(7), polynomial_curve(degree=2), sine_curve():
    assert len(c) == 9
try:
    polynomial_curve(8)
    assert False
except ValueError:
    pass
""",
    "wireframe": """
from microbit import Image
from wireframe import line, prism, project
assert project(4, 4, 4) == (6, 2)
assert project(4, 4, 4, 100) == project(x=4, y=4, z=4, slant=100) == (8, 0)
i = Image(5, 5)
line(i, (0, 0), (9, 0), 7)
line(image=i, start=(2, 0), end=(2, 4), brightness=3)
assert (i.get_pixel(4, 0), i.get_pixel(2, 0), i.get_pixel(2, 4)) == (7, 7, 3)
f = [(0, 8), (0, 4), (4, 4), (4, 8)]
i, j, k = Image(9, 9), Image(9, 9), Image(9, 9)
prism(i, f, 4)
prism(j, f, 4, 50)
prism(image=k, face=f, depth=4, slant=50)
for p in i, j, k:
    assert (p.get_pixel(0, 8), p.get_pixel(1, 3), p.get_pixel(4, 2)) == (9, 5, 2)
""",
    "layers_and_shuffle": """
from layers import stack
from shuffle import shuffled
h, b = [(3, "rock"), (1, "snow")], {"rock": 2, "snow": 9}
assert [(s.y, s.height, s.brightness, s.width) for s in stack(h, b)] == [(2, 3, 2, 5), (1, 1, 9, 5)]
assert stack(h, b, 3)[0].width == stack(layers=h, brightness=b, width=3)[0].width == 3
try:
    stack(h, {})
    assert False
except ValueError:
    pass
n = list(range(20))
assert shuffled(n) != n and sorted(shuffled(items=n)) == n
""",
    "lmc": """
import lmc
assert lmc.run(["LDA &8", "ADD ~5", "OUT", "HLT", "7", "1", "10", "15", "13", "22"]) == [25]
assert lmc.run(["LDA #5", "ADD 4[2]", "OUT", "HLT", "6", "DAT 2"], 10) == [7]
assert lmc.run(lines="; down\\nlda #2\\nout // it\\nsub #1\\nbrp 2", max_steps=99) == [2, 1, 0]
try:
    lmc.run(["LDA #1", "ADD &9", "HLT"])
    assert False
except ValueError as e:
    assert e.args[0].startswith("line 2")
""",
    "little_man": """
from assembler import assemble
from little_man import steps
p = ["LDA #7", "STA 3[1]", "HLT", "0"]
c = assemble(p)
assert c[1] == [2, "STA", "&", 4] and c == assemble(lines=p)
assert list(steps(c)) == [(1, "LDA", 7), (2, "STA", 7), (3, "HLT", 7)]
assert c[3] == [4, "DAT", "#", 7]
assert list(steps(c, 9)) == list(steps(cells=c, max_steps=9))
""",
}


def start(board, code, seed=0):
    board.start({"main.py": code.lstrip()}, seed=seed)


def hear(board, text, within_ms=3000):
    board.run_until(lambda: board.printed.endswith(f"{text}\n"), within_ms)


@pytest.mark.parametrize("name", SUMS)
def test_sums(board, name):
    start(board, SUMS[name] + "print('ok')")
    hear(board, "ok")


def test_a_wrong_sum_would_be_noticed(board):
    with pytest.raises(AssertionError, match="line 2"):
        start(board, "from wrap import wrap\nassert wrap(5) == 5\nprint('ok')")
        board.run(3000)


LOOP = """
from camera import Camera
from controls import wait
from loop import draw, tick
from microbit import Image
from parallax import Layer
from sprite import Sprite
class Mine:
    def move(self):
        print("moved")
    def draw(self, screen, left, top):
        screen.set_pixel(4 - left, 4 - top, 1)
def push(s, key):
    s.vx = key
s, c = Sprite(0.75, 1), Camera()
draw([s, Sprite(0, 1, 4, width=9), Sprite(0, 0, 0)])
wait(100)
c.pan(1, 1)
draw([s], c)
wait(100)
c.pan(1, -1)
p = Image("1200:0000:0000:0000:0034")
draw(sprites=[Layer(p, 2), Layer(picture=p, depth=1)], camera=c)
wait(100)
c.pan(-1, 0)
print(tick([s, Mine()], 400, push, c), s.x)
print(tick(sprites=[s], ms=400, steer=push, camera=c), s.x)
s.vx, s.blink = 0, 2
while True:
    tick([s], 60)
"""


def test_loop_and_parallax(board):
    start(board, LOOP)
    board.expect("00000:49444:00000:00000:00000")
    board.expect("90000:00000:00000:00000:00000", within_ms=200)
    board.run_until(lambda: board.screen.row(4).startswith("334"), 200)
    board.expect("00000:90000:00000:00000:00010", within_ms=200)
    board.press("A")
    board.run_until(lambda: board.printed.count("\n") == 3, 1000)
    moved, pressed, unpressed = board.printed.splitlines()
    assert moved == "moved" and pressed.split()[0] != "0" and unpressed.split()[0] == "0"
    assert float(pressed.split()[1]) == 0.75 + int(pressed.split()[0])
    board.run(100)
    board.run_until(lambda: not board.screen.lit(), 300)
    board.run_until(lambda: board.screen.lit(), 300)


INPUTS = """
from controls import A, AB, B, held, loading, presses, wait, watchers
from pins import PIN0, PIN1, PIN2, pin_held, use_pins
from tilt import tilt
names = {0: "-", A: "A", B: "B", AB: "AB", PIN0: "P0", PIN1: "P1", PIN2: "P2"}
loading(True)
loading(still=False)
presses.append(B)
assert wait(1) == B
presses.append(B)
presses.clear()
assert wait(ms=1) == 0
looks = []
watchers.append(lambda: looks.append(1))
wait(100)
watchers.pop()
assert len(looks) > 2
use_pins()
print("ready")
while True:
    k = wait(30)
    if k:
        print(names[k], names[held()], int(pin_held(PIN1)), int(pin_held(key=PIN2)), *tilt())
"""


def test_controls_pins_and_tilt(board):
    start(board, INPUTS)
    board.press("A", ms=300)
    board.tilt("left")
    board.press("B", ms=300)
    board.tilt("down")
    board.press("AB")
    board.tilt("flat")
    board.run(200)
    for pin in range(3):
        board.touch(pin, ms=200)
    assert board.printed.splitlines() == [
        "ready",
        "A A 0 0 0 0",
        "B B 0 0 -1 0",
        "AB - 0 0 0 1",
        "P0 - 0 0 0 0",
        "P1 - 1 0 0 0",
        "P2 - 0 1 0 0",
    ]


OUTPUTS = """
import sound
from controls import B, wait
from scores import game_over, record
from text import say
sound.beep(440)
wait(150)
sound.beep(220, 100)
wait(150)
sound.beep(hz=880, ms=100)
wait(150)
sound.SOUND = False
sound.beep(660)
assert say(7) == 0
print("press")
assert say(message="Hello") == B
assert record("a", 3) == 0 and record(name="a", score=2) == 3
game_over("a", 4)
game_over(name="b", score=1)
"""


def test_sound_text_and_scores(board):
    start(board, OUTPUTS)
    hear(board, "press")
    assert [note.hz for note in board.notes] == pytest.approx([440, 220, 880], rel=0.05)
    assert [note.duration_ms for note in board.notes] == pytest.approx([40, 100, 100], abs=20)
    assert len(board.frames) > 4
    board.press("B")
    hear(board, "game over: 4")
    board.run(1500)
    board.press("AB")
    hear(board, "game over: 1")
    board.run(300)
    assert {"a 4", "b 1"} <= set(board.files()["scores.txt"].decode().splitlines())


QUESTIONS = """
from controls import A, B
from marking import mark
from questions import ask, prompt
assert prompt("one") == A and prompt(message="two") == B
assert mark(ask("6*7?", 42, 48)) == 1
assert mark(correct=ask(question="6*8?", right=48, wrong=42)) == 0
print("ok")
"""


def test_questions_and_marking(board):
    start(board, QUESTIONS)
    for message, key in (("one", "A"), ("two", "B")):
        hear(board, message)
        board.press(key)
    for question, verdict in (("6*7?", "right"), ("6*8?", "wrong")):
        board.run_until(lambda q=question: q in board.printed and board.printed.endswith("\n"))
        asked = board.printed.splitlines()[-1]
        board.press("A" if asked.index("42") < asked.index("48") else "B")
        hear(board, verdict)
    hear(board, "ok")


PAIRING = """
import radio
from controls import wait
from pairing import GUEST, HOST, choose_court, pair, receive
role = %s
print({HOST: "host", GUEST: "guest"}[role])
while True:
    radio.send_bytes(b"odd")
    radio.send_bytes(b"hi")
    wait(100)
    for packet in receive(%s):
        print(packet[0])
"""


def test_pairing(board):
    other = board.partner("stubs")
    start(other, PAIRING % ("pair(court=choose_court(court=1))", "size=2"), seed=2)
    start(board, PAIRING % ("pair(choose_court())", "2"), seed=1)
    board.press("A")
    board.press("B")
    other.press("B")
    board.run_until(lambda: min(one.printed.count("\n") for one in (board, other)) > 2)
    mine, theirs = board.printed.splitlines()[:3], other.printed.splitlines()[:3]
    assert {mine[0], theirs[0]} == {"host", "guest"}
    assert mine[1:] == theirs[1:] == [str(ord("h"))] * 2
