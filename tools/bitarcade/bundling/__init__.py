"""From sources to the files on a board, and from those to a Universal Hex."""

from bitarcade.bundling.assemble import bundle_sources, bundle_targets
from bitarcade.program.bundle import BoardFile, Bundle

__all__ = ["BoardFile", "Bundle", "bundle_sources", "bundle_targets"]
