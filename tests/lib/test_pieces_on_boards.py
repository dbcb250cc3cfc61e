"""Each piece of the library in a small program on the real firmware, within a V1's six calls."""

import textwrap

import pytest

PROGRAMS = {
    "touching": (
        """
        from collision import first_touching, touching
        from loop import tick
        from picture import Picture
        from sprite import Sprite
        from wrap import wrap_round
        """,
        """
        ship, frog = Picture(3, 1, "090:959", vx=1), Sprite(0, 2)
        before = touching(frog, ship)
        wrap_round(ship)
        tick([ship], 10)
        wrap_round(ship)
        print(before, first_touching(frog, [frog, Sprite(0, 3), ship]) is ship)
        print(touching(ship, Sprite(4, 1)))
        """,
        "False True\nFalse\n",
    ),
    "bounce_off": (
        """
        from collision import bounce_off
        from loop import tick
        from sprite import Sprite
        """,
        """
        for speed in 0.1, 0.15, 0.5, 1, 3:
            ball, bricks = Sprite(2, 2, vy=-speed), [Sprite(2, -1), Sprite(2, 0)]
            met = []
            for _ in range(20):
                ball.move()
                brick = bounce_off(ball, bricks)
                if brick:
                    met.append(brick.y)
            print(met, ball.vy == speed)
        tick([ball], 10)
        """,
        "[0] True\n" * 5,
    ),
    "bounce_off_a_picture": (
        """
        from collision import bounce_off
        from picture import Picture
        from sprite import Sprite
        """,
        """
        cup, ball = Picture(1, 3, "909:999"), Sprite(2, 0, vy=5)
        ball.move()
        print(bounce_off(ball, cup) is cup, ball.y, ball.vy)
        """,
        "True 3 -5\n",
    ),
    "tiles": (
        """
        from camera import Camera
        from loop import tick
        from sprite import Sprite
        from tiles import Tiles
        """,
        """
        level = Tiles(["P.......", "...o..#.", "########"], {"#": 2, "o": 6})
        x, y = level.find("P")
        player, camera = Sprite(x, y, vx=0.3), Camera(level.width)
        for _ in range(20):
            player.vy += 0.1
            camera.follow(player)
            tick([player, level], 10, camera=camera)
            bumped = level.stop(player)
            if level.at(player.x, player.y) == "o":
                level.put(player.x, player.y, ".")
        print(player.x, player.y, bumped, level.find("o"))
        """,
        "5 1 8 None\n",
    ),
    "a_ball_in_tiles": (
        """
        from sprite import Sprite
        from tiles import Tiles
        """,
        """
        level, ball = Tiles(["...#", "...#", "####"], {}), Sprite(1, 0, vx=2, vy=3)
        ball.move()
        print(level.stop(ball, bounce=1), ball.x, ball.y, ball.vx, ball.vy)
        """,
        "10 2 1 -2 -3\n",
    ),
    "timers_and_lives": (
        """
        from lives import Lives
        from loop import tick
        from timers import Countdown, Every
        """,
        """
        lives, clock, hurt = Lives(2), Countdown(9), Every(3)
        while lives.left:
            tick([clock], 50)
            if hurt.due():
                lives.lose()
        print(clock.seconds_left())
        """,
        "8\n",
    ),
    "lowest": (
        """
        from lowest import game_won
        """,
        """
        game_won("maze", 19)
        """,
        "game over: 19\n",
    ),
}


@pytest.mark.boards("v1", "v2")
@pytest.mark.parametrize("name", PROGRAMS)
def test_it_works_from_a_rule_of_a_game(board, name):
    imports, body, printed = map(textwrap.dedent, PROGRAMS[name])
    rule = "def rule():" + textwrap.indent(body, "    ")
    game = "def game():\n    rule()\ndef play():\n    game()\n"
    board.start({"main.py": f"{imports}\n{rule}\n{game}\nplay()"})
    board.run_until(lambda: board.printed.count("\n") == printed.count("\n"))
    assert board.printed == printed
