"""One run of pytest: the teacher's file, against one hand-in.

pytest is shown only that file, and reads no settings, so nothing among the hand-ins is imported.
"""

import contextlib
import gc
import io
import math
import random
import re
import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from bitarcade import pytest_plugin
from bitarcade.board import BACK_ENDS, ProgramError
from bitarcade.board.start import default_model
from bitarcade.checking.advice import diagnose
from bitarcade.errors import BitarcadeError
from bitarcade.faults import os_error_behind
from bitarcade.marking.fixture import HandInPlayer, NotApplicable, TeachersFolder, firmware_for
from bitarcade.marking.results import Result, Value
from bitarcade.marking.work import CachedProgram
from bitarcade.models import MODELS, Model
from bitarcade.paths import BOARD_CODE, SIM_STUBS
from bitarcade.program.targets import is_hex
from bitarcade.testing import remote, values
from bitarcade.testing.failures import BoardError, MissingName, Timeout, WrongScreen
from bitarcade.testing.screens import drawn

_OPTIONS = "--import-mode=importlib --capture=sys --tb=short --color=no -q".split()
_NOT_WANTED = "cacheprovider faulthandler unraisableexception threadexception".split()
_OUR_CODE = Path(pytest_plugin.__file__).parent
# These raise what Python would for the pupil's own values, such as an AttributeError.
_PROXY_FILES = {Path(remote.__file__), Path(values.__file__)}
# So do our games, when a test has them play a pupil's rule. Installed, they lie inside _OUR_CODE.
_GAME_CODE = {*BOARD_CODE, SIM_STUBS}
_MOST_LINES, _LONGEST_LINE = 14, 200
_PYTEST_DETAIL = re.compile(r"\s*(\+\s+(where|and) |Use -v |Full diff|\.\.\.Full output|$)")


@dataclass(frozen=True)
class Task:
    tests: Path
    """The teacher's file, in a folder where no hand-in is."""
    on: Model | None
    """None for a V2, unless a hand-in is a MakeCode hex that is only for a V1."""
    scratch: Path
    """It holds an empty pytest.ini."""


def test_names(task: Task) -> list[str]:
    """Raises an error if the tests cannot be used."""
    return list(_pytest(task, task.scratch, "--collect-only"))


def run_tests(task: Task, program: Path) -> dict[str, Result]:
    """An exception that is no verdict on the program is raised, and not counted as a failure."""
    return _pytest(task, program)


def _pytest(task: Task, program: Path, *options: str) -> dict[str, Result]:
    folder, marker, said = task.tests.parent, _MarkingPlugin(task, program), io.StringIO()
    arguments = [*_OPTIONS, *options, *(f"-pno:{name}" for name in _NOT_WANTED)]
    arguments += ["-c", str(task.scratch / "pytest.ini"), "--rootdir=.", "--confcutdir=."]
    with _isolated(folder), contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        status = pytest.main([*arguments, f"./{task.tests.name}"], [pytest_plugin, marker])
    if marker.interrupted:
        raise KeyboardInterrupt
    if marker.folder.refusal:
        marker.folder.refusal.file = task.tests.name
        raise marker.folder.refusal
    if marker.fault:
        raise marker.fault
    if status == pytest.ExitCode.NO_TESTS_COLLECTED:
        advice = "A test is a function whose name starts with test_."
        raise BitarcadeError("there are no tests in this file.", advice, file=task.tests.name)
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        report = marker.broken or said.getvalue().strip()
        raise BitarcadeError("pytest could not run these tests.", report, file=task.tests.name)
    return marker.results


@contextlib.contextmanager
def _isolated(folder: Path) -> Iterator[None]:
    """The environment has no say in a run, and nothing in the tests' modules outlives it."""
    gc.collect()  # The last run is a few megabytes of cycles, which Python is slow to notice.
    random.seed(0)
    before = set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        try:
            yield
        finally:
            for name in sys.modules.keys() - before:
                if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                    del sys.modules[name]


class _MarkingPlugin:
    """The plugin that puts the hand-in in `board`, and keeps each test's result."""

    def __init__(self, task: Task, program: Path) -> None:
        self._task, self._work = task, CachedProgram(program)
        self._on = task.on or (default_model(program) if is_hex(program) else "v2")
        self._player: HandInPlayer | None = None
        self.folder = TeachersFolder([task.tests.parent])
        self.results: dict[str, Result] = {}
        self.interrupted = self._has_started = self._compared_screens = False
        self.broken = ""
        self.fault: BaseException | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module:
        tests = pytest_plugin.GameTests.from_parent(parent, path=module_path)
        tests.game = self.folder
        return tests

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        marker = metafunc.definition.get_closest_marker("boards")
        if marker and "board" in metafunc.fixturenames:
            asked = [one for name in marker.args for one in (MODELS if name == "all" else [name])]
            models = sorted({firmware_for(name, self._task.on or "v2") for name in asked})
            # Every hand-in's tests have the same names, whichever board stands in for the stubs.
            named = {BACK_ENDS.get(name, name) for name in asked if name != "stubs"}
            boards = [model if model in named else self._on for model in models]
            metafunc.parametrize("board", boards, ids=models, indirect=True)

    @pytest.fixture
    def board(self, request: pytest.FixtureRequest) -> Iterator[HandInPlayer]:
        on = getattr(request, "param", self._on)
        self._player = player = HandInPlayer(on, self._on, self._task.tests.parent, self._work)
        yield player
        player.close()

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.broken = self.broken or (report.longreprtext if report.failed else "")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.results = {_name(item): Result() for item in session.items}

    def pytest_unconfigure(self) -> None:
        self._work.boards.close()

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if self._has_started:
            self.fault = excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared_screens = bool(pytest_plugin.pytest_assertrepr_compare(op, left, right))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        self._player, self._has_started, self._compared_screens = None, True, False
        random.seed(0)  # A test that picks its cases at random picks the same for everybody.

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        raised = call.excinfo.value if call.excinfo else None
        if isinstance(raised, pytest.FixtureLookupError):
            self.folder.refusal = BitarcadeError(
                f"{item.name} asks for {raised.argname!r}, and there is no such fixture.",
                "Check its spelling. A conftest.py is read only beside the tests, and never among "
                "the hand-ins.",
            )
        if call.excinfo and self._is_fault(call.excinfo):
            self.fault = self.fault or call.excinfo.value
            item.session.shouldfail = True
        result = self.results[_name(item)]
        if result.passed and report.skipped:
            result.passed = None
            if isinstance(raised, NotApplicable):
                result.why = str(raised)
        elif result.passed and report.failed and self._player and (need := self._player.needs()):
            result.passed, result.why = None, f"the program needs {need}."
        elif result.passed and isinstance(raised, BoardError) and raised.no_room_to_load:
            result.passed, result.why = None, "a V1 has no room for board.load to load it."
        elif result.passed and report.failed:
            result.passed = False
            crash = self._crash(raised) if raised else None
            result.why = self._why(call.excinfo, crash) if call.excinfo else report.longreprtext
            result.where = self._where(call.excinfo) if call.excinfo else ""
            result.crash = str(crash or "")
            result.missing_name = isinstance(raised, MissingName)
        result.values = [(str(name), _value(value)) for name, value in item.user_properties]
        result.used_hand_in = bool(self._player and self._player.used_hand_in)
        return report

    def _is_fault(self, failure: pytest.ExceptionInfo[BaseException]) -> bool:
        """Whether bitarcade or the computer raised this, and not the program or the test."""
        error = failure.value
        if isinstance(error, BoardError) or not isinstance(error, Exception):
            return False
        if os_error_behind(error) or isinstance(error, MemoryError):
            return True
        if isinstance(error, BitarcadeError) or (isinstance(error, AssertionError) and error.args):
            return False
        for entry in reversed(failure.traceback):
            path = Path(entry.path)
            if _OUR_CODE in path.parents and _GAME_CODE.isdisjoint(path.parents):
                return path not in _PROXY_FILES
            if path.parent == self._task.tests.parent:
                break
        return False

    def _crash(self, error: BaseException) -> ProgramError | None:
        if isinstance(error, BoardError) and error.error.file:  # Or else the call was at fault.
            return error.error
        return next(self._player.crashes(), None) if self._player else None

    def _explained(self, crash: ProgramError) -> str:
        """What `check` says of it, with the pupil's own line."""
        device = self._player.device if self._player else None
        bundle = device.bundle if device else None
        model = device.model if device else self._on
        problem = diagnose(crash, model, bundle, device.ran_ms if device else 0)
        files = bundle.program.files if bundle else ()
        text = next((f.makecode or f.source for f in files if f.path == problem.file), None) or ""
        code = text.split("\n")[problem.line - 1 : problem.line] if problem.line else []
        first, *advice = str(replace(problem, cli_hint="")).split("\n")
        lines = [first[:_LONGEST_LINE], *(f"    {one.strip()[:_LONGEST_LINE]}" for one in code)]
        return "\n".join(lines + advice)

    def _why(self, failure: pytest.ExceptionInfo[BaseException], crash: ProgramError | None) -> str:
        if crash:
            return self._explained(crash)
        error = failure.value
        plain = isinstance(error, AssertionError | BoardError | MissingName | pytest.fail.Exception)
        text = str(error) if plain else f"{failure.typename}: {error}"
        text = error.args[0] if isinstance(error, Timeout) else text
        lines = [line for line in text.split("\n") if not _PYTEST_DETAIL.match(line)]
        lines = [line[:_LONGEST_LINE] for line in lines[:_MOST_LINES]]
        if self._player and not (self._compared_screens or isinstance(error, WrongScreen)):
            for screen in self._player.screens():
                if screen.lit():
                    lines += ["The screen showed:", *drawn(screen)]
        if self._player and isinstance(error, WrongScreen):
            for line in self._player.last_line_if_blank():
                lines.append(f"No LED was ever lit. The program last printed: {line[:80]}")
        return "\n".join(lines)

    def _where(self, failure: pytest.ExceptionInfo[BaseException]) -> str:
        own = [entry for entry in failure.traceback if entry.path == self._task.tests]
        for entry in own[:1]:
            statement = str(entry.statement.deindent()).split("\n")[0].strip()
            return f"At {self._task.tests.name}, line {entry.lineno + 1}: {statement}"
        return ""


def _name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2]


def _value(value: object) -> Value:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    return str(value)[:_LONGEST_LINE]
