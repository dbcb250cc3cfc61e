"""`touching`, held to what `draw` lights, and pictures."""

import itertools

from collision import first_touching, touching
from hypothesis import given, settings
from hypothesis import strategies as st
from picture import Picture
from sprite import Sprite
from tiles import Tiles
from trail import Trail
from wrap import wrap_round

from tests.lib.test_sprite import painted

places = st.one_of(st.floats(-2, 5), st.integers(-4, 10).map(lambda halves: halves / 2))
sizes, levels, still = st.integers(1, 3), st.sampled_from([0, 1, 9, 9]), st.just(0)
images = st.lists(st.text("059", min_size=1, max_size=3), min_size=1, max_size=3).map(":".join)


def picture(x, y, image, brightness):
    made = Picture(x, y, image)
    made.brightness = brightness
    return made


def trail(cells, brightness):
    made = Trail(9, brightness)
    for cell in cells:
        made.add(Sprite(*cell))
    return made


sprites = st.one_of(
    st.builds(Sprite, places, places, levels, still, still, sizes, sizes),
    st.builds(picture, places, places, images, levels),
)
scenery = st.one_of(
    st.builds(trail, st.lists(st.tuples(places, places), max_size=9), levels),
    st.builds(
        Tiles, st.lists(st.text("#.o", max_size=6), min_size=1, max_size=6), st.just({"o": 4})
    ),
)


def lit(thing):
    """The cells that it paints, as a camera sweeps the world."""
    corners = itertools.product((-5, 0, 5), repeat=2)
    return {(x + left, y + top) for left, top in corners for x, y in painted(thing, left, top)}


@settings(max_examples=200)
@given(sprites, st.one_of(sprites, scenery))
def test_things_touch_when_they_share_a_lit_led(a, b):
    assert touching(a, b) is touching(b, a) is bool(lit(a) & lit(b))


@given(sprites, sprites)
def test_wrapped_sprites_touch_when_they_share_a_lit_led_on_the_screen(a, b):
    wrap_round(a)
    wrap_round(b)
    assert touching(a, b) is touching(b, a) is bool(painted(a).keys() & painted(b).keys())


def test_it_is_right_where_the_other_tests_surprise():
    assert not touching(Sprite(1, 2.1), Sprite(1, 3, height=2))
    assert touching(Sprite(0.6, 2), Sprite(1.4, 2))
    assert touching(Sprite(2, 4), Sprite(1, 4, width=2))


def test_a_blinking_coin_can_be_picked_up_while_it_is_dark():
    for coin in Sprite(1, 1, blink=1), Picture(1, 1, "9", blink=1):
        coin.move()
        assert not painted(coin)
        assert touching(Sprite(1, 1), coin)


def test_first_touching_gives_the_earliest_and_never_the_sprite_itself():
    player, far, near, nearer = Sprite(1, 1), Sprite(3, 3), Sprite(0, 1, width=2), Sprite(1, 1)
    assert first_touching(player, [player, far, near, nearer]) is near
    assert first_touching(player, [player, far]) is None


def test_a_picture_is_see_through_where_it_is_dark_and_can_be_dimmed_or_changed():
    ship = Picture(3, -1, "999:090:109", vy=0.5)
    assert painted(ship) == {(4, 0): 9, (3, 1): 1}
    ship.brightness = 3
    ship.move()
    assert painted(ship, left=1) == {
        (2, 0): 3,
        (3, 0): 3,
        (4, 0): 3,
        (3, 1): 3,
        (2, 2): 1,
        (4, 2): 3,
    }
    ship.show("6")
    assert (ship.width, ship.height, painted(ship)) == (1, 1, {(3, 0): 2})
