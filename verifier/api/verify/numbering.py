"""A strategy that fails only because it numbers the holes from 0."""

from dataclasses import replace

from strategies import catalog
from strategies.errors import InputError, counted
from strategies.sequence import Hole
from verifier.api.verify.decide import decide
from verifier.model.game import Game
from verifier.model.verdict import Captures, Escapes, Verification


def numbering_hints(verdict: Verification, strategy: object) -> tuple[str, ...]:
    """A note, if the strategy does not win with holes from 1 but would with holes from 0."""
    if isinstance(strategy, str) and (catalog.find(strategy) or catalog.find_computed(strategy)):
        # The catalog's strategies shift to suit either numbering.
        return ()
    coverage = verdict.coverage
    if coverage is not None and (coverage.sequences > 1 or coverage.source is not None):
        # One sequence says nothing of how the code's other outcomes would fare.
        return ()
    game = verdict.game
    sequence = verdict.sequence
    board = game.board
    count = len(board.holes)
    is_built_in_and_from_one = board.topology is not None and board.holes[0] == 1
    if isinstance(verdict, Captures) or not is_built_in_and_from_one:
        return ()
    named = set[Hole]().union(*set(sequence))
    if not named or count in named or _surely_loses_from_zero(game, named):
        return ()
    from_zero = replace(board, holes=tuple(range(count)))
    start = None if game.full_start else game.start
    within = verdict.within if isinstance(verdict, Escapes) else None
    try:
        renumbered = Game(from_zero, game.checks, start=start, **game.chosen_rules)
        other = decide(renumbered, sequence, within=within)
    except InputError:
        # The start or a rule names hole N, so the user does number from 1.
        return ()
    if not isinstance(other, Captures):
        return ()
    return (
        f"the holes are numbered from 1, and the strategy never names hole {count}. With holes"
        f" from 0 it would be proved, within {counted(other.rounds, 'round')}: if that is"
        " meant, write --base 0, or base=0 in Python",
    )


def _surely_loses_from_zero(game: Game, named: set[Hole]) -> bool:
    """A quick test that spares most strategies a second verification.

    Numbered from 0, a hole's name is its index. If two neighbours are never checked, the classic
    bunny hops between them.
    """
    if game.chosen_rules or not game.full_start:
        return False
    unchecked = {hole for hole in range(len(game.moves)) if hole not in named}
    return any(not unchecked.isdisjoint(game.moves[hole]) for hole in unchecked)
