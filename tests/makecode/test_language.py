"""What expressions and statements mean. The expected values are JavaScript's."""

import pytest

from tests.makecode.support import lines

# Each group is one program, kept small enough for a V1. Its lines are: code # => what it prints.
GROUPS = {
    "division": """
        n = -7
        print(8 / 2) # => 4
        print(7 / 2) # => 3.5
        print(n // 2) # => -3
        print(n % 5) # => -2
        print(Math.idiv(n, 2)) # => -3
        print(n % 7 == 0) # => true
        print(1 / 0) # => Infinity
        print(0 / 0) # => NaN
        print(0.5 + 0.5) # => 1
        n /= 2
        print(n) # => -3.5
    """,
    "math": """
        print(Math.round(2.5)) # => 3
        print(Math.round(-2.5)) # => -2
        print(Math.floor(-0.5), Math.ceil(0.2), Math.trunc(-1.7)) # => -1 1 -1
        print(Math.constrain(7, 0, 4), Math.clamp(0, 4, -1)) # => 4 0
        print(Math.map(512, 0, 1024, 0, 4)) # => 2
        print(Math.sqrt(16), Math.pow(2, 3), Math.abs(-2), Math.sign(-9)) # => 4 8 2 -1
        print(Math.min(1, 2), Math.max(1, 2), Math.round_with_precision(Math.PI, 2)) # => 1 2 3.14
    """,
    "random": """
        seen: List[number] = []
        top = 1
        for index in range(60):
            value = randint(3, top)
            if seen.index_of(value) < 0:
                seen.append(value)
        seen.sort()
        print(seen) # => 1,2,3
        print(Math.random_range(4, 4), 0 <= Math.random() < 1) # => 4 true
        print(Math.random_boolean() in [True, False]) # => true
    """,
    "text": """
        score: number = 3
        word = "ab"
        print("" + str(score)) # => 3
        print("n" + score + True) # => n3true
        word += score
        print(word, word.length, word.char_at(9) == "") # => ab3 3 true
        print(word.substr(1, 1), word.includes("b3"), word.index_of("z")) # => b true -1
        print("a,b".split(",")[1], parse_float("2.5x"), convert_to_text(4)) # => b 2.5 4
        print(int("87654321"), parse_float("-020250131 m")) # => 87654321 -20250131
        print(parse_float("information"), parse_float("5.")) # => NaN 5
        print(word.to_upper_case(), word.compare("b"), word.is_empty()) # => AB3 -1 false
    """,
    "lists": """
        items: List[number] = [5, 6, 7]
        print(items.remove_at(1), items.remove_at(9)) # => 6 0
        items.unshift(1)
        items.insert_at(1, 2)
        items.push(9)
        print(items, items.length) # => 1,2,5,7,9 5
        print(items.shift(), items.pop(), items.index(7), items.index(8)) # => 1 9 2 -1
        print(items.remove_element(5), items.remove_element(5)) # => true false
        items[3] = 4
        items[0] += 1
        print([[1, 2], [3]]) # => 1,2,3
        print(items, items[8], items[8 / 8]) # => 3,7,0,4 0 7
    """,
    "callbacks": """
        def bigger(a: number, b: number):
            basic.pause(1)
            return b - a
        items = [2, 9, 4]
        items.sort(bigger)
        print(items.join("-")) # => 9-4-2
        print(items.filter(lambda v: v < 5), items.map(lambda v, i: v * i)) # => 4,2 0,4,4
        print(items.some(lambda v: v == 4), items.find(lambda v: v < 9)) # => true 4
    """,
    "ranges": """
        items = [1, 2, 3, 4]
        for index in range(len(items)):
            items.remove_at(index)
        print(items) # => 2,4
        total = 0
        for step in range(5 / 2):
            total += 1
        for down in range(total, 0, -1):
            total += 10
        print(total) # => 33
        basic.pause(1)
    """,
    "annotations": """
        score: number
        ship: game.LedSprite = None
        def twice(value: number = 4) -> number:
            more: number = value * 2
            return more
        print(score, ship, twice(), twice(value=1)) # => 0 null 8 2
    """,
    "names that the layer has too": """
        run = 1
        tasks = 2
        max = 3
        pause = 4
        game = True
        def show(state: number):
            basic.pause(pause)
            return state + run
        ORGÁNICO = Math.max(max, tasks)
        print(show(ORGÁNICO), game) # => 4 true
    """,
    "used before its line": """
        total = first()
        print(total) # => 5
        for index in range(2):
            bump()
        print(late, total) # => 0 7

        def first():
            return 5 + late
        def bump():
            total += 1
        late = 0
        basic.pause(1)
    """,
    "classes": """
        class Kind(Enum):
            FOOD = 7
        class Rock:
            def __init__(self, x: number):
                basic.pause(5)
                self.sprite = game.create_sprite(x, 0)
            def move(self):
                self.sprite.move(1)
                basic.pause(5)
                return self.sprite.x()
        rocks = [Rock(0), Rock(2)]
        for rock in rocks:
            print(rock.move(), Kind.FOOD) # => 1 7 # => 3 7
    """,
    "calls that pause": """
        def slow(n: number):
            basic.pause(5)
            return n
        def quick(n: number):
            return n + 1
        def down(n: number):
            return 0 if n == 0 else down(n - 1) + slow(1)
        def use(action):
            return action(slow(1) + quick(1))
        print(use(slow), use(quick), use(lambda n: slow(n) * 2)) # => 3 4 6
        print(down(12), [slow(n) for n in range(3)]) # => 12 0,1,2
    """,
    "exceptions": """
        def fail():
            basic.pause(5)
            raise Exception("no")
        def attempt():
            try:
                fail()
            except:
                return "caught"
        print(attempt()) # => caught
    """,
    "loose habits": """
        global count
        def busy():
            return True
        def push(value):
            value.move(1)
            return value.x()
        basic.forever(busy)
        basic.show_string("é", 1)
        for value in [1]:
            print(push([game.create_sprite(value, 0), None][0] or [])) # => 2
        if True: print(1); print(2) # => 1 # => 2
    """,
    "serial": """
        serial.write_value("x", 3) # => x:3
        serial.write_number(4)
        serial.write_line("!") # => 4!
        console.log_value("y", 2) # => y: 2
    """,
}


@pytest.mark.parametrize("name", GROUPS)
def test_prints_what_makecode_would(start, name):
    code = GROUPS[name]
    expected = [text.strip() for line in code.split("\n") for text in line.split("# =>")[1:]]
    board = start(code)
    board.run_until(lambda: len(lines(board)) >= len(expected), within_ms=2000)
    board.run(100)
    assert lines(board) == expected


@pytest.mark.parametrize(
    "line",
    ['n = int("kg")', 'n = parse_int("kg")', 'n = "a".char_code_at(3)', "n = 5 % n", "n %= 0"],
)
def test_nan_is_spelt_as_in_makecode_in_a_program_with_no_fractions(start, line):
    board = start(f"n = 0\n{line}\nprint(n)\nprint(int(n))\nbasic.show_number(n)")
    board.expect_text("?")
    assert lines(board) == ["NaN", "NaN"]
