"""Carries best scores from one run to the next, as a real board's storage does."""

from collections.abc import Sequence
from pathlib import Path

from bitarcade.board import Board
from bitarcade.bundling import Bundle
from bitarcade.hexes import storage
from bitarcade.models import FACTS
from bitarcade.program.from_hex import program_in_hex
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
        bundle = Bundle(program.stem, program_in_hex(program).files)
    bundle = bundle.with_data(SCORES, scores[board])
    room = min(facts.storage_chunks for facts in FACTS.values())
    return bundle if storage.chunks_used(bundle.stored()) <= room else program
