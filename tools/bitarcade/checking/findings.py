"""The verdict on one program and one board."""

from dataclasses import dataclass, field, replace

from bitarcade.errors import Problem
from bitarcade.models import Model


@dataclass
class Verdict:
    """How one program fares on one board."""

    target: str
    board: Model
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    not_judged: list[Problem] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """The paths of the user's own files, the one that starts the program first."""
    chunks_used: int | None = None
    least_free_heap: int | None = None
    played_ms: int = 0
    lines_run: dict[str, dict[int, bool]] = field(default_factory=dict)
    """For each of the user's files, whether each line that does something ran on the firmware."""
    needs: str | None = None
    """Hardware that we lack, and without which play could not go on."""
    targets: list[str] = field(default_factory=list)
    """What `target` is made of: several, if they were checked as a menu."""
    fault: str | None = None
    """What went wrong in bitarcade or the computer, if the program could not be checked."""
    started: bool = False
    """For a hex that is leaving: the user's programs were tried on this board, and all began."""

    @property
    def passed(self) -> bool:
        return not self.problems and not self.fault

    def as_json(self) -> dict[str, object]:
        """A row of `check --json`."""
        problems = [
            {"what": p.what, "advice": p.cli_advice, "file": p.file, "line": p.line}
            | {"repeat": p.repeat}
            for p in self.problems
        ]
        return {
            "passed": None if self.fault else self.passed,
            **{name: value for name, value in vars(self).items() if name != "started"},
            "problems": problems,
            "warnings": list(map(str, self.warnings)),
            "not_judged": list(map(str, self.not_judged)),
        }

    def add(self, *found: Problem) -> None:
        """List each once, by severity. Of two errors on a line, the first is better explained."""
        lists = {"error": self.problems, "warning": self.warnings, "not_judged": self.not_judged}
        for problem in found:
            problem, known = replace(problem, boards=(self.board,)), lists[problem.severity]
            places = [(one.file, one.line) for one in known]
            if problem.severity == "error" and (problem.file, problem.line) in places:
                first = places.index((problem.file, problem.line))
                known[first] = replace(known[first], repeat=known[first].repeat or problem.repeat)
            elif problem not in known:
                known.append(problem)
