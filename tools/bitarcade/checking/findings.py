"""What a check finds out."""

from dataclasses import asdict, dataclass, field, replace

from bitarcade.errors import Problem
from bitarcade.models import Model

CUT_SHORT = (
    "The program hardly ever sleeps, which is slow to emulate, so play was cut short. "
    "A sleep(20) in its loop would let more be tried."
)


@dataclass
class Verdict:
    """How one program fares on one board."""

    target: str
    board: Model
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    not_judged: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """The paths of the user's own files, the one that starts the program first."""
    chunks_used: int | None = None
    least_free_heap: int | None = None
    played_ms: int = 0
    needs: str | None = None
    """Hardware that we lack, and without which play could not go on."""
    targets: list[str] = field(default_factory=list)
    """What `target` is made of: several, if they were checked as a menu."""
    fault: str | None = None
    """What went wrong in bitarcade or the computer, if the program could not be checked."""

    @property
    def passed(self) -> bool:
        return not self.problems and not self.fault

    def as_json(self) -> dict[str, object]:
        """A row of `check --json`."""
        keys = ("what", "advice", "file", "line", "repeat")
        problems = [{key: getattr(one, key) for key in keys} for one in self.problems]
        return {"passed": None if self.fault else self.passed, **asdict(self), "problems": problems}

    def add(self, problem: Problem) -> None:
        """Keep one problem for each line. The first to be found is the best explained."""
        for index, known in enumerate(self.problems):
            if (known.file, known.line) == (problem.file, problem.line):
                self.problems[index] = replace(known, repeat=known.repeat or problem.repeat)
                return
        self.problems.append(problem)
