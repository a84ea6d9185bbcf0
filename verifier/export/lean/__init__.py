"""Claims as self-contained Lean 4 files, stated in terms of walks."""

from verifier.export.lean.lines import theorem_to_lean
from verifier.export.lean.verdicts import verdict_to_lean

__all__ = ["theorem_to_lean", "verdict_to_lean"]
