"""What marking finds out."""

from dataclasses import dataclass, field

from bitarcade.handins.pupils import HandIn

Value = int | float | str


@dataclass
class Result:
    """How one hand-in did in one test."""

    passed: bool | None = True
    """None if the test was skipped, or could not judge this hand-in."""
    why: str = ""
    """Why it failed, or could not judge."""
    where: str = ""
    """The line of the test that failed."""
    crash: str = ""
    """The program's own error, if that is why."""
    missing_name: bool = False
    """True if the test could not find a function or variable, and so never tried it."""
    values: list[tuple[str, Value]] = field(default_factory=list)
    """What the test gave to `record_property`."""
    used_hand_in: bool = False


@dataclass
class Marked:
    hand_in: HandIn
    results: dict[str, Result] = field(default_factory=dict)
    """By the test's name. Empty if the hand-in cannot be read."""
    problem: str = ""
    """Why it cannot be."""
    fault: str = ""
    """What kept it from being judged. The hand-in then has no mark, not even 0."""

    @property
    def unjudged(self) -> dict[str, str]:
        """The tests that could not judge this hand-in, each with the reason."""
        return {test: r.why for test, r in self.results.items() if r.passed is None and r.why}

    @property
    def has_mark(self) -> bool:
        judged = any(result.passed is not None for result in self.results.values())
        return not self.fault and (judged or not self.unjudged)

    @property
    def total(self) -> int:
        return sum(result.passed is True for result in self.results.values())
