"""A question as an SMT-LIB script, for any solver to answer."""

from strategies.errors import InputError
from verifier.model.looping import rounds_of
from verifier.model.verdict import LimitReached, SearchResult, Undecided, Verification


def smt2_query(verdict: Verification | SearchResult) -> str:
    """The script for a verdict of `verify` is satisfiable exactly if a bunny escapes.

    The script for a search is satisfiable exactly if a sequence wins in one round fewer than the
    sequence that was found.
    """
    try:
        if isinstance(verdict, Verification):
            return _escape_query(verdict)
        return _shorter_query(verdict)
    except LimitReached as limit:
        raise InputError(f"the query is too large to write: {limit}") from None


def _escape_query(verdict: Verification) -> str:
    from verifier.smt import bounded

    game, sequence = verdict.game, verdict.sequence
    if not isinstance(verdict, Undecided) and verdict.within is not None:
        # A far deadline is unrolled only far enough for the query to be refused as too large.
        sequence = sequence.first(min(verdict.within, bounded.MAX_VARIABLES + 1))
    return bounded.escape_query(game, rounds_of(game.board, sequence))


def _shorter_query(result: SearchResult) -> str:
    from verifier.smt.synthesis import winning_query

    if result.rounds is None:
        raise InputError("the search has no sequence, so there is no shorter one to ask for")
    return winning_query(result.game, result.checks or 1, result.rounds - 1)
