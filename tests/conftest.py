import os

from hypothesis import HealthCheck, settings

from tests.no_boards import NO_BOARDS

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# No test may find, and so erase, a real board that is plugged into this machine.
os.environ.update(NO_BOARDS)
