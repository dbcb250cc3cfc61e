import pytest
from layers import stack

BRIGHTNESS = {"rock": 2, "snow": 9}


def test_layers_pile_up_from_the_bottom_row_and_on_past_the_top():
    sprites = stack([(2, "rock"), (1, "snow"), (4, "rock")], BRIGHTNESS, 3)
    assert [(s.x, s.y, s.width, s.height, s.brightness) for s in sprites] == [
        (0, 3, 3, 2, 2),
        (0, 2, 3, 1, 9),
        (0, -2, 3, 4, 2),
    ]


def test_a_name_missing_from_the_dictionary_is_quoted():
    with pytest.raises(ValueError, match="no brightness for 'ice'"):
        stack([(1, "rock"), (1, "ice")], BRIGHTNESS)
