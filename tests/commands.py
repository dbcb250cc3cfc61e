"""Running the command line as a user would, but in this process."""

import io
import json
import zipfile

from click.testing import CliRunner

from bitarcade.cli import cli


def bitarcade(*arguments, **options):
    """A traceback is never the right answer, so any exception is let through."""
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def run_json(*arguments):
    return json.loads(bitarcade("run", *arguments, "--json").stdout)


def save(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    """The bytes of a zip that holds these names and contents."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
