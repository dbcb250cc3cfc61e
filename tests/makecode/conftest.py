import pytest

from bitarcade.testing import Player
from tests.makecode.support import EVERYWHERE, bundle


@pytest.fixture(params=EVERYWHERE)
def start(request):
    """start(code) switches a board on with this MakeCode program, and returns its Player."""
    player = Player(request.param)

    def start(code, **options):
        player.start(bundle(code), **options)
        return player

    yield start
    player.close()
