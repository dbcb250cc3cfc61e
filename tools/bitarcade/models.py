"""The two micro:bit models."""

from typing import Literal

Model = Literal["v1", "v2"]
MODELS: tuple[Model, ...] = ("v1", "v2")
