"""Imports a package of sim_stubs/ under a name of ours, leaving `sys.path` alone."""

import importlib.util
import sys
from types import ModuleType

from bitarcade.paths import SIM_STUBS


def load_package(name: str, folder: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, SIM_STUBS / folder / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def share_package(package: ModuleType, alias: str) -> None:
    """Give a loaded package a second name, so that its classes are not made twice."""
    for name in [name for name in sys.modules if name.startswith(package.__name__)]:
        sys.modules[name.replace(package.__name__, alias)] = sys.modules[name]
