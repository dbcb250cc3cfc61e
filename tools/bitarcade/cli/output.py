"""Standard output that fails, as on a full disk, gives an error and no traceback."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator

import click

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # As after `| head`. The second is Windows' word for it.


class OutputFailed(Exception):
    """No OSError, so that nothing on the way out takes it for a fault of a file or a board."""


class _Output(io.TextIOWrapper):
    failure: OSError | None = None

    def write(self, text: str) -> int:
        with self._watching():
            return super().write(text)

    def flush(self) -> None:
        with self._watching():
            super().flush()

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            with open(os.devnull, "wb") as nowhere:  # Python would try again as it exits.
                os.dup2(nowhere.fileno(), self.fileno())
            raise OutputFailed from error


@contextlib.contextmanager
def guarded_output() -> Iterator[None]:
    """Ends the process with status 1 if anything that the block prints cannot be written."""
    plain = sys.stdout
    if type(plain) is not io.TextIOWrapper:  # There is none, or an editor has put its own there.
        yield
        return
    sys.stdout = output = _Output(
        plain.buffer,
        plain.encoding,
        plain.errors,
        line_buffering=plain.line_buffering,
        write_through=plain.write_through,
    )
    try:
        with contextlib.suppress(OutputFailed):
            yield
    finally:
        with contextlib.suppress(OutputFailed):
            output.flush()
        failure = output.failure
        if failure and failure.errno not in _READER_LEFT:
            click.echo(
                f"error: could not write the output: {failure.strerror or failure}.\n"
                "Make room where it goes, or send it somewhere else.",
                err=True,
            )
        if failure:
            sys.exit(1)
