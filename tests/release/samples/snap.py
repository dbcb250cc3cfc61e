def on_button_pressed_a():
    if dot.get(LedSpriteProperty.X) == 2:
        game.add_score(1)
        serial.write_line("score " + str(game.score()))
    else:
        serial.write_line("missed")
        game.game_over()
input.on_button_pressed(Button.A, on_button_pressed_a)

dot: game.LedSprite = None
dot = game.create_sprite(2, 2)

def on_forever():
    dot.move(1)
    dot.if_on_edge_bounce()
    basic.pause(600)
basic.forever(on_forever)
