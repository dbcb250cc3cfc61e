"""The colours that stand for the ten brightnesses."""

Colour = tuple[int, int, int]

BOARD_COLOUR: Colour = (14, 14, 18)

# Each level is lit about twice as long as the last, which the eye sees as even steps.
LED_COLOURS: tuple[Colour, ...] = (
    (34, 34, 40),
    (74, 24, 26),
    (98, 24, 25),
    (122, 25, 25),
    (147, 27, 26),
    (172, 30, 27),
    (197, 35, 30),
    (222, 44, 35),
    (243, 62, 47),
    (255, 98, 76),
)
