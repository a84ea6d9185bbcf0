"""The lower bound that comes at once: the most checks against which a refuge holds."""

from verifier.search.hunters.known_bounds import KnownBounds
from verifier.search.hunters.refutations import (
    Refuge,
)
from verifier.search.simple_bounds import refuge


def find_largest_refuge(known: KnownBounds) -> None:
    game = known.game
    # With fewer checks than this, the whole board is a refuge.
    fewest_options = min(len(game.start), *map(len, game.moves))
    if fewest_options > 1:
        known.refutation = Refuge(fewest_options - 1, range(len(game.moves)))
    if known.wanted is not None:
        return
    # No refuge holds against so many checks.
    too_many = min(len(game.start), max(map(len, game.moves)))
    # A binary search, but with short strides at first, since the answer is mostly small.
    stride = 1
    while known.at_least < too_many:
        halfway = (known.at_least + too_many - 1) // 2
        checks = min(known.at_least + stride - 1, halfway)
        holes = refuge(game, checks, known.budget)
        if holes is None:
            too_many = checks
        else:
            known.refutation = Refuge(checks, holes)
            stride *= 2
