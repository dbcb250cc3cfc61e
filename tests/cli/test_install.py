"""Installed from a wheel, away from the checkout."""

import os
import subprocess
import sys

import pytest

from tests.pages import CHECKOUT


@pytest.mark.slow
def test_the_wheel_carries_everything_and_works_from_any_folder(tmp_path):
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, CHECKOUT]
    subprocess.run(install, check=True, capture_output=True)

    def python(*arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(site)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            encoding="utf-8",
        ).stdout

    assert python("-c", "from bitarcade.paths import LIB; print(LIB)").startswith(str(site))
    assert "Wrote" in python("-m", "bitarcade", "build")
    assert "..5.." in python("-m", "bitarcade", "play")
    python("-m", "bitarcade", "new", "mine")
    assert "V1: PASS" in python("-m", "bitarcade", "check", "mine", "--for", "500")
    assert "5 passed" in python("-m", "pytest", "mine")
    assert (tmp_path / "mine/.typings/sprite.py").exists()
    assert list(site.glob("bitarcade/frontends/classroom/**/*.html"))
