"""The answers of `bunny verify`: on one board, on a range of boards, and for a class."""

from verifier.views.verify import marks, ranges, verdict

__all__ = ["marks", "ranges", "verdict"]
