"""Claims as self-contained Lean 4 files, stated in terms of walks."""

from strategies.errors import InputError
from verifier.api.prove.claims import HoldsForAll
from verifier.export.lean.verdicts import verdict_to_lean
from verifier.model.verdict import Captures, Escapes, HuntersResult, SearchResult, Verdict


def to_lean(verdict: Verdict) -> str:
    """The text of a Lean file for a decided `verify`, a search, or a successful `prove`."""
    if isinstance(verdict, Captures | Escapes):
        return verdict_to_lean(verdict)
    if isinstance(verdict, SearchResult | HuntersResult):
        # This loads the search, which the other exports do not need.
        from verifier.export.lean.searches import search_to_lean

        return search_to_lean(verdict)
    if not isinstance(verdict, HoldsForAll):
        raise InputError(
            "only a decided verify or a successful prove, or the result of search or hunters, can"
            " be written for Lean"
        )
    # This loads z3, which a verdict on one board does not need.
    from verifier.export.lean.theorems import proved_to_lean

    return proved_to_lean(verdict)
