"""Where each walking hunter stands. A round's checks do not say which hunters share a hole."""

from strategies.sequence import CheckSequence
from verifier.model.game import Game
from verifier.model.looping import Looping, rounds_of
from verifier.model.verdict import LimitReached
from verifier.reach.hunters import Placing, hunter_walks


def placings_of(game: Game, sequence: CheckSequence) -> Looping[Placing] | None:
    """For each round, the index of each hunter's hole. None if that is too much work to find."""
    try:
        return hunter_walks(game, rounds_of(game.board, sequence))
    except LimitReached:
        return None
