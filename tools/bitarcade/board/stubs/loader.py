"""Loads sim_stubs/microbit_sim under a private name, leaving `sys.path` alone."""

import importlib.util
import sys
from types import ModuleType
from typing import TYPE_CHECKING

from bitarcade.paths import SIM_STUBS


def _load() -> ModuleType:
    name, folder = f"{__package__}._microbit_sim", SIM_STUBS / "microbit_sim"
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if TYPE_CHECKING:
    import microbit_sim as sim
else:
    sim = _load()

__all__ = ["sim"]
