import pytest

from tests.conformance.harness import same_answers, same_run


def test_seeded_numbers_and_errors(model):
    answers = same_answers(
        model,
        """
        !import random as r
        r.seed(1), [r.randint(0, 99) for i in range(6)]
        r.seed(-123456789), [r.getrandbits(n) for n in (1, 8, 30)]
        r.seed(2 ** 40 + 987654321), [r.randrange(n) for n in (1, 2, 3, 4, 5, 16, 17, 10 ** 9)]
        r.randrange(-5, 5), r.randrange(0, 100, 7), r.randrange(9, 0, -2), r.randint(3, 3)
        r.choice("abcdef"), r.choice([1, 2, 3]), r.choice(range(50)), r.choice({0: "only"})
        [int(r.random() * 2 ** 16) for i in range(4)]
        [int(r.uniform(-2, 7.5) * 1000) for i in range(4)]
        r.getrandbits(0)
        r.getrandbits(31)
        r.getrandbits(33)
        r.randrange(0)
        r.randrange(5, 5)
        r.randrange(0, 5, 0)
        r.randrange(0, 5, -1)
        r.randrange()
        r.randint(2, 1)
        r.randint(0, 2.0)
        r.randint(0, 2 ** 31)
        r.randint(a=0, b=1)
        r.choice([])
        r.choice(3)
        r.uniform("a", 1)
        r.seed("a")
        r.seed(0), r.randint(0, 99), r.randint(0, 99)
        r.seed(), r.getrandbits(30)
        r.seed(None), r.getrandbits(30)
        hasattr(r, "shuffle")
        """,
    )
    first = {"v1": "[0, 0, 0, 0, 15, 92]", "v2": "[68, 94, 92, 31, 12, 26]"}[model]
    assert first in answers["r.seed(1), [r.randint(0, 99) for i in range(6)]"]


# With seed 11, V1's storage rejects its first random byte, and so takes another.
@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.slow), 11])
def test_unseeded_numbers_follow_the_power_on_seed_over_resets(model, seed):
    stubs = same_run(
        model,
        """
        import random
        print(random.getrandbits(30), random.randint(0, 4))
        if button_a.is_pressed():
            sleep(20)
            reset()
        """,
        1300,
        [(-200, "press", "A", 300), (800, "reset")],
        seed=seed,
    )
    assert len(set(stubs.printed.splitlines())) == 3
