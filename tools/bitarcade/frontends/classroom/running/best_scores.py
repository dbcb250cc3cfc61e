"""Carries best scores from one run to the next, as a real board's storage does."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bitarcade.board import Board
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.hexes import storage
from bitarcade.hexes.extract import files_in_hex
from bitarcade.models import FACTS
from bitarcade.program.scores import SCORES


def scores_on(board: Board) -> bytes:
    return board.files().get(SCORES, b"")


def with_scores(program: Bundle | Path, scores: Sequence[bytes], board: int) -> Bundle | Path:
    """The program, holding what this board had saved, if there is room for that in a hex."""
    if board >= len(scores) or not scores[board]:
        return program
    if isinstance(program, Bundle):
        bundle = program
    else:
        stored = files_in_hex(program).items()
        bundle = Bundle(program.stem, tuple(BoardFile(name, data, name) for name, data in stored))
    others = (file for file in bundle.files if file.name != SCORES)
    bundle = replace(bundle, files=(*others, BoardFile(SCORES, scores[board], SCORES)))
    room = min(facts.storage_chunks for facts in FACTS.values())
    return bundle if storage.chunks_used(bundle.stored()) <= room else program
